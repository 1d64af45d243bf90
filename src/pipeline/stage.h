#pragma once

#include <memory>
#include <optional>

#include "base/threads.h"
#include "bundle/bundle.h"
#include "danwa/parser.h"
#include "nn/backend.h"
#include "pipeline/language.h"

namespace danwa {

/// What ParserOptions mean for any model.
struct Stage {
  /// `installed` is the model to take if the options name none. Throws UsageError for an unknown language.
  Stage(const ParserOptions& given, const std::string& installed);

  /// Whole, and so downloaded and merged if need be. Throws ModelError or FileError.
  Bundle load() const;

  Languages languages_of(const Document& document) const {
    return language ? *language : Languages(document);
  }
  /// Throws InputError if the text is foreign to these treebanks, unless the model was named.
  void refuse_foreign(const Document& document, std::span<const Treebank> treebanks,
                      std::string_view way_out = {}) const;

  ParserOptions options;  ///< With a budget and a backend.
  std::string name;
  std::optional<Languages> language;
};

}  // namespace danwa
