#pragma once

#include "nn/torch/backend.h"
#include "tasks/rst/network.h"
#include "train/random.h"
#include "train/teacher.h"

namespace danwa::train {

/// A document to learn from.
struct Target {
  const Document& document;       ///< Its trees are binary, and their labels among its treebank's.
  std::span<const Token> tokens;  ///< Made with the EDUs given.
  int treebank = 0;
  float weight = 1;
  /// If a teacher made the document: its distributions stand for the one right answer (Hinton et al. 2015),
  /// and the distance to its EDU vectors counts with this weight (Romero et al. 2015).
  const Lesson* lesson = nullptr;
  float vector_weight = 0;
};

/// The losses of segmenting, splitting and labelling, as one column.
nn::Tensor rst_loss(const rst::Network& network, const nn::TorchBackend& backend, const Target& target,
                    Random& random);

}  // namespace danwa::train
