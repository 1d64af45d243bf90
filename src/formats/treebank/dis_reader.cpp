#include <fmt/core.h>

#include <algorithm>

#include "base/unicode.h"
#include "doc/tree.h"
#include "formats/treebank/source.h"
#include "formats/treebank/treebank.h"

namespace danwa::treebank {
namespace {

bool is_word(std::string_view word, std::string_view lower) {
  return std::ranges::equal(word, lower,
                            [](char a, char b) { return a == b || (a >= 'A' && a - 'A' + 'a' == b); });
}

// ( Role (span 1 2) (rel2par name) children... ) or ( Role (leaf 1) (rel2par name) (text _!words_!) ).
// Spans are taken from the leaves, since published files have wrong ones.
class DisReader {
 public:
  explicit DisReader(Source source) : source_(source), rest_(source.text) {}

  Document read() && {
    for (skip_spaces(); !rest_.empty(); skip_spaces()) {
      const char* place = rest_.data();
      if (take(')')) {
        close(place);
      } else if (take('(')) {
        bracket(place);
      } else {
        source_.fail(place,
                     fmt::format("found {} where a bracket belongs; is this a dis file?", in_quotes(word())));
      }
    }
    if (!open_.empty()) cut_off(places_[open_.back()]);
    name_lone_nuclei();
    document_.rst = std::move(builder_).build(
        [&](int node, const std::string& fault) { source_.fail(places_[node], "this node " + fault); });
    return std::move(document_);
  }

 private:
  [[noreturn]] void cut_off(const char* place) const {
    source_.fail(place, "this bracket is never closed; the file may be cut off, so copy it again");
  }

  // Unlike find_first_of(), this calls no function for each character.
  template <char... stops>
  std::string_view up_to() const {
    return {rest_.begin(),
            std::ranges::find_if(rest_, [](char letter) { return ((letter == stops) || ...); })};
  }

  void skip_spaces() {
    for (constexpr std::string_view note = "//TT_ERR"; !rest_.empty();) {  // RST-DT has these after brackets.
      std::size_t size = 0;
      if (!is_space(next_code_point(rest_, size))) {
        if (!rest_.starts_with(note)) return;
        size = note.size();
      }
      rest_.remove_prefix(size);
      // Deep trees are mostly indentation.
      for (constexpr std::string_view indent = "        "; rest_.starts_with(indent);)
        rest_.remove_prefix(indent.size());
    }
  }

  bool take(char expected) {
    skip_spaces();
    if (!rest_.starts_with(expected)) return false;
    rest_.remove_prefix(1);
    return true;
  }

  std::string_view word() {
    skip_spaces();
    const std::string_view found = up_to<'(', ')', ' ', '\t', '\r', '\n'>();
    rest_.remove_prefix(found.size());
    return found;
  }

  void bracket(const char* place) {
    const std::string_view key = word();
    if (is_word(key, "root")) return open(place, Role::root);
    if (is_word(key, "nucleus")) return open(place, Role::nucleus);
    if (is_word(key, "satellite")) return open(place, Role::satellite);
    if (rest_.empty()) cut_off(place);
    if (!open_.empty()) {
      if (is_word(key, "text")) return leaf_text(place);
      if (is_word(key, "leaf")) return leaf_number(place);
      if (is_word(key, "rel2par")) return relation(place);
      if (is_word(key, "span") || is_word(key, "prom")) return static_cast<void>(value(place));
    }
    source_.fail(place, fmt::format("found {} where Root, Nucleus, Satellite or one of their fields belongs; "
                                    "is this a dis file?",
                                    in_quotes(key)));
  }

  void open(const char* place, Role role) {
    places_.push_back(place);
    const int node = builder_.add_group();
    builder_.attach(node, open_.empty() ? no_parent : open_.back(), role, "");
    open_.push_back(node);
  }

  void close(const char* place) {
    if (open_.empty()) source_.fail(place, "this bracket closes nothing; remove it");
    if (open_.back() + 1 == std::ssize(places_)) {
      source_.fail(places_.back(), "this node has neither children nor (text _!..._!); add either");
    }
    open_.pop_back();
  }

  std::string_view value(const char* place) {
    const std::size_t end = up_to<'(', ')'>().size();
    if (end == rest_.size() || rest_[end] == '(') cut_off(place);
    return trim(take_until(rest_, ')'));
  }

  void relation(const char* place) {
    const std::string name = single_spaced(value(place));
    RstNode& node = builder_.draft().nodes[open_.back()];
    if (node.role != Role::root) node.relation = name;
  }

  // A file may be an extract, so the first leaf has any number.
  void leaf_number(const char* place) {
    const std::string_view digits = value(place);
    const std::optional<int> number = number_in(digits);
    if (!number || (last_leaf_ && *number - 1 != *last_leaf_)) {
      source_.fail(place, fmt::format("leaf {} follows leaf {}; number the leaves in order, without gaps",
                                      in_quotes(digits), last_leaf_.value_or(0)));
    }
    last_leaf_ = number;
  }

  // The text may hold anything, brackets and marks too, so it ends at the last mark before the next text.
  void leaf_text(const char* place) {
    skip_spaces();
    if (!rest_.starts_with("_!"))
      source_.fail(place, "the text does not begin with _!; put it between _! marks");
    rest_.remove_prefix(2);
    std::size_t end = std::string_view::npos;
    for (std::size_t at = rest_.find("_!"); at != std::string_view::npos; at = rest_.find("_!", at + 2)) {
      if (dis_text_field(rest_.substr(0, at))) break;
      end = at;
    }
    if (end == std::string_view::npos) cut_off(place);
    const std::string_view words = rest_.substr(0, end);
    rest_.remove_prefix(end + 2);
    if (!take(')')) source_.fail(place, "the text does not end with _!); close it so");
    if (!text_.add_edu(words, true)) source_.fail(place, "this leaf has no text; remove it or give it some");
    places_.push_back(place);
    const int leaf = builder_.add_leaf(static_cast<int>(document_.edus.size()) - 1);
    builder_.attach(leaf, open_.back(), Role::nucleus, span_relation);
  }

  // Some parsers repeat the satellite's relation on its nucleus.
  void name_lone_nuclei() {
    std::vector<RstNode>& nodes = builder_.draft().nodes;
    std::vector<int> nuclei(nodes.size());
    for (const RstNode& node : nodes) {
      if (node.role == Role::nucleus && node.parent != no_parent) ++nuclei[node.parent];
    }
    for (RstNode& node : nodes) {
      if (node.role == Role::nucleus && node.parent != no_parent && nuclei[node.parent] == 1) {
        node.relation = span_relation;
      }
    }
  }

  Source source_;
  std::string_view rest_;
  Document document_;
  TextBuilder text_{document_};
  TreeBuilder builder_;
  std::vector<const char*> places_;
  std::vector<int> open_;
  std::optional<int> last_leaf_;
};

}  // namespace

std::optional<std::size_t> dis_text_field(std::string_view before) {
  const auto take_last = [&](std::string_view word) {
    before = before.substr(0, before.find_last_not_of(" \t\r\n") + 1);
    if (before.size() < word.size() || !is_word(before.substr(before.size() - word.size()), word))
      return false;
    before.remove_suffix(word.size());
    return true;
  };
  if (!take_last("text") || !take_last("(")) return std::nullopt;
  const std::size_t bracket = before.size();
  return take_last(")") ? std::optional(bracket) : std::nullopt;
}

std::vector<Document> read_dis(std::string_view text, const std::string& name,
                               const ReadOptions& /*options*/) {
  return only(DisReader({text, name}).read());
}

}  // namespace danwa::treebank
