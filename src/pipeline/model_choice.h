#pragma once

#include <memory>
#include <mutex>
#include <optional>

#include "base/lazy.h"
#include "pipeline/stage.h"
#include "tasks/rst/model.h"

namespace danwa {

/// The RST model that was asked for, and the multilingual one that stands in for it by a text's language.
class ModelChoice {
 public:
  struct Choice {
    const rst::Model* model = nullptr;
    int treebank = 0;
  };

  /// Throws ModelError or UsageError.
  explicit ModelChoice(const ParserOptions& options);

  Threads& threads() const { return *stage_.options.budget; }

  /// Any number of threads may call it. Throws InputError if no model at hand is for the text's language.
  Choice operator()(const Document& document) const;

 private:
  struct Alternative {
    std::filesystem::path folder;
    std::vector<Treebank> treebanks;
    bool replaces = false;  ///< It never replaces a user's own folder.
  };

  /// Null if its encoder has not been downloaded.
  const rst::Model* stand_in(const std::filesystem::path& folder) const;

  Stage stage_;
  rst::Model model_;
  mutable Lazy<Alternative> alternative_;
  std::optional<int> treebank_;
  mutable std::mutex mutex_;
  mutable std::optional<rst::Model> stand_in_;
};

}  // namespace danwa
