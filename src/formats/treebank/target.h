#pragma once

#include <optional>
#include <string>
#include <string_view>
#include <type_traits>
#include <vector>

#include "formats/format.h"
#include "formats/treebank/words.h"

namespace danwa::treebank {

/// Appends characters, strings and numbers. For a line of many short cells this beats a format string.
template <class... Pieces>
void append(std::string& out, const Pieces&... pieces) {
  const auto add = [&]<class Piece>(const Piece& piece) {
    if constexpr (std::is_integral_v<Piece> && !std::is_same_v<Piece, char>) {
      out += std::to_string(piece);
    } else {
      out += piece;
    }
  };
  (add(pieces), ...);
}

/// What a format has a place for.
struct Holds {
  bool bare_text = false;  ///< Text without EDUs.
  bool tree = true;
  bool mixed_nodes = false;  ///< Those with both several nuclei and a satellite.
  bool paragraphs = false;
  bool sentences = false;
  bool signals = false;
  bool secondary_edges = false;
  bool words = false;  ///< With their syntax and entities.
  bool relations = false;
};

/// A document on its way into a format. It reports the layers that the format cannot hold.
class Target {
 public:
  /// Throws InputError if the format needs EDUs and the document has text but none.
  Target(const Document& document, Holds holds, Losses& losses);

  const Document& document() const { return document_; }
  const Words& words() const { return words_; }

  /// The document's tree in a shape that the format holds or, if it has none, a root for each EDU.
  const RstTree& tree() const { return other_tree_ ? *other_tree_ : document_.rst; }

  /// An EDU's words with single spaces. A `<P>` at either end, which would be read as a mark, becomes `<p>`.
  std::string edu_text(std::size_t edu);

  /// Whether another paragraph starts after this EDU.
  bool ends_paragraph(std::size_t edu) const;

  /// A name with `_` for control characters and the `reserved` ones.
  std::string safe_name(std::string_view name, std::string_view reserved);

  /// Counts things left out or changed; `what` is a literal, with "(s)" where its plural has an s.
  void lose(std::string_view what, std::size_t count = 1);

  /// Reports the losses and hands `output` on.
  std::string finish(std::string output);

 private:
  void lose_layers(Holds holds);
  void lose_beside_words();

  const Document& document_;
  Losses& losses_;
  Words words_;
  std::vector<bool> paragraph_starts_;
  std::optional<RstTree> other_tree_;
  std::vector<std::pair<std::string_view, std::size_t>> lost_;
};

}  // namespace danwa::treebank
