#include <algorithm>
#include <array>
#include <map>
#include <numeric>
#include <set>

#include "base/characters.h"
#include "base/unicode.h"
#include "doc/dependencies.h"
#include "doc/relations.h"
#include "formats/treebank/rels_pairs.h"
#include "formats/treebank/rels_rows.h"
#include "formats/treebank/treebank.h"

namespace danwa::treebank {
namespace {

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
  TokenRanges add_text(const NumberedWords& given, bool sentence) {
    const auto& [ranges, words] = given;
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

void read_rels_row(const RelsRows& row, RelsDocument& document) {
  document.add_text(row.words("s1_toks", "unit1_sent"), true);
  document.add_text(row.words("s2_toks", "unit2_sent"), true);
  TokenRanges dependent = document.add_text(row.words("unit1_toks", "unit1_txt"), false);
  TokenRanges head = document.add_text(row.words("unit2_toks", "unit2_txt"), false);
  if (!row.first_depends()) std::swap(dependent, head);
  const std::string_view relation = row["orig_label"];
  if (relation.empty() || relation == span_relation)
    row.source().fail(relation.data(), "this row has no relation; name one");
  document.add_row(std::move(dependent), std::move(head), relation);
}

bool has_senses(Source source) {
  long lead = 0;
  for (RelsRows row(source); row.next();) lead += is_sense_name(row["orig_label"]) ? 1 : -1;
  return lead > 0;
}

}  // namespace

std::vector<Document> read_rels(std::string_view text, const std::string& name, const ReadOptions& options) {
  const Source source{text, name};
  if (has_senses(source)) return read_gold_pairs(text, name, options);
  std::vector<std::string_view> ids;
  std::map<std::string_view, RelsDocument> tables;
  for (RelsRows row(source); row.next();) {
    const auto [table, added] = tables.try_emplace(row["doc"]);
    if (added) ids.push_back(table->first);
    read_rels_row(row, table->second);
  }
  std::vector<Document> documents(ids.empty() ? 1 : 0);
  for (const std::string_view id : ids) documents.push_back(tables[id].finish(id, options.dependencies));
  return documents;
}

}  // namespace danwa::treebank
