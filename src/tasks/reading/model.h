#pragma once

#include "base/threads.h"
#include "bundle/bundle.h"
#include "tasks/reading/network.h"

namespace danwa::reading {

/// A reader's bundle, loaded into a backend.
class Model {
 public:
  /// Throws ModelError.
  Model(const Bundle& bundle, std::shared_ptr<const nn::Backend> backend);

  const Settings& settings() const { return network_.settings; }

  /// Needs the layers of the settings' graph. Windows are read in parallel.
  Answers answer(const Document& document, std::span<const Question> questions, Threads& threads) const;

 private:
  std::shared_ptr<const nn::Backend> backend_;
  std::unique_ptr<SubwordTokenizer> tokenizer_;
  Network network_;
};

}  // namespace danwa::reading
