#include <fmt/core.h>

#include <algorithm>
#include <array>
#include <map>
#include <numeric>
#include <set>

#include "base/unicode.h"
#include "doc/dependencies.h"
#include "formats/treebank/signal_notation.h"
#include "formats/treebank/treebank.h"

namespace danwa::treebank {
namespace {

using TokenRanges = std::vector<std::pair<int, int>>;

// The format does not give nuclearity. These relations have several nuclei in GUM, or mostly so in RST-DT.
bool is_multinuclear(std::string_view relation) {
  static constexpr auto names = std::to_array<std::string_view>(
      {"adversative-contrast", "contrast", "disjunction", "inverted-sequence", "joint", "list",
       "restatement-repetition", "same-unit", "sequence", "textualorganization"});
  const std::string name = lower_case(relation);
  return name.starts_with("joint-") || std::ranges::find(names, name) != names.end();
}

// A table of pairs of units. The text is pieced together from the sentences that the rows quote, and EDUs
// end wherever a unit or a sentence does. Rows that fit in a tree make one; the others are secondary edges.
class RelsDocument {
 public:
  // Keeps the words at their numbers.
  TokenRanges add_text(Source source, std::string_view numbers, std::string_view text, bool sentence) {
    TokenRanges ranges = ranges_in(trim(numbers));
    if (ranges.empty()) {
      source.fail(numbers.data(),
                  fmt::format("{} is not a list of token numbers; write them as 2-8,12", in_quotes(numbers)));
    }
    long count = 0;
    for (const auto& [first, last] : ranges) count += last - first + 1;
    std::vector<std::string_view> words = split_words(text);
    if (std::ssize(words) != count) std::erase(words, "<*>");
    if (std::ssize(words) != count) {
      source.fail(numbers.data(),
                  fmt::format("the tokens {} are {}, but their text has {} words; make them agree",
                              in_quotes(numbers), count, words.size()));
    }
    auto word = words.begin();
    for (const auto& [first, last] : ranges) {
      auto hint = words_.lower_bound(first);
      for (long number = first; number <= last; ++number)
        hint = std::next(words_.try_emplace(hint, number, *word++));
      cuts_.insert({first, last + 1L});
      if (sentence) sentence_cuts_.insert({first, last + 1L});
    }
    return ranges;
  }

  void add_row(TokenRanges dependent, TokenRanges head, std::string_view relation) {
    rows_.push_back({std::move(dependent), std::move(head), relation});
  }

  Document finish(std::string_view id, DependencyScheme scheme) {
    Document document{.id = std::string(id == "_" ? "" : id)};
    TextBuilder builder(document);
    for (const auto& [number, word] : words_) {
      const Span span = builder.append(word);
      if (cuts_.contains(number)) {
        edu_at_[number] = static_cast<int>(document.edus.size());
        document.edus.push_back(span);
      }
      if (document.sentences.empty() || sentence_cuts_.contains(number)) document.sentences.push_back(span);
      document.edus.back().end = document.sentences.back().end = span.end;
    }
    document.rst = tree(document.edus.size(), scheme);
    return document;
  }

 private:
  struct Pair {
    TokenRanges dependent, head;
    std::string_view relation;
  };

  // The rows as arcs between EDUs, with same-unit between the parts of a unit. Those that are likeliest to
  // belong to the tree come first: an EDU's only arc, then the shortest.
  std::vector<SecondaryEdge> arcs(std::size_t edus) const {
    std::vector<SecondaryEdge> arcs;
    std::set<std::pair<int, int>> parts;
    for (const Pair& row : rows_) {
      for (const TokenRanges* unit : {&row.dependent, &row.head}) {
        for (std::size_t part = 1; part < unit->size(); ++part) {
          parts.emplace(edu_at_.at((*unit)[part].first), edu_at_.at(unit->front().first));
        }
      }
      arcs.push_back(
          {edu_at_.at(row.dependent[0].first), edu_at_.at(row.head[0].first), std::string(row.relation)});
    }
    for (const auto& [later, earlier] : parts) arcs.push_back({later, earlier, "same-unit"});
    std::vector<int> rivals(edus);
    for (const SecondaryEdge& arc : arcs) ++rivals[arc.source];
    std::ranges::stable_sort(arcs, {}, [&](const SecondaryEdge& arc) {
      return std::pair(rivals[arc.source] > 1, std::abs(arc.source - arc.target));
    });
    return arcs;
  }

  RstTree tree(std::size_t edus, DependencyScheme scheme) const {
    std::vector<int> tops(edus);  // A union-find forest over the arcs taken so far.
    std::iota(tops.begin(), tops.end(), 0);
    const auto top_of = [&](int edu) {
      while (tops[edu] != edu) edu = tops[edu] = tops[tops[edu]];
      return edu;
    };
    std::vector<Dependency> dependencies(edus);
    std::vector<SecondaryEdge> others;  // Between EDUs, whose leaves have the same indices in the draft.
    for (SecondaryEdge& arc : arcs(edus)) {
      if (dependencies[arc.source].head != no_head || top_of(arc.target) == arc.source) {
        others.push_back(std::move(arc));
        continue;
      }
      tops[arc.source] = arc.target;
      dependencies[arc.source] = {arc.target, arc.relation,
                                  arc.source > arc.target && is_multinuclear(arc.relation)};
    }
    DependencyTree made = tree_from(dependencies, scheme);
    for (const int edu : made.crossing)
      others.push_back({edu, dependencies[edu].head, dependencies[edu].relation});
    made.builder.draft().secondary_edges = std::move(others);
    return std::move(made.builder).build();
  }

  std::map<long, std::string_view> words_;
  std::set<long> cuts_, sentence_cuts_;
  std::map<long, int> edu_at_;
  std::vector<Pair> rows_;
};

// Files have 12 to 15 columns, so they are found by name.
class RelsColumns {
 public:
  RelsColumns(Source source, std::string_view header) : source_(source), names_(split_at(header, '\t')) {
    for (std::string_view& name : names_) name = trim(name);
    while (names_.size() > 1 && names_.back().empty()) names_.pop_back();
    for (const std::string_view name : needed) {
      const auto found = std::ranges::find(names_, name, lower_case);
      if (found == names_.end()) {
        source.fail(header.data(),
                    fmt::format("the header has no column {}; is this a DISRPT rels file?", name));
      }
      columns_[name] = found - names_.begin();
    }
  }

  void read(std::string_view line) { cells_ = cells_of(source_, line, names_.size(), names_.size()); }
  std::string_view operator[](std::string_view name) const { return trim(cells_[columns_.at(name)]); }

 private:
  static constexpr auto needed =
      std::to_array<std::string_view>({"doc", "unit1_toks", "unit2_toks", "unit1_txt", "unit2_txt", "s1_toks",
                                       "s2_toks", "unit1_sent", "unit2_sent", "dir", "orig_label"});

  Source source_;
  std::vector<std::string_view> names_, cells_;
  std::map<std::string_view, std::size_t> columns_;
};

void read_rels_row(Source source, const RelsColumns& row, RelsDocument& document) {
  document.add_text(source, row["s1_toks"], row["unit1_sent"], true);
  document.add_text(source, row["s2_toks"], row["unit2_sent"], true);
  TokenRanges dependent = document.add_text(source, row["unit1_toks"], row["unit1_txt"], false);
  TokenRanges head = document.add_text(source, row["unit2_toks"], row["unit2_txt"], false);
  if (row["dir"] == "1<2") {
    std::swap(dependent, head);
  } else if (row["dir"] != "1>2") {
    source.fail(row["dir"].data(),
                fmt::format("the direction is {}; give 1>2 or 1<2", in_quotes(row["dir"])));
  }
  const std::string_view relation = row["orig_label"];
  if (relation.empty() || relation == span_relation)
    source.fail(relation.data(), "this row has no relation; name one");
  document.add_row(std::move(dependent), std::move(head), relation);
}

}  // namespace

std::vector<Document> read_rels(std::string_view text, const std::string& name, const ReadOptions& options) {
  const Source source{text, name};
  std::optional<RelsColumns> row;
  std::string_view header;
  std::vector<std::string_view> ids;
  std::map<std::string_view, RelsDocument> tables;
  for (std::string_view rest = text; !rest.empty();) {
    const std::string_view line = take_line(rest);
    if (trim(line).empty() || line == header) continue;
    if (!row) {
      row.emplace(source, header = line);
      continue;
    }
    row->read(line);
    const auto [table, added] = tables.try_emplace((*row)["doc"]);
    if (added) ids.push_back(table->first);
    read_rels_row(source, *row, table->second);
  }
  std::vector<Document> documents(ids.empty() ? 1 : 0);
  for (const std::string_view id : ids) documents.push_back(tables[id].finish(id, options.dependencies));
  return documents;
}

}  // namespace danwa::treebank
