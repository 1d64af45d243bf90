#include <fmt/core.h>

#include <algorithm>
#include <map>
#include <utility>

#include "base/unicode.h"
#include "formats/drs/common.h"
#include "formats/drs/drs.h"

namespace danwa::drs {
namespace {

/// The DRS between two blank lines. Its comments name tokens by offsets in code points: `% Tom [0...3]`.
class ClauseBlock {
 public:
  void read(std::string_view line) {
    if (line.starts_with("%%%")) return heading_.read(line);
    const std::vector<std::string_view> words = split_words(line);
    const auto comment =
        std::ranges::find_if(words, [](std::string_view word) { return word.starts_with('%'); });
    Clause clause{{words.begin(), comment}};
    for (auto word = comment; words.end() - word > 2; ++word) {
      const std::optional<Span> offsets = offsets_in(word[2]);
      if (!offsets) continue;
      tokens_.emplace(*offsets, word[1]);
      clause.words.push_back(*offsets);
    }
    if (!clause.fields.empty()) clauses_.push_back(std::move(clause));
  }

  bool has_clauses() const { return !clauses_.empty(); }

  /// A block of comments is no DRS.
  void finish(Collection& collection) && {
    if (clauses_.empty() && !heading_.no_clauses) return;
    std::map<Span, Span> places = places_in_heading();
    if (places.size() < tokens_.size() && tokens_cover_heading()) places = spell_text();
    Drs& drs = collection.add(heading_.text);
    for (Clause& clause : clauses_) {
      std::erase_if(clause.words, [&](Span word) { return !places.contains(word); });
      for (Span& word : clause.words) {
        const Span place = places[word];
        word = {drs.span.start + place.start, drs.span.start + place.end};
      }
    }
    drs.clauses = std::move(clauses_);
    drs.id = std::move(heading_.id);
    drs.sbn = heading_.sbn;
  }

 private:
  static std::optional<Span> offsets_in(std::string_view word) {
    const std::size_t dots = word.find("...");
    if (!word.starts_with('[') || !word.ends_with(']') || dots == std::string_view::npos) return std::nullopt;
    const auto start = treebank::number_in(word.substr(1, dots - 1));
    const auto end = treebank::number_in(word.substr(dots + 3, word.size() - dots - 4));
    if (!start || !end || *start >= *end) return std::nullopt;
    return Span{static_cast<std::size_t>(*start), static_cast<std::size_t>(*end)};
  }

  /// The bytes of the heading's text for each token that stands at its offsets.
  std::map<Span, Span> places_in_heading() const {
    std::map<Span, Span> places;
    const std::string_view text = heading_.text;
    const CodePointIndex index(text);
    for (const auto& [offsets, token] : tokens_) {
      if (offsets.end > index.size() || offsets.size() > token.size()) continue;
      const Span bytes{index.byte_at(offsets.start), index.byte_at(offsets.end)};
      if (with_spaces_as('~', text.substr(bytes.start, bytes.size())) == token) places[offsets] = bytes;
    }
    return places;
  }

  /// Boxer writes ø for an article that the text lacks.
  bool tokens_cover_heading() const {
    std::string said;
    std::string listed;
    for (const std::string_view word : split_words(heading_.text)) said += word == "ø" ? "" : word;
    for (const auto& [offsets, token] : tokens_) listed += token == "ø" ? "" : token;
    return said.empty() || said == listed;
  }

  /// Boxer's heading is tokenised, while its offsets count in the raw text, which only the tokens give.
  std::map<Span, Span> spell_text() {
    std::map<Span, Span> places;
    std::string& text = heading_.text;
    text.clear();
    std::size_t reached = 0;
    for (const auto& [offsets, token] : tokens_) {
      if (!text.empty() && offsets.start != reached) text += ' ';
      places[offsets] = {text.size(), text.size() + token.size()};
      text += token;
      if (token.size() > 2) std::replace(text.end() - token.size() + 1, text.end() - 1, '~', ' ');
      reached = offsets.end;
    }
    return places;
  }

  Heading heading_;
  std::vector<Clause> clauses_;
  std::map<Span, std::string_view> tokens_;
};

}  // namespace

std::vector<Document> read_clf(std::string_view text, const std::string& /*name*/,
                               const ReadOptions& /*options*/) {
  Collection collection;
  ClauseBlock block;
  while (!text.empty()) {
    const std::string_view line = trim(treebank::take_line(text));
    // Files that were joined with `cat` may have no blank line before a heading.
    if (line.empty() || (line.starts_with("%%% ") && block.has_clauses())) {
      std::exchange(block, {}).finish(collection);
    }
    block.read(line);
  }
  std::move(block).finish(collection);
  return std::move(collection).finish();
}

std::string write_clf(const Document& document, const WriteOptions& /*options*/, Losses& losses) {
  lose_other_layers(document, losses);
  lose_spaces(document, losses);
  std::string output;
  std::size_t strays = 0;
  for (const Drs& drs : document.drs) {
    const std::string_view text = trim(document.slice(drs.span));
    const std::size_t start = text.empty() ? 0 : text.data() - document.text.data();
    const CodePointIndex index(text);
    output += heading_of(drs, on_one_line(text), true);
    for (const Clause& clause : drs.clauses) {
      std::string line;
      for (const std::string& field : clause.fields) (line += line.empty() ? "" : " ") += one_word(field);
      std::string comment;
      for (const Span word : clause.words) {
        if (word.start < start || word.end > start + text.size()) {
          ++strays;
          continue;
        }
        comment += fmt::format(" {} [{}...{}]", with_spaces_as('~', document.slice(word)),
                               index.point_at(word.start - start), index.point_at(word.end - start));
      }
      output += comment.empty() ? line + '\n' : fmt::format("{:<28} %{}\n", line, comment);
    }
    output += '\n';
  }
  lose(losses, "link(s) to a word outside the DRS's text", strays);
  return output;
}

}  // namespace danwa::drs
