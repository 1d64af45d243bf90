#include "formats/treebank/rels_pairs.h"

#include <array>
#include <map>

#include "base/characters.h"
#include "doc/pairs.h"
#include "doc/relations.h"
#include "formats/treebank/rels_rows.h"

namespace danwa::treebank {
namespace {

void add_pair(const RelsRows& row, std::string_view sense, PairBuilder& pairs) {
  const std::array quoted = {row.words("unit1_toks", "unit1_txt"), row.words("unit2_toks", "unit2_txt"),
                             row.words("s1_toks", "unit1_sent"), row.words("s2_toks", "unit2_sent")};
  std::map<long, std::pair<std::string_view, Span>> words;
  for (const auto& [ranges, forms] : quoted) {
    auto form = forms.begin();
    for (const auto& [first, last] : ranges) {
      for (long number = first; number <= last; ++number, ++form) {
        // GDTB writes a few words one way in a unit and another in its sentence, but the units must agree.
        const auto known = words.try_emplace(number, *form, Span()).first;
        if (&forms == &quoted[1].words && known->second.first != *form)
          row.source().fail(form->data(),
                            "both units have this token's number; number the tokens through the document");
      }
    }
  }
  std::string context;
  for (auto& [number, word] : words) {
    if (!context.empty()) context += ' ';
    word.second = {context.size(), context.size() + word.first.size()};
    context += word.first;
  }
  const auto spans_of = [&](const NumberedWords& unit) {
    std::vector<Span> spans;
    for (const auto& [first, last] : unit.ranges)
      spans.push_back({words[first].second.start, words[last].second.end});
    return united(std::move(spans));
  };
  // `dir` does not say which unit is Arg1: it repeats the gold sense's "arg1-as".
  DiscourseRelation relation{row.has("rel_type") ? type_named(row["rel_type"]) : "", spans_of(quoted[0]),
                             spans_of(quoted[1])};
  add_sense(relation, sense);
  pairs.add(context, std::move(relation));
}

std::vector<Document> read_pairs(Source source, std::string_view label_column) {
  std::vector<std::string_view> ids;
  std::map<std::string_view, PairBuilder> tables;
  for (RelsRows row(source); row.next();) {
    const auto [table, added] = tables.try_emplace(row["doc"]);
    if (added) ids.push_back(table->first);
    add_pair(row, row[label_column], table->second);
  }
  std::vector<Document> documents(ids.empty() ? 1 : 0);
  for (const std::string_view id : ids) {
    merge_senses(
        documents.emplace_back(std::move(tables[id]).finish(std::string(id == "_" ? "" : id))).relations);
  }
  return documents;
}

}  // namespace

std::vector<Document> read_gold_pairs(std::string_view text, const std::string& name,
                                      const ReadOptions& /*options*/) {
  return read_pairs({text, name}, "orig_label");
}

std::vector<Document> read_predicted_pairs(std::string_view text, const std::string& name,
                                           const ReadOptions& /*options*/) {
  return read_pairs({text, name}, "label");
}

std::string relabelled(Source source, const std::function<void(Document&)>& classify) {
  PairBuilder builder;
  std::vector<std::string_view> labels;
  for (RelsRows row(source); row.next();) {
    add_pair(row, {}, builder);
    labels.push_back(row["label"]);
  }
  Document pairs = std::move(builder).finish({});
  classify(pairs);
  std::string table;
  const char* copied = source.text.data();
  for (std::size_t i = 0; i < labels.size(); ++i) {
    const DiscourseRelation& relation = pairs.relations[i];
    table.append(copied, labels[i].data()) +=
        lower_case(relation.senses.empty() ? relation.type : second_level(relation.senses[0]));
    copied = labels[i].data() + labels[i].size();
  }
  return table.append(copied, source.text.data() + source.text.size());
}

}  // namespace danwa::treebank
