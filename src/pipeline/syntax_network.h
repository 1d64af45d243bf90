#pragma once

#include <optional>

#include "tasks/coref/linker.h"
#include "tasks/syntax/attacher.h"
#include "tasks/syntax/splitter.h"
#include "tasks/syntax/tagger.h"
#include "tasks/syntax/word_encoder.h"

namespace danwa {

/// What a manifest says of the model of syntax and coreference.
struct SyntaxSettings {
  EncoderShape encoder;
  syntax::Sizes sizes;
  syntax::Labels labels;
  std::vector<std::string> entity_types;  ///< Sorted. A model without any has no coreference.

  /// Throws ModelError, with `place` as the place, for another architecture or settings that cannot work.
  static SyntaxSettings from(const Manifest& manifest, const std::string& place);
  void describe(Manifest& manifest) const;
};

/// One encoder and the heads of both tasks, for parsing and training alike.
struct SyntaxNetwork {
  SyntaxNetwork(SyntaxSettings given, const SpecialTokens& special, nn::Weights& weights);
  SyntaxNetwork(const SyntaxNetwork&) = delete;
  SyntaxNetwork& operator=(const SyntaxNetwork&) = delete;
  ~SyntaxNetwork() = default;

  struct Coreference {
    coref::MentionFinder mentions;
    coref::Linker linker;
  };

  SyntaxSettings settings;
  const nn::Backend& backend;
  nn::TextEncoder encoder;
  syntax::Splitter splitter;
  syntax::WordEncoder words;
  syntax::Tagger tagger;
  syntax::Attacher attacher;
  std::optional<Coreference> coreference;
};

}  // namespace danwa
