#include "tasks/reading/graph_encoder.h"

#include <fmt/core.h>

namespace danwa::reading {

GraphEncoder::GraphEncoder(const Settings& settings, nn::Weights& weights)
    : backend_(&weights.backend()),
      projection_(weights, "graph.projection", settings.encoder.width, settings.sizes.node),
      hubs_(nn::embedding(weights, "graph.hubs", 2, settings.sizes.node)),
      norm_(weights, "graph.norm", settings.sizes.node) {
  const Sizes& sizes = settings.sizes;
  const int types = 2 * static_cast<int>(settings.edge_types.size());
  const auto stack = [&](const char* level, int count, std::vector<Layer>& layers) {
    for (int i = 0; i < count; ++i) {
      const std::string name = fmt::format("graph.{}.{}", level, i);
      const nn::LayerNorm norm(weights, name + ".norm", sizes.node);
      layers.push_back(settings.layer == GraphLayer::gat
                           ? Layer{norm, nn::Gat(weights, name, sizes.node, sizes.bases)}
                           : Layer{norm, nn::Rgcn(weights, name, sizes.node, types, sizes.bases)});
    }
  };
  stack("words", sizes.word_layers, lower_);
  if (settings.graph.has(EdgeFamily::rst)) stack("edus", sizes.edu_layers, upper_);
}

nn::Tensor GraphEncoder::operator()(std::span<const Passage* const> passages, const nn::Tensor& words) const {
  const nn::Backend& ops = *backend_;
  std::vector<int> starts;
  std::vector<int> summary;
  int word = 0;
  for (const Passage* passage : passages) {
    for (int node = 0; node < passage->lower.nodes; ++node) {
      const bool passed_on = node >= passage->summary.start && node < passage->summary.end;
      if (passed_on) summary.push_back(static_cast<int>(starts.size()));
      starts.push_back(node < std::ssize(passage->words) ? word++ : words.rows + (passed_on ? 1 : 0));
    }
  }
  const nn::Tensor nodes =
      ops.gather(ops.join_rows(std::array{projection_(words), ops.gather(hubs_, {0, 1})}), std::move(starts));
  const nn::Tensor edus = ops.gather(convolved(nodes, lower_, passages, &Passage::lower), std::move(summary));
  return norm_(upper_.empty() ? edus : convolved(edus, upper_, passages, &Passage::upper));
}

nn::Tensor GraphEncoder::convolved(nn::Tensor nodes, std::span<const Layer> layers,
                                   std::span<const Passage* const> passages, Level Passage::*level) const {
  std::vector<nn::Edge> edges;
  int first = 0;
  for (const Passage* passage : passages) {
    for (const nn::Edge& edge : (passage->*level).edges)
      edges.push_back({first + edge.source, first + edge.target, edge.type});
    first += (passage->*level).nodes;
  }
  for (int node = 0; std::holds_alternative<nn::Gat>(layers[0].convolution) && node < first; ++node)
    edges.push_back({node, node});
  const nn::Incoming incoming(std::move(edges), first);
  for (const Layer& layer : layers) {
    const nn::Tensor change = std::visit(
        [&](const auto& convolve) { return convolve(layer.norm(nodes), incoming); }, layer.convolution);
    // The paper does not say how its layers are stacked. With residuals, ten of them train from a random
    // start.
    nodes = backend_->add(nodes, backend_->apply(nn::Function::relu, change));
  }
  return nodes;
}

}  // namespace danwa::reading
