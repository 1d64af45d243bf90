#pragma once

#include <random>
#include <string>
#include <vector>

#include "doc/tree.h"

namespace danwa::testing {

/// A tree in one line, such as "(N:1 S:cause:2)". EDUs count from 1, and "span" is left out.
inline std::string brackets(const RstTree& tree) {
  std::string text;
  std::vector<int> open;
  for (const RstNode& node : tree.nodes) {
    if (!text.empty() && text.back() != '(') text += ' ';
    if (node.role != Role::root) text += node.role == Role::nucleus ? "N:" : "S:";
    if (node.role != Role::root && node.relation != span_relation) text += node.relation + ':';
    if (!is_leaf(node)) {
      text += '(';
      open.push_back(node.last);
      continue;
    }
    text += std::to_string(node.first + 1);
    for (; !open.empty() && open.back() == node.last; open.pop_back()) text += ')';
  }
  return text;
}

/// Makes documents from a seed, with n-ary nodes, several roots and text that formats find awkward.
class RandomDocuments {
 public:
  /// With `mixed`, a node may have both several nuclei and satellites.
  explicit RandomDocuments(unsigned seed, bool mixed = false) : random_(seed), mixed_(mixed) {}

  Document next() {
    Document document{.id = "sample"};
    const std::vector<Span> words = add_text(document, 1 + below(14));
    document.rst = tree(static_cast<int>(document.edus.size()));
    add_marks(document.rst, words);
    return document;
  }

 private:
  int below(std::size_t limit) { return static_cast<int>(random_() % limit); }
  std::string one_of(const std::vector<std::string>& choices) { return choices[below(choices.size())]; }

  std::vector<Span> add_text(Document& document, int edus) {
    std::vector<Span> words;
    for (int edu = 0; edu < edus; ++edu) {
      const bool new_paragraph = edu == 0 || below(4) == 0;
      if (edu > 0) document.text += new_paragraph ? "\n\n" : " ";
      const std::size_t start = document.text.size();
      for (int count = 1 + below(4); count > 0; --count) {
        const std::size_t at = document.text.size();
        document.text +=
            one_of({"rain", "So",  "(",   ":)",    "_!", "seal_!)", "_",     "<b>", "&amp;", "\"",
                    "#",    "]]>", "a-1", "x|y;z", "=",  "12",      "дождь", "雨",  "🌧",  "."});
        words.push_back({at, document.text.size()});
        if (count > 1) document.text += ' ';
      }
      document.edus.push_back({start, document.text.size()});
      if (new_paragraph) document.paragraphs.push_back({document.edus.back()});
      document.paragraphs.back().span.end = document.text.size();
    }
    return words;
  }

  RstTree tree(int edus) {
    TreeBuilder builder;
    std::vector<int> tops(edus);
    for (int edu = 0; edu < edus; ++edu) tops[edu] = builder.add_leaf(edu);
    while (tops.size() > 1 && below(30) > 0) {
      const int size = 2 + below(std::min<std::size_t>(3, tops.size() - 1));
      const int start = below(tops.size() - size + 1);
      const int group = builder.add_group();
      const int nucleus = below(size);
      const int second = below(3) == 0 ? (nucleus + 1) % size : nucleus;
      const std::string shared = second == nucleus ? span_relation : one_of({"list", "contrast"});
      for (int child = 0; child < size; ++child) {
        if (child == nucleus || child == second || (second != nucleus && (!mixed_ || below(2) == 0))) {
          builder.attach(tops[start + child], group, Role::nucleus, shared);
        } else {
          builder.attach(tops[start + child], group, Role::satellite, one_of({"cause", "contrast", "a&b_m"}));
        }
      }
      tops.erase(tops.begin() + start + 1, tops.begin() + start + size);
      tops[start] = group;
    }
    return std::move(builder).build();
  }

  // Signals go on nodes that state a relation in dependencies too, in the order of those.
  void add_marks(RstTree& tree, const std::vector<Span>& words) {
    const auto signal = [&](int source, bool secondary) {
      const bool marker = below(2) == 0;
      Signal made{source, secondary, marker ? "dm" : "semantic", marker ? "dm" : "repetition"};
      for (std::size_t word = below(words.size() + 1); word < words.size(); word += 1 + below(9)) {
        made.tokens.push_back(words[word]);
      }
      made.status = one_of({"", "gold"});
      tree.signals.push_back(made);
    };
    const std::vector<int> heads = heads_of(tree);
    for (int edu = 0; edu <= tree.nodes.back().last; ++edu) {
      const int top = static_cast<int>(std::find(heads.begin(), heads.end(), edu) - heads.begin());
      if (below(3) == 0) signal(top, false);
      if (below(6) != 0) continue;
      tree.secondary_edges.push_back({top, below(tree.nodes.size()), "cause"});
      if (below(2) == 0) signal(static_cast<int>(tree.secondary_edges.size()) - 1, true);
    }
  }

  std::mt19937 random_;
  bool mixed_;
};

}  // namespace danwa::testing
