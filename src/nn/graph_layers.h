#pragma once

#include <span>
#include <vector>

#include "nn/layers.h"

namespace danwa::nn {

struct Edge {
  int source = 0;
  int target = 0;
  int type = 0;
};

/// Edges in the order of their targets.
struct Incoming {
  Incoming(std::vector<Edge> edges, int nodes);

  std::vector<int> sources;
  std::vector<int> types;
  std::vector<float> shares;  ///< One over the number of edges with this target and type.
  std::vector<int> bounds;    ///< Of each node's edges.
};

/// A relational graph convolution with basis decomposition (Schlichtkrull et al. 2018, equations 2 and 3),
/// without its activation.
class Rgcn {
 public:
  Rgcn(Weights& weights, const std::string& name, int width, int types, int bases);

  Tensor operator()(const Tensor& x, const Incoming& edges) const;

 private:
  const Backend* backend_;
  Tensor coefficients_;
  Linear bases_;  // The node's own weights, then each basis.
};

/// Graph attention with its heads side by side (Veličković et al. 2018, equations 3 and 5), without its
/// activation. It ignores types. A node attends to itself only by an edge.
class Gat {
 public:
  /// `heads` divides `width`.
  Gat(Weights& weights, const std::string& name, int width, int heads);

  Tensor operator()(const Tensor& x, const Incoming& edges) const;

 private:
  const Backend* backend_;
  Linear projection_;
  Tensor attention_;  // A row for sources and one for targets.
  Tensor bias_;
  Tensor by_head_;  // Sums each head's columns.
  Tensor to_columns_;
};

}  // namespace danwa::nn
