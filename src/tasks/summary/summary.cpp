#include "danwa/summary.h"

#include <fmt/core.h>
#include <unicode/uchar.h>

#include <cmath>
#include <unordered_map>

#include "base/characters.h"
#include "base/json_string.h"
#include "base/unicode.h"
#include "danwa/error.h"
#include "doc/dependencies.h"
#include "doc/prose.h"
#include "structure/binarise.h"
#include "tasks/needs.h"
#include "tasks/summary/knapsack.h"

namespace danwa {
namespace {

bool is_same_unit(const std::string& relation) {
  std::string letters = case_folded(relation);
  std::erase_if(letters, [](char byte) { return byte == '-' || byte == '_' || byte == ' '; });
  return letters == "sameunit";
}

/// For each EDU, the worth of its words by how often the document has them. Short words count for less, as in
/// any language they are mostly function words.
std::vector<double> term_weights(const std::vector<std::string>& texts) {
  std::unordered_map<std::string, double> frequencies;
  std::vector<std::pair<int, const std::pair<const std::string, double>*>> uses;
  for (int edu = 0; edu < std::ssize(texts); ++edu) {
    const std::string text = case_folded(texts[edu]) + ' ';
    for (std::size_t start = 0, at = 0; at < text.size();) {
      const std::size_t end = at;
      if (U_GET_GC_MASK(next_code_point(text, at)) & (U_GC_L_MASK | U_GC_M_MASK | U_GC_N_MASK)) continue;
      if (start < end) {
        auto& term = *frequencies.try_emplace(text.substr(start, end - start)).first;
        ++term.second;
        uses.emplace_back(edu, &term);
      }
      start = at;
    }
  }
  std::vector<double> weights(texts.size());
  constexpr double long_word = 6;
  constexpr double rare_word = 0.3;
  for (const auto& [edu, term] : uses) {
    weights[edu] += std::min(1.0, static_cast<double>(term->first.size()) / long_word) *
                    (rare_word + std::log(term->second));
  }
  return weights;
}

}  // namespace

std::vector<double> salience(const Document& document) {
  require_tree(document);
  // The depth in Hirao's dependency tree is the number of satellites on the way up.
  std::vector<int> depths(document.rst.nodes.size());
  std::vector<double> saliences(document.edus.size());
  for (std::size_t index = 0; index < depths.size(); ++index) {
    const RstNode& node = document.rst.nodes[index];
    if (node.role != Role::root) depths[index] = depths[node.parent] + (node.role == Role::satellite);
    if (is_leaf(node)) saliences[node.first] = 1.0 / (1 + depths[index]);
  }
  return saliences;
}

Summary summarize(const Document& document, const SummaryOptions& options) {
  if (options.max_words <= 0) throw UsageError("a summary's limit must be at least one word");
  const std::vector<double> saliences = salience(document);
  std::vector<std::string> texts;
  texts.reserve(document.edus.size());
  for (const Span edu : document.edus) texts.push_back(prose(document, edu));
  const std::vector<double> weights = term_weights(texts);
  const std::vector<Dependency> arcs = dependencies_of(flatten(document.rst));

  // The pieces of a same-unit are one item. A later piece hangs on the first, which so has its item already.
  std::vector<int> item_of(arcs.size());
  std::vector<KnapsackItem> items;
  std::vector<int> heads;
  double position = 1;  // It grows by one over twice the summary's length.
  for (int edu = 0; edu < std::ssize(arcs); ++edu) {
    const bool joins = arcs[edu].multinuclear && is_same_unit(arcs[edu].relation);
    item_of[edu] = joins ? item_of[arcs[edu].head] : static_cast<int>(items.size());
    if (!joins) {
      items.emplace_back();
      heads.push_back(arcs[edu].head);
    }
    const auto words = static_cast<std::int64_t>(count_words(texts[edu]));
    items[item_of[edu]].size += words;
    // Hirao et al. take weight times salience. The root and the position do better on GUM train and dev.
    items[item_of[edu]].worth += weights[edu] * std::sqrt(saliences[edu] / position);
    position += static_cast<double>(words) / 2 / options.max_words;
  }
  for (std::size_t item = 0; item < items.size(); ++item) {
    if (heads[item] != no_head) items[item].parent = item_of[heads[item]];
  }

  const std::vector<bool> chosen = tree_knapsack(items, options.max_words);
  Summary summary;
  for (int edu = 0; edu < std::ssize(arcs); ++edu) {
    if (!chosen[item_of[edu]]) continue;
    const bool touches =
        !summary.edus.empty() && document.edus[summary.edus.back()].end == document.edus[edu].start;
    if (!summary.text.empty() && !texts[edu].empty() && !touches) summary.text += ' ';
    summary.text += texts[edu];
    summary.edus.push_back(edu);
  }
  return summary;
}

std::string write_summary(const Document& document, const Summary& summary) {
  const CodePointIndex points(document.text);
  std::string json = fmt::format(R"({{"id": {}, "text": {}, "edus": [)", json_string(document.id),
                                 json_string(summary.text));
  for (const int edu : summary.edus) {
    const Span span = document.edus.at(edu);
    json += fmt::format(R"({}{{"index": {}, "start": {}, "end": {}}})", json.back() == '[' ? "" : ", ", edu,
                        points.point_at(span.start), points.point_at(span.end));
  }
  json += R"(], "salience": [)";
  for (const double value : salience(document))
    json += fmt::format("{}{:.6g}", json.back() == '[' ? "" : ", ", value);
  json += ']';
  if (!document.meta.empty()) json.append(R"(, "meta": )").append(document.meta);
  return json + "}\n";
}

}  // namespace danwa
