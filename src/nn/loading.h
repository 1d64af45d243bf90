#pragma once

#include "bundle/bundle.h"
#include "nn/weights.h"

namespace danwa::nn {

/// A task's network on a bundle's weights, with the settings that its manifest gives. Throws ModelError.
template <class Network>
Network network_in(const Bundle& bundle, const Backend& backend, const SubwordTokenizer& tokenizer) {
  StoredWeights weights(backend, bundle.weights, bundle.place);
  return {decltype(Network::settings)::from(bundle.manifest, bundle.place), tokenizer.special(), weights};
}

}  // namespace danwa::nn
