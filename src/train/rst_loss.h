#pragma once

#include "nn/torch/backend.h"
#include "tasks/rst/network.h"
#include "train/random.h"

namespace danwa::train {

/// The losses of segmenting, splitting and labelling a document with binary trees, as one column. `tokens`
/// were made with its EDUs given; its labels are among the network's.
nn::Tensor rst_loss(const rst::Network& network, const nn::TorchBackend& backend, const Document& gold,
                    std::span<const Token> tokens, Random& random);

}  // namespace danwa::train
