#include "tasks/reading/passage.h"

#include <fmt/core.h>

#include <algorithm>

#include "danwa/error.h"
#include "formats/text/plain.h"
#include "nn/text_encoder.h"

namespace danwa::reading {
namespace {

std::vector<int> ids_of(std::span<const Token> tokens) {
  std::vector<int> ids(tokens.size());
  std::ranges::transform(tokens, ids.begin(), &Token::id);
  return ids;
}

std::vector<int> ids_of(const std::string& text, const SubwordTokenizer& tokenizer) {
  Threads one(1);
  return ids_of(tokenize(read_plain_text(text, ParagraphMode::none), tokenizer, one));
}

}  // namespace

Passage::Passage(const Document& document, const Settings& settings, const SubwordTokenizer& tokenizer) {
  Threads one(1);
  const std::vector<Token> tokens = tokenize(document, tokenizer, one);
  ids = ids_of(tokens);
  windows = nn::windows_over(static_cast<int>(ids.size()), settings.sizes.window - 2, settings.sizes.margin);
  if (ids.empty() || (settings.has_graph() && document.words.empty()))
    throw InputError("the passage has no words; give its text");
  if (!settings.has_graph()) return;

  for (const Word& word : document.words) words.push_back(nn::tokens_in(tokens, word.span));
  const Graph graph = build_graph(document, settings.graph);
  const auto count = [&](NodeKind kind) {
    return static_cast<int>(std::ranges::count(graph.nodes, kind, &GraphNode::kind));
  };
  upper.nodes = count(NodeKind::edu);
  lower.nodes = static_cast<int>(graph.nodes.size()) - upper.nodes;
  const int mini_hubs = count(NodeKind::mini_hub);
  summary =
      mini_hubs > 0 ? nn::Range{lower.nodes - mini_hubs, lower.nodes} : nn::Range{0, count(NodeKind::word)};
  const std::vector<int> types = edge_types_of(graph, settings.edge_types);
  for (std::size_t i = 0; i < types.size(); ++i) {
    const GraphEdge& edge = graph.edges[i];
    const int first = edge.family == EdgeFamily::rst ? lower.nodes : 0;
    std::vector<nn::Edge>& edges = (first > 0 ? upper : lower).edges;
    edges.push_back({edge.source - first, edge.target - first, 2 * types[i]});
    edges.push_back({edge.target - first, edge.source - first, 2 * types[i] + 1});
  }
}

std::vector<Branch> branches_of(std::span<const Question> questions, const SubwordTokenizer& tokenizer) {
  std::vector<Branch> branches;
  for (std::size_t i = 0; i < questions.size(); ++i) {
    if (questions[i].options.size() < 2)
      throw InputError(fmt::format("question {} needs two or more options", i + 1));
    const std::vector<int> asked = ids_of(questions[i].text, tokenizer);
    for (const std::string& option : questions[i].options) {
      Branch& branch = branches.emplace_back(Branch{asked, static_cast<int>(asked.size())});
      std::ranges::copy(ids_of(option, tokenizer), std::back_inserter(branch.ids));
      if (branch.ids.size() <= max_branch_tokens) continue;
      throw LimitError(
          fmt::format("question {} has {} tokens with one of its options, and the limit is {}; move text "
                      "into the passage",
                      i + 1, branch.ids.size(), max_branch_tokens));
    }
  }
  return branches;
}

}  // namespace danwa::reading
