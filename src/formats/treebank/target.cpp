#include "formats/treebank/target.h"

#include <fmt/core.h>

#include <algorithm>

#include "base/unicode.h"
#include "danwa/error.h"
#include "doc/prose.h"
#include "doc/relations.h"
#include "doc/tree.h"
#include "formats/losses.h"
#include "formats/treebank/source.h"

namespace danwa::treebank {
namespace {

std::vector<Span> cuts_for(const Document& document, Holds holds) {
  std::vector<Span> named;
  for (const Signal& signal : document.rst.signals) {
    if (holds.signals) named.insert(named.end(), signal.tokens.begin(), signal.tokens.end());
  }
  for (const DiscourseRelation& relation : document.relations) {
    for (const auto part : relation_parts) {
      if (holds.relations) named.insert(named.end(), (relation.*part).begin(), (relation.*part).end());
    }
  }
  return named;
}

}  // namespace

Target::Target(const Document& document, Holds holds, Losses& losses)
    : document_(document),
      losses_(losses),
      words_(document, cuts_for(document, holds), holds.words),
      paragraph_starts_(words_.paragraph_starts()) {
  if (document.edus.empty() && !words_.all().empty() && !holds.bare_text) {
    throw InputError("this text has no EDUs yet; run `danwa parse` or `danwa segment` on it");
  }
  if (document.rst.empty()) {
    RstTree& roots = other_tree_.emplace();
    for (int edu = 0; edu < std::ssize(document.edus); ++edu)
      roots.nodes.push_back({.first = edu, .last = edu});
  } else if (holds.tree && !holds.mixed_nodes) {
    other_tree_ = unmixed(document.rst);
    lose("direct link(s) to a node with both several nuclei and a satellite",
         tree().nodes.size() - document.rst.nodes.size());
  }
  lose_layers(holds);
  losses.insert(losses.end(), document.unread.begin(), document.unread.end());
}

void Target::lose_layers(Holds holds) {
  const RstTree& rst = document_.rst;
  const auto between = [](const auto& spans) { return std::max<std::size_t>(spans.size(), 1) - 1; };
  if (!holds.tree) {
    lose("tree node(s)",
         std::ranges::count_if(rst.nodes, [](const RstNode& node) { return node.first < node.last; }));
  }
  if (!holds.signals) lose("signal(s)", rst.signals.size());
  if (!holds.secondary_edges) lose("secondary edge(s)", rst.secondary_edges.size());
  if (!holds.paragraphs) lose("paragraph break(s)", between(document_.paragraphs));
  if (!holds.sentences) lose("sentence break(s)", between(document_.sentences));
  lose("mark(s) of a heading, list item or other block",
       std::ranges::count_if(document_.paragraphs,
                             [](const Paragraph& block) { return block.kind != BlockKind::prose; }));
  lose("control character(s)", words_.controls());
  lose("piece(s) of markup", document_.markup.size());
  lose("pair(s) of probabilities", std::ranges::count_if(rst.nodes, [](const RstNode& node) {
         return node.span_probability || node.label_probability;
       }));
  if (holds.relations) {
    lose("pair(s) of probabilities",
         std::ranges::count_if(document_.relations, [](const DiscourseRelation& relation) {
           return relation.probability || relation.sense_probability;
         }));
  } else {
    lose("discourse relation(s)", document_.relations.size());
  }
  lose("set(s) of meta fields", document_.meta.empty() ? 0 : 1);
  lose("DRS(s)", document_.drs.size());
  if (words_.syntactic()) return lose_beside_words();
  lose("syntactic word(s)", document_.words.size());
  lose("coreference chain(s)", document_.entities.size());
  if (document_.edus.empty()) return;
  for (std::size_t edu = 0; edu <= document_.edus.size(); ++edu) {
    const Span gap{edu == 0 ? 0 : document_.edus[edu - 1].end,
                   edu == document_.edus.size() ? document_.text.size() : document_.edus[edu].start};
    if (!prose(document_, gap).empty()) lose("piece(s) of text outside EDUs");
  }
}

void Target::lose_beside_words() {
  const std::vector<WrittenWord>& words = words_.all();
  for (std::size_t edu = 1; edu < document_.edus.size(); ++edu) {
    if (words[words_.first_of(edu) - 1].span.end > document_.edus[edu].start)
      lose("EDU break(s) inside a word (written after it)");
  }
  for (std::size_t word = 0; word <= words.size(); ++word) {
    const Span gap{word == 0 ? 0 : words[word - 1].span.end,
                   word == words.size() ? document_.text.size() : words[word].span.start};
    if (gap.start < gap.end && !prose(document_, gap).empty()) lose("piece(s) of text outside words");
  }
}

std::string Target::edu_text(std::size_t edu) {
  std::string text = joined(words_.of(edu));
  for (const std::size_t at : {std::size_t{0}, text.size() - std::min(text.size(), paragraph_mark.size())}) {
    if (!std::string_view(text).substr(at).starts_with(paragraph_mark)) continue;
    text[at + 1] = 'p';
    lose("literal <P> mark(s) (written as <p>)");
  }
  return text;
}

bool Target::ends_paragraph(std::size_t edu) const {
  return edu + 1 < document_.edus.size() && paragraph_starts_[words_.first_of(edu + 1)];
}

std::string Target::safe_name(std::string_view name, std::string_view reserved) {
  const auto forbidden = [&](char c) {
    return static_cast<unsigned char>(c) < ' ' || std::ranges::find(reserved, c) != reserved.end();
  };
  const auto plain = [&](char c) { return (c >= 'a' && c <= 'z') || (c > ' ' && c <= '~' && !forbidden(c)); };
  if (!name.empty() && std::ranges::all_of(name, plain)) return std::string(name);
  std::string safe = single_spaced(name);
  std::ranges::replace_if(safe, forbidden, '_');
  if (safe.empty()) safe = "_";
  if (safe != name && !name.empty()) lose("name(s) with a reserved character (written with _)");
  return safe;
}

void Target::lose(std::string_view what, std::size_t count) {
  if (count == 0) return;
  const auto known = std::ranges::find(lost_, what, [](const auto& entry) { return entry.first; });
  (known == lost_.end() ? lost_.emplace_back(what, 0) : *known).second += count;
}

std::string Target::finish(std::string output) {
  for (const auto& [what, count] : lost_) danwa::lose(losses_, what, count);
  return output;
}

}  // namespace danwa::treebank
