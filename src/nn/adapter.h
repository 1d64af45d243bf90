#pragma once

#include "base/threads.h"
#include "bundle/bundle.h"
#include "bundle/hub.h"

namespace danwa::nn {

// An adapter bundle (Hu et al. 2022) leaves out its base encoder's matrices and tokenizer. For each product
// NAME of the encoder's layers it has NAME.down (rank by inputs) and NAME.up (rank by outputs), and the
// product's weights are the base's plus adapter_scale × upᵀ down.

inline constexpr float adapter_scale = 2;

/// A manifest with this size, which is then 4, is of QLoRA (Dettmers et al. 2023).
inline constexpr const char* base_bits_size = "base_bits";

/// Whether the adapter goes on the base's product of this name as NF4 rounds it.
inline bool has_nf4_base(const Manifest& manifest, const std::string& product) {
  return manifest.sizes.contains(base_bits_size) && product.starts_with("encoder.layer.");
}

/// Whether an adapter has neither this matrix nor factors for it: the embeddings, and a decoder's output
/// layer.
bool stays_as_in_base(const std::string& name);

/// A pretrained encoder's first `layers` layers (0 is all) and tokenizer, downloaded if need be.
Bundle load_base(const BaseEncoder& base, int layers, const HubOptions& options);

/// An adapter together with what it leaves out.
Bundle with_base(Bundle adapter, const HubOptions& options);

/// A whole bundle from an adapter with its base.
Bundle merged(Bundle adapter, bool quantised, Threads& threads);

/// The whole bundle in a folder. An adapter is merged on first use, and then kept in $DANWA_CACHE, or else in
/// danwa/ below $XDG_CACHE_HOME or ~/.cache.
Bundle read_whole_bundle(const std::filesystem::path& folder, const HubOptions& options, Threads& threads);

}  // namespace danwa::nn
