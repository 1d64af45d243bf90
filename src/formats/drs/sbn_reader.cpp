#include <algorithm>
#include <cstdint>

#include "base/unicode.h"
#include "formats/drs/common.h"
#include "formats/drs/drs.h"
#include "formats/drs/signature.h"

namespace danwa::drs {
namespace {

/// Turns Simplified Box Notation (Bos 2023) into clauses. The nth synset is xn and the nth box is bn.
class SbnClauses {
 public:
  void read(std::string_view line) {
    const std::vector<std::string_view> tokens = split_words(line);
    for (auto token = tokens.begin(); token != tokens.end() && !token->starts_with('%');) {
      const std::string name(*token++);
      if (const std::size_t end = lemma_end(name)) {
        home_ = 'b' + std::to_string(boxes_);
        subject_ = 'x' + std::to_string(++synsets_);
        clauses_.push_back({{home_, "REF", subject_}});
        clauses_.push_back({{home_, name.substr(0, end), as_constant(name.substr(end + 1)), subject_}});
      } else if (name[0] < 'A' || name[0] > 'Z' || token == tokens.end() || is_synset(*token)) {
        clauses_.push_back({{home_, name}});
      } else {
        std::string argument(*token++);
        while (argument.starts_with('"') && !is_constant(argument) && token != tokens.end())
          (argument += ' ') += *token++;
        add(name, argument);
      }
    }
  }

  /// An index that points outside the DRS stays as it is.
  std::vector<Clause> finish() && {
    for (const Index& index : indices_) {
      if (index.target < 1 || index.target > (index.letter == 'b' ? boxes_ : synsets_)) continue;
      clauses_[index.clause].fields[index.field] = index.letter + std::to_string(index.target);
    }
    return std::move(clauses_);
  }

 private:
  struct Index {
    std::size_t clause;
    std::size_t field;
    char letter;
    std::int64_t target;
  };

  void add(const std::string& name, const std::string& argument) {
    if (argument.find_first_of("+-<>") != 0 || !is_dangling(argument)) {
      clauses_.push_back(
          {{home_, name, subject_, argument.starts_with('"') ? argument : as_constant(argument)}});
      return;
    }
    const std::int64_t distance = treebank::number_in(argument.substr(1)).value_or(INT32_MAX);
    const std::int64_t offset = argument[0] == '-' || argument[0] == '<' ? -distance : distance;
    // `CONTINUATION <0` opens a box that follows no other, and becomes a link from that box to itself.
    Fields link = {argument, name, 'b' + std::to_string(boxes_ + 1)};
    if (const auto found = operator_of(link); found && found->kind == Kind::relation) {
      indices_.push_back({clauses_.size(), 0, 'b', ++boxes_ + offset});
      clauses_.push_back({std::move(link)});
      return;
    }
    const bool to_box = argument[0] == '<' || argument[0] == '>';
    indices_.push_back({clauses_.size(), 3, to_box ? 'b' : 'x', (to_box ? boxes_ : synsets_) + offset});
    clauses_.push_back({{home_, name, subject_, argument}});
  }

  std::vector<Clause> clauses_;
  std::vector<Index> indices_;
  int boxes_ = 1;
  int synsets_ = 0;
  std::string home_ = "b1";
  std::string subject_ = "+0";
};

using Lines = std::span<const std::string_view>;

void add_sbn(Collection& collection, const Heading& heading, Lines lines) {
  SbnClauses reader;
  for (const std::string_view line : lines) reader.read(line);
  std::vector<Clause> clauses = std::move(reader).finish();
  if (clauses.empty() && heading.id.empty() && !heading.no_clauses) return;
  Drs& drs = collection.add(heading.text);
  drs.clauses = std::move(clauses);
  drs.id = heading.id;
  drs.sbn = true;
}

/// Whether a synset stands after the first word and before any comment. A text before a tab has no comment.
bool has_later_synset(std::string_view line) {
  const std::vector<std::string_view> words =
      split_words(line.substr(0, line.find(" % ", line.rfind('\t') + 1)));
  return words.size() > 1 && std::any_of(words.begin() + 1, words.end(), is_synset);
}

/// Lines without a blank one among them: an id, a text and its SBN; or one DRS with a synset on each line, as
/// the PMB prints it; or a DRS on each line, perhaps after its text and a tab.
void read_sbn_block(Collection& collection, Lines lines) {
  if (lines.empty()) return;
  Heading heading;
  if (is_pmb_id(lines[0])) {
    heading.id = lines[0];
    const bool has_text = lines.size() > 2 || (lines.size() == 2 && !has_later_synset(lines[1]) &&
                                               !is_synset(split_words(lines[1])[0]));
    if (has_text) heading.text = lines[1];
    return add_sbn(collection, heading, lines.subspan(has_text ? 2 : 1));
  }
  if (lines[0].starts_with("%%%") || std::ranges::none_of(lines, has_later_synset)) {
    for (const std::string_view line : lines) {
      if (line.starts_with("%%%")) heading.read(line);
    }
    return add_sbn(collection, heading, lines);
  }
  for (std::string_view line : lines) {
    const std::size_t tab = line.rfind('\t');
    heading.text = tab == std::string_view::npos ? "" : trim(line.substr(0, tab));
    line.remove_prefix(tab + 1);
    add_sbn(collection, heading, {&line, 1});
  }
}

}  // namespace

std::vector<Document> read_sbn(std::string_view text, const std::string& /*name*/,
                               const ReadOptions& /*options*/) {
  Collection collection;
  std::vector<std::string_view> lines;
  while (!text.empty()) {
    const std::string_view line = trim(treebank::take_line(text));
    const bool heads = line.starts_with("%%%") && !lines.empty() && !lines.back().starts_with("%%%");
    if (line.empty() || heads || is_pmb_id(line)) {
      read_sbn_block(collection, lines);
      lines.clear();
    }
    if (!line.empty()) lines.push_back(line);
  }
  read_sbn_block(collection, lines);
  return std::move(collection).finish();
}

}  // namespace danwa::drs
