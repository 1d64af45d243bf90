#include "nn/graph_layers.h"

#include <algorithm>
#include <numeric>

namespace danwa::nn {

Incoming::Incoming(std::vector<Edge> edges, int nodes) : bounds(nodes + 1) {
  const auto key = [](const Edge& edge) { return std::pair(edge.target, edge.type); };
  std::ranges::stable_sort(edges, {}, key);
  for (std::size_t i = 0, first = 0; i < edges.size(); ++i) {
    sources.push_back(edges[i].source);
    types.push_back(edges[i].type);
    ++bounds[edges[i].target + 1];
    if (i + 1 < edges.size() && key(edges[i + 1]) == key(edges[i])) continue;
    shares.resize(i + 1, 1 / static_cast<float>(i + 1 - first));
    first = i + 1;
  }
  std::partial_sum(bounds.begin(), bounds.end(), bounds.begin());
}

Rgcn::Rgcn(Weights& weights, const std::string& name, int width, int types, int bases)
    : backend_(&weights.backend()),
      coefficients_(embedding(weights, name + ".coefficients", types, bases, 0.5F)),
      bases_(weights, name + ".bases", (1 + bases) * width, width) {}

Tensor Rgcn::operator()(const Tensor& x, const Incoming& edges) const {
  const Backend& ops = *backend_;
  // Messages are summed for each basis first, so the products are by node and not by edge.
  const Tensor messages = ops.gather_sum(std::array{Gather{x, edges.sources, 1, edges.shares}});
  const Tensor coefficients = ops.gather(coefficients_, edges.types);
  std::vector<Tensor> sums = {x};
  for (int basis = 0; basis < coefficients.columns; ++basis) {
    sums.push_back(
        ops.segment_sum(ops.multiply(messages, ops.columns(coefficients, basis, 1)), edges.bounds));
  }
  return bases_(ops.join_columns(sums));
}

Gat::Gat(Weights& weights, const std::string& name, int width, int heads)
    : backend_(&weights.backend()),
      projection_(weights, name + ".projection", width, width, false),
      attention_(embedding(weights, name + ".attention", 2, width)),
      bias_(weights.get({name + ".bias", Use::row, 1, width})) {
  std::vector<float> by_head(heads * width);
  std::vector<float> to_columns(width * heads);
  for (int column = 0; column < width; ++column) {
    const int head = column / (width / heads);
    by_head[head * width + column] = to_columns[column * heads + head] = 1;
  }
  by_head_ = backend_->constant(by_head, width);
  to_columns_ = backend_->constant(to_columns, heads);
}

Tensor Gat::operator()(const Tensor& x, const Incoming& edges) const {
  constexpr float leak = 0.2F;
  const Backend& ops = *backend_;
  const auto times = [&](const Tensor& y, const Tensor& matrix) {
    return ops.linear(y, matrix, {}, Activation::none, {});
  };
  const Tensor projected = projection_(x);
  const auto score_as = [&](int end, std::vector<int> nodes) {
    const Tensor vectors = ops.gather(attention_, std::vector<int>(x.rows, end));
    return Gather{times(ops.multiply(projected, vectors), by_head_), std::move(nodes)};
  };
  const Tensor sums =
      ops.gather_sum(std::array{score_as(0, edges.sources), score_as(1, owners(edges.bounds))});
  const std::vector<int> all = indices(0, sums.rows);
  const Tensor scores = ops.gather_sum(
      std::array{Gather{sums, all, leak}, Gather{ops.apply(Function::relu, sums), all, 1 - leak}});
  const Tensor shares = times(ops.segment_softmax(scores, edges.bounds), to_columns_);
  return ops.add(ops.segment_sum(ops.multiply(ops.gather(projected, edges.sources), shares), edges.bounds),
                 ops.gather(bias_, std::vector<int>(x.rows)));
}

}  // namespace danwa::nn
