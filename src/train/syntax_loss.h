#pragma once

#include "nn/torch/backend.h"
#include "pipeline/syntax_network.h"

namespace danwa::train {

// Each loss is a list of 1 x 1 terms, and counts `weight` times for each word. A label that the network lacks
// counts for nothing, as does a column that the document lacks.

/// Of the boundaries, tags, lemmas and trees in `gold`.
std::vector<nn::Tensor> syntax_losses(const SyntaxNetwork& network, const nn::TorchBackend& backend,
                                      const Document& gold, const syntax::Text& text,
                                      const nn::TokenStates& states, const nn::WordVectors& words,
                                      float weight);

/// Of its mentions and their links. `words` are all of its words.
std::vector<nn::Tensor> coreference_losses(const SyntaxNetwork& network, const nn::TorchBackend& backend,
                                           const Document& gold, const nn::WordVectors& words, float weight);

}  // namespace danwa::train
