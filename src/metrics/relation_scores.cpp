#include "metrics/relation_scores.h"

#include <unicode/uchar.h>

#include <algorithm>
#include <set>
#include <tuple>

#include "base/unicode.h"
#include "danwa/error.h"
#include "doc/prose.h"
#include "doc/relations.h"

namespace danwa {
namespace {

using Spans = std::vector<Span>;

/// A scale on which a tokenised text and a raw one agree.
class Letters {
 public:
  explicit Letters(const Document& document) {
    for_each_stretch(document, {0, document.text.size()},
                     [&](std::string_view text, Span source, bool literal) {
                       for (std::size_t at = 0; at < text.size();) {
                         const std::size_t start = source.start + (literal ? at : 0);
                         const char32_t point = next_code_point(text, at);
                         if (u_isalnum(static_cast<UChar32>(point)) == 0) continue;
                         letters_ += point;
                         starts_.push_back(static_cast<std::uint32_t>(start));
                       }
                     });
  }

  bool same_text(const Letters& other) const { return letters_ == other.letters_; }
  std::size_t before(std::size_t byte) const {
    return std::ranges::lower_bound(starts_, byte) - starts_.begin();
  }
  Spans of(Spans spans) const {
    for (Span& span : spans) span = {before(span.start), before(span.end)};
    return united(std::move(spans));
  }

 private:
  std::u32string letters_;
  std::vector<std::uint32_t> starts_;
};

using RelationKey = std::tuple<std::string, Spans, Spans, Spans>;

/// What is compared of a document.
struct Findings {
  Findings(const Document& document, const Letters& letters) {
    for (const DiscourseRelation& relation : document.relations) {
      const Spans connective = letters.of(relation.connective);
      auto& senses =
          relations[{relation.type, letters.of(relation.arg1), letters.of(relation.arg2), connective}];
      for (const std::string& sense : relation.senses) senses.emplace_back(second_level(sense));
      if (relation.type == explicit_type && !connective.empty()) connectives.insert(connective);
    }
    for (const Signal& signal : document.rst.signals) {
      if (signal.type != "dm") continue;
      signals.insert(letters.of(signal.tokens));
      if (signal.secondary) continue;
      const RstNode& node = document.rst.nodes[signal.source];
      const bool leads = node.parent != no_parent && document.rst.nodes[node.parent].first == node.first;
      anchored.emplace(letters.of(signal.tokens), letters.before(leads ? document.edus[node.last].end
                                                                       : document.edus[node.first].start));
    }
  }

  std::map<RelationKey, std::vector<std::string>> relations;
  std::set<Spans> connectives;
  std::set<Spans> signals;
  std::set<std::pair<Spans, std::size_t>> anchored;
};

template <class Item>
Counts overlap_of(const std::set<Item>& gold, const std::set<Item>& predicted) {
  return {std::ranges::count_if(gold, [&](const Item& item) { return predicted.contains(item); }),
          std::ssize(gold), std::ssize(predicted)};
}

}  // namespace

RelationCounts score_relations(const Document& gold, const Document& predicted) {
  const Letters letters(gold);
  const Letters predicted_letters(predicted);
  if (!letters.same_text(predicted_letters)) {
    throw InputError(gold.id +
                     ": the texts differ; score two analyses of the same text, or two tables with the same "
                     "rows in the same order");
  }
  const Findings wanted(gold, letters);
  const Findings found(predicted, predicted_letters);
  RelationCounts counts;
  counts.connectives = overlap_of(wanted.connectives, found.connectives);
  counts.signals = overlap_of(wanted.signals, found.signals);
  counts.anchored_signals = overlap_of(wanted.anchored, found.anchored);

  const auto sentence_of = [&](const Spans& argument) {
    return std::ranges::upper_bound(gold.sentences, argument.empty() ? 0 : argument[0].start, {},
                                    [&](Span sentence) { return letters.before(sentence.end); });
  };
  const auto count = [&](const RelationKey& key, std::int64_t Counts::*field, bool with_sense) {
    const auto& [type, arg1, arg2, connective] = key;
    if (type == "EntRel") ++(counts.entity_relations.*field);
    const bool across =
        type == implicit_type && (gold.sentences.empty() || sentence_of(arg1) != sentence_of(arg2));
    if (type != explicit_type && !across) return;
    // GCC 12 would count in a copy if the choice stood before `.*`.
    Counts& arguments = across ? counts.implicit_arguments : counts.explicit_arguments;
    Counts& senses = across ? counts.implicit_senses : counts.explicit_senses;
    ++(arguments.*field);
    if (with_sense) ++(senses.*field);
  };
  for (const auto& [key, senses] : found.relations) count(key, &Counts::predicted, true);
  for (const auto& [key, senses] : wanted.relations) {
    const std::string& type = std::get<0>(key);
    count(key, &Counts::gold, true);
    if (!senses.empty()) ++counts.senses[type].gold;
    const auto partner = found.relations.find(key);
    if (partner == found.relations.end()) continue;
    const std::string answer = partner->second.empty() ? "none" : partner->second[0];
    const bool right = std::ranges::count(senses, answer) > 0;
    count(key, &Counts::matched, right);
    if (senses.empty()) continue;
    counts.senses[type] += {right ? 1 : 0, 0, 1};
    ++counts.confusions[type][{right ? answer : senses[0], answer}];
  }
  return counts;
}

}  // namespace danwa
