#include "formats/treebank/relation_notation.h"

#include <fmt/core.h>

#include "base/characters.h"
#include "doc/prose.h"
#include "doc/relations.h"
#include "formats/treebank/signal_notation.h"

namespace danwa::treebank {

std::vector<DiscourseRelation> relations_in(Source source, const std::vector<std::string_view>& marks,
                                            const std::vector<Span>& words) {
  const auto spans_in = [&](std::string_view list) {
    std::vector<Span> spans;
    for (const auto& [first, last] : ranges_in(list)) {
      if (last > std::ssize(words)) {
        source.fail(list.data(), fmt::format("a relation names word {} of {}; the file may be cut off", last,
                                             words.size()));
      }
      spans.push_back({words[first - 1].start, words[last - 1].end});
    }
    return united(std::move(spans));
  };
  std::vector<DiscourseRelation> relations;
  for (std::string_view rest : marks) {
    while (!rest.empty()) {
      const std::vector<std::string_view> fields = split_at(take_until(rest, ';'), ':');
      DiscourseRelation relation;
      if (fields.size() == 6)
        relation = {type_named(fields[0]), spans_in(fields[4]), spans_in(fields[5]), spans_in(fields[3])};
      if (relation.arg1.empty() || relation.arg2.empty())
        source.fail(
            fields[0].data(),
            "expected PDTB=type:sense:connective:words:words:words, with the words of both arguments");
      add_sense(relation, fields[1]);
      if (relation.connective.empty() && fields[2] != "_") relation.inferred = fields[2];
      relations.push_back(std::move(relation));
    }
  }
  merge_senses(relations);
  return relations;
}

std::vector<std::string> relation_marks(Target& target) {
  const Words& words = target.words();
  std::vector<std::string> marks(words.all().size());
  const auto name = [&](std::string_view whole) { return target.safe_name(whole, ":;|="); };
  for (const DiscourseRelation& relation : target.document().relations) {
    const auto connective = words.stretches(relation.connective);
    const auto first = words.stretches(relation.arg1);
    const auto second = words.stretches(relation.arg2);
    if (first.empty() || second.empty()) {
      target.lose("discourse relation(s) outside the words");
      continue;
    }
    std::string spelled = relation.inferred;
    for (const Span span : relation.connective)
      (spelled += spelled.empty() ? "" : " ") += lower_case(prose(target.document(), span));
    std::string& mark = marks[(connective.empty() ? second : connective)[0].first];
    const bool bare = relation.type == "EntRel" || relation.type == "NoRel";
    for (const std::string& sense :
         relation.senses.empty() ? std::vector{bare ? relation.type : ""} : relation.senses) {
      append(mark, mark.empty() ? "" : ";", name(relation.type), ':', name(sense), ':', name(spelled), ':',
             connective.empty() ? "_" : numbers_of(connective), ':', numbers_of(first), ':',
             numbers_of(second));
    }
  }
  return marks;
}

}  // namespace danwa::treebank
