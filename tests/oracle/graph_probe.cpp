// Usage: graph_probe FILE rgcn|gat TYPES BASES   Prints a graph layer's result, a node a line. The
// safetensors file has the weights as "layer.*", the nodes as "x", and "edges" with a source, target and type
// in each row.

#include <fmt/format.h>

#include "nn/cpu/backend.h"
#include "nn/graph_layers.h"

int main(int /*argc*/, char** argv) {
  using namespace danwa;
  const Arrays arrays = read_safetensors(argv[1]).arrays;
  const auto backend = nn::make_cpu_backend();
  nn::StoredWeights weights(*backend, arrays, argv[1]);
  const int width = static_cast<int>(arrays.at("x").shape[1]);
  const nn::Tensor x = backend->constant(arrays.at("x").floats(), width);
  const std::vector<float> rows = arrays.at("edges").floats();
  std::vector<nn::Edge> edges;
  for (std::size_t at = 0; at < rows.size(); at += 3) {
    edges.push_back(
        {static_cast<int>(rows[at]), static_cast<int>(rows[at + 1]), static_cast<int>(rows[at + 2])});
  }
  const nn::Incoming incoming(edges, x.rows);
  const std::vector<float> y = backend->values(
      std::string_view(argv[2]) == "gat"
          ? nn::Gat(weights, "layer", width, std::atoi(argv[4]))(x, incoming)
          : nn::Rgcn(weights, "layer", width, std::atoi(argv[3]), std::atoi(argv[4]))(x, incoming));
  for (std::size_t at = 0; at < y.size(); at += width)
    fmt::print("{}\n", fmt::join(std::span(y).subspan(at, width), " "));
}
