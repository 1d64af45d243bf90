#pragma once

#include <cstdint>
#include <functional>
#include <memory>
#include <string>

#include "danwa/document.h"

namespace danwa {

class Threads;
namespace nn {
class Backend;
}

enum class Decoder {
  mbr,    ///< The tree with the most expected brackets.
  greedy  ///< The best split at each step, from the top.
};

struct ParserOptions {
  /// The name of an installed model, or a bundle's folder. Empty is "default", except that text in a
  /// language that no model knows is parsed only by a model that is named.
  std::string model = {};
  int threads = 0;  ///< 0 is every core that the process may use.
  Decoder decoder = Decoder::mbr;
  /// Called now and then while an adapter's encoder is downloaded, which happens on its first use.
  std::function<void(std::uint64_t done, std::uint64_t total)> progress = {};
  std::shared_ptr<Threads> budget = {};             ///< If set, these threads serve, whatever `threads` says.
  std::shared_ptr<const nn::Backend> backend = {};  ///< Empty is the CPU; danwa-torch sets it for CUDA.
  std::string language = {};                        ///< Of every text, as in "de". Empty detects it.
  std::string treebank = {};  ///< Whose relations and conventions to follow. Empty goes by the language.
  int top_k = 0;              ///< How many of its likeliest labels each inner node lists.
};

/// A loaded RST model. Text in a language that it lacks goes to the model "multilingual" if that has been
/// downloaded, and is otherwise refused; see docs/models.md.
///
/// Any number of threads may call one parser at once, also after a fork. A result
/// depends on the document alone: not on the thread count, nor on what else is being parsed.
class Parser {
 public:
  /// Throws ModelError if the model is missing or damaged, and UsageError for a treebank that it lacks.
  explicit Parser(const ParserOptions& options = {});

  /// Reads plain UTF-8 text and parses it. Throws InputError if it is not valid UTF-8.
  Document parse(std::string text) const;

  /// Gives `sentences`, `edus` and `rst`, and `paragraphs` if there is only `text`. Given EDUs are kept
  /// exactly. Throws InputError if the document breaks a rule of document.h, or is in the wrong language.
  void parse(Document& document) const;

  /// The same without the tree.
  void segment(Document& document) const;

  /// The thread budget that work inside a document shares with work across documents.
  Threads& threads() const;

 private:
  struct State;
  std::shared_ptr<State> state_;
};

}  // namespace danwa
