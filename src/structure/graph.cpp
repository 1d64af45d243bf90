#include "danwa/graph.h"

#include <fmt/core.h>

#include <algorithm>
#include <utility>

#include "danwa/error.h"
#include "doc/dependencies.h"
#include "doc/words.h"

namespace danwa {
namespace {

class GraphMaker {
 public:
  GraphMaker(const Document& document, const GraphOptions& options)
      : document_(document), options_(options) {}

  Graph graph() && {
    if (document_.words.empty() && !document_.paragraphs.empty()) {
      throw InputError("the document has no words; parse its syntax first");
    }
    graph_.edges.reserve(2 * document_.words.size() + 2 * document_.sentences.size() + document_.edus.size());
    add_nodes(NodeKind::word, document_.words.size());
    if (options_.needs_heads()) add_syntax();
    if (options_.has(EdgeFamily::coreference)) add_coreference();
    if (options_.has(EdgeFamily::mini_hub)) add_mini_hubs();
    if (options_.has(EdgeFamily::rst)) add_rst();
    return std::move(graph_);
  }

 private:
  /// Returns the first.
  int add_nodes(NodeKind kind, std::size_t count) {
    const int first = static_cast<int>(graph_.nodes.size());
    for (int index = 0; index < static_cast<int>(count); ++index) graph_.nodes.push_back({kind, index});
    return first;
  }

  void require(bool present, EdgeFamily family, std::string_view layer) const {
    if (present || document_.words.empty()) return;
    throw InputError(fmt::format("the document lacks {}; parse it first, or leave the {} edges out", layer,
                                 edge_family_names[static_cast<int>(family)]));
  }

  /// Of a sentence with several, the first.
  std::vector<int> roots() const {
    std::vector<int> found;
    const std::vector<Word>& words = document_.words;
    const std::vector<int> starts = sentence_starts(document_);
    for (std::size_t next = 1; next < starts.size(); ++next) {
      const auto end = words.begin() + starts[next];
      const auto root = std::find_if(words.begin() + starts[next - 1], end, is_root);
      if (root == end) {
        throw InputError(
            fmt::format("sentence {} has no root; give heads to all sentences or to none, or leave the "
                        "dependency, next and "
                        "hub edges out",
                        next));
      }
      found.push_back(static_cast<int>(root - words.begin()));
    }
    return found;
  }

  void add_syntax() {
    const std::vector<int> tops = roots();
    for (int index = 0; options_.has(EdgeFamily::dependency) && index < std::ssize(document_.words);
         ++index) {
      const Word& word = document_.words[index];
      if (word.head != no_head)
        graph_.edges.push_back({word.head, index, EdgeFamily::dependency, word.relation});
    }
    for (std::size_t next = 1; options_.has(EdgeFamily::next) && next < tops.size(); ++next) {
      graph_.edges.push_back({tops[next - 1], tops[next], EdgeFamily::next});
    }
    if (!options_.has(EdgeFamily::hub) || tops.empty()) return;
    const int hub = add_nodes(NodeKind::hub, 1);
    for (const int root : tops) graph_.edges.push_back({root, hub, EdgeFamily::hub});
  }

  // A chain, as all pairs of an entity's mentions would be quadratic.
  void add_coreference() {
    for (const Entity& entity : document_.entities) {
      for (std::size_t next = 1; next < entity.mentions.size(); ++next) {
        const int anaphor = entity.mentions[next].head;
        const int antecedent = entity.mentions[next - 1].head;
        if (anaphor != antecedent) graph_.edges.push_back({anaphor, antecedent, EdgeFamily::coreference});
      }
    }
  }

  void add_mini_hubs() {
    const std::vector<Span>& edus = document_.edus;
    require(!edus.empty(), EdgeFamily::mini_hub, "EDUs");
    const int first = add_nodes(NodeKind::mini_hub, edus.size());
    for (int word = 0, edu = 0; word < std::ssize(document_.words); ++word) {
      const Span span = document_.words[word].span;
      while (edu < std::ssize(edus) && edus[edu].end <= span.start) ++edu;
      if (edu < std::ssize(edus) && edus[edu].start < span.end)
        graph_.edges.push_back({word, first + edu, EdgeFamily::mini_hub});
    }
  }

  void add_rst() {
    require(!document_.rst.empty(), EdgeFamily::rst, "an RST tree");
    if (document_.rst.empty()) return;
    const int first = add_nodes(NodeKind::edu, document_.edus.size());
    std::vector<Dependency> dependencies = dependencies_of(document_.rst, options_.dependencies);
    for (int edu = 0; edu < std::ssize(dependencies); ++edu) {
      Dependency& own = dependencies[edu];
      if (own.head != no_head)
        graph_.edges.push_back({first + own.head, first + edu, EdgeFamily::rst, std::move(own.relation)});
    }
  }

  const Document& document_;
  const GraphOptions& options_;
  Graph graph_;
};

}  // namespace

Graph build_graph(const Document& document, const GraphOptions& options) {
  return GraphMaker(document, options).graph();
}

}  // namespace danwa
