#pragma once

#include <memory>
#include <string>
#include <vector>

#include "danwa/document.h"
#include "danwa/parser.h"

namespace danwa {

struct Question {
  std::string text;
  std::vector<std::string> options;  ///< Two or more.
};

/// For each question, the probability of each option.
using Answers = std::vector<std::vector<float>>;

/// A loaded model that answers multiple-choice questions about a passage. Any number of threads may call one
/// at once. An option's score depends neither on its place nor on the other questions.
class PassageReader {
 public:
  /// An empty `model` is the installed model "reader". The passage's graph comes from the syntax and RST
  /// models of these names, or else from the default ones; they are loaded when first needed. Throws
  /// ModelError.
  explicit PassageReader(const ParserOptions& options = {}, const std::string& syntax_model = {},
                         const std::string& rst_model = {});

  /// Gives the passage the layers that its graph needs, and keeps those that it has. Throws InputError for an
  /// empty passage or too few options, and LimitError for a question and option of over 512 tokens.
  Answers answer(Document& passage, const std::vector<Question>& questions) const;

  Threads& threads() const;

 private:
  struct State;
  std::shared_ptr<State> state_;
};

}  // namespace danwa
