#include "doc/check.h"

#include <fmt/core.h>

#include <utility>

#include "base/unicode.h"
#include "danwa/error.h"
#include "doc/relations.h"
#include "doc/tree.h"
#include "doc/words.h"

namespace danwa {
namespace {

class Checker {
 public:
  Checker(const Document& document, const std::string& place) : document_(document), place_(place) {}

  void layers() const {
    ordered("paragraph", document_.paragraphs, [](const Paragraph& paragraph) { return paragraph.span; });
    ordered("markup", document_.markup, [](const Markup& markup) { return markup.span; });
    ordered("sentence", document_.sentences, std::identity());
    ordered("EDU", document_.edus, std::identity());
    for (std::size_t index = 0; index < document_.paragraphs.size(); ++index) {
      const auto& [span, kind, level] = document_.paragraphs[index];
      if (kind == BlockKind::heading ? level < 1 || level > 6 : level != 0) {
        fail("paragraph", index, "has a wrong level; give 1 to 6 for a heading and none otherwise");
      }
    }
  }

  // In preorder a node starts at the first EDU without a leaf, and its parent is the innermost open node.
  void shape() const {
    const std::vector<RstNode>& nodes = document_.rst.nodes;
    const auto edus = std::ssize(document_.edus);
    std::vector<int> open = {no_parent};
    int next = 0;
    for (int index = 0; index < std::ssize(nodes); ++index) {
      const RstNode& node = nodes[index];
      if (node.first < 0 || node.last < node.first || node.last >= edus) {
        fail("node", index,
             fmt::format("covers EDUs {} to {}; keep it within the {} EDUs", node.first, node.last, edus));
      }
      if (node.first != next || node.parent != open.back()) {
        fail("node", index, "is out of place; list each parent, then its children from left to right");
      }
      if (node.parent != no_parent) {
        const RstNode& parent = nodes[node.parent];
        if (node.last > parent.last || (node.first == parent.first && node.last == parent.last)) {
          fail("node", index, "is not smaller than its parent; correct the range of either");
        }
      }
      probabilities("node", index, {node.span_probability, node.label_probability});
      for (const auto& [nuclearity, relation, probability] : node.labels) {
        if ((nuclearity != "NS" && nuclearity != "SN" && nuclearity != "NN") ||
            !(probability >= 0 && probability <= 1)) {
          fail("node", index, "has a wrong label; give NS, SN or NN, and a probability from 0 to 1");
        }
      }
      open.push_back(index);
      if (is_leaf(node)) ++next;
      while (open.back() != no_parent && nodes[open.back()].last < next) open.pop_back();
    }
    if (!nodes.empty() && next < edus) fail("EDU", next, "has no leaf in the tree; add one");
    check_roles(document_.rst, [&](int node, const std::string& fault) { fail("node", node, fault); });
  }

  void marks() const {
    const RstTree& tree = document_.rst;
    const auto among = [](int index, const auto& list) { return index >= 0 && index < std::ssize(list); };
    for (std::size_t index = 0; index < tree.secondary_edges.size(); ++index) {
      const SecondaryEdge& edge = tree.secondary_edges[index];
      if (!among(edge.source, tree.nodes) || !among(edge.target, tree.nodes)) {
        fail("secondary edge", index, "names a node that does not exist; correct its ends");
      }
      if (edge.relation.empty()) fail("secondary edge", index, "has no relation; name one");
    }
    for (std::size_t index = 0; index < tree.signals.size(); ++index) {
      const Signal& signal = tree.signals[index];
      if (!(signal.secondary ? among(signal.source, tree.secondary_edges)
                             : among(signal.source, tree.nodes))) {
        fail("signal", index, "names a source that does not exist; correct it");
      }
      for (const Span token : signal.tokens) inside("signal", index, token);
    }
  }

  void words() const {
    const std::vector<Word>& words = document_.words;
    auto sentence = document_.sentences.begin();
    for (std::size_t index = 0; index < words.size(); ++index) {
      const Span span = words[index].span;
      const Span before = index == 0 ? Span{} : words[index - 1].span;
      inside("word", index, span);
      if (span.start < before.end && !(words[index].continues_token && span == before)) {
        fail("word", index, "starts before the last one ends; list them in text order");
      }
      while (sentence != document_.sentences.end() && sentence->end <= span.start) ++sentence;
      if (sentence == document_.sentences.end() || span.start < sentence->start || span.end > sentence->end) {
        fail("word", index, "does not lie in one sentence; give sentences that hold every word");
      }
      if (words[index].continues_token && before.end <= sentence->start) {
        fail("word", index, "continues a token, but is its sentence's first; correct either");
      }
    }
    const std::vector<int> starts = sentence_starts(document_);
    for (std::size_t next = 1; next < starts.size(); ++next) heads(starts[next - 1], starts[next]);
  }

  void entities() const {
    for (std::size_t index = 0; index < document_.entities.size(); ++index) {
      const std::vector<Mention>& mentions = document_.entities[index].mentions;
      if (mentions.empty()) fail("entity", index, "has no mention; give it one or leave it out");
      std::pair reached(-1, -1);
      for (const auto [first, last, head] : mentions) {
        if (first < 0 || head < first || last < head || last >= std::ssize(document_.words)) {
          fail("entity", index,
               fmt::format("has a mention of words {} to {} with head {}; keep it within the {} words, and "
                           "the head inside it",
                           first, last, head, document_.words.size()));
        }
        if (std::exchange(reached, {first, last}) >= std::pair(first, last)) {
          fail("entity", index, "has mentions out of order; list each once, by first word and then by last");
        }
      }
    }
  }

  void meanings() const {
    for (std::size_t index = 0; index < document_.drs.size(); ++index) {
      const Drs& drs = document_.drs[index];
      within_text("DRS", index, drs.span);
      for (const Clause& clause : drs.clauses) {
        if (clause.fields.empty()) fail("DRS", index, "has a clause without fields; leave it out");
        for (const Span word : clause.words) within_text("DRS", index, word);
      }
    }
  }

  void relations() const {
    for (std::size_t index = 0; index < document_.relations.size(); ++index) {
      const DiscourseRelation& relation = document_.relations[index];
      if (relation.arg1.empty() || relation.arg2.empty())
        fail("relation", index, "lacks an argument; give both");
      for (const auto part : relation_parts) {
        std::size_t reached = 0;
        for (const Span span : relation.*part) {
          inside("relation", index, span);
          if (span.start < std::exchange(reached, span.end))
            fail("relation", index, "has spans out of order; list those of each part in text order");
        }
      }
      probabilities("relation", index, {relation.probability, relation.sense_probability});
    }
  }

 private:
  void probabilities(std::string_view kind, std::size_t index,
                     std::initializer_list<std::optional<float>> given) const {
    for (const auto& probability : given) {
      if (probability && !(*probability >= 0 && *probability <= 1))
        fail(kind, index, "has a probability outside 0 to 1; correct it or leave it out");
    }
  }

  void heads(int first, int end) const {
    for (int word = first; word < end; ++word) {
      const int head = document_.words[word].head;
      if (head != no_head && (head < first || head >= end))
        fail("word", word, "has its head outside its sentence; correct it");
    }
    if (const std::optional<int> word = word_in_cycle(document_.words, first, end))
      fail("word", *word, "is its own ancestor; break the cycle of heads");
  }

  [[noreturn]] void fail(std::string_view kind, std::size_t index, std::string_view fault) const {
    throw InputError(fmt::format("{}: {} {} {}", place_, kind, index, fault));
  }

  void inside(std::string_view kind, std::size_t index, Span span) const {
    if (span.start >= span.end) fail(kind, index, "is empty; its end must lie after its start");
    within_text(kind, index, span);
  }

  void within_text(std::string_view kind, std::size_t index, Span span) const {
    const std::string& text = document_.text;
    if (span.start > span.end) fail(kind, index, "ends before it starts; correct its offsets");
    if (span.end > text.size()) fail(kind, index, "ends after the text; correct its offsets");
    if (!starts_code_point(text[span.start]) || !starts_code_point(text[span.end])) {
      fail(kind, index, "starts or ends inside a character; correct its offsets");
    }
  }

  template <class Item, class SpanOf>
  void ordered(std::string_view kind, const std::vector<Item>& items, SpanOf span_of) const {
    std::size_t reached = 0;
    for (std::size_t index = 0; index < items.size(); ++index) {
      const Span span = span_of(items[index]);
      inside(kind, index, span);
      if (span.start < reached) fail(kind, index, "starts before the last one ends; list them in text order");
      reached = span.end;
    }
  }

  const Document& document_;
  const std::string& place_;
};

}  // namespace

void check(const Document& document, const std::string& place) {
  const Checker checker(document, place);
  checker.layers();
  checker.shape();
  checker.marks();
  checker.words();
  checker.entities();
  checker.meanings();
  checker.relations();
}

}  // namespace danwa
