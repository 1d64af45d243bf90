#include "pipeline/graph_layers.h"

#include <algorithm>
#include <utility>
#include <vector>

#include "bundle/bundle.h"
#include "danwa/error.h"
#include "doc/words.h"
#include "tasks/needs.h"

namespace danwa {
namespace {

/// The first word and the end of each sentence without a root.
std::vector<std::pair<int, int>> unparsed_sentences(const Document& document) {
  std::vector<std::pair<int, int>> sentences;
  const std::vector<int> starts = sentence_starts(document);
  for (std::size_t next = 1; next < starts.size(); ++next) {
    if (std::none_of(document.words.begin() + starts[next - 1], document.words.begin() + starts[next],
                     is_root))
      sentences.emplace_back(starts[next - 1], starts[next]);
  }
  return sentences;
}

void fill_in_words(Document& document, const GraphOptions& options, const GraphStages& stages) {
  const auto unparsed =
      options.needs_heads() ? unparsed_sentences(document) : std::vector<std::pair<int, int>>();
  const bool entities = options.has(EdgeFamily::coreference) && document.entities.empty();
  if (unparsed.empty() && !entities) return;
  Document parsed = document;
  stages.syntax(parsed);
  for (const auto& [first, end] : unparsed) {
    for (int index = first; index < end; ++index) {
      Word& word = document.words[index];
      const Word& guess = parsed.words[index];
      word.head = guess.head;
      word.relation = guess.relation;
      for (const auto tag : {&Word::lemma, &Word::upos, &Word::xpos, &Word::features}) {
        if ((word.*tag).empty()) word.*tag = guess.*tag;
      }
    }
  }
  if (entities) document.entities = std::move(parsed.entities);
  document.model = std::move(parsed.model);
}

}  // namespace

SyntaxParser load_syntax(const ParserOptions& options, const std::string& model) {
  const auto is_syntax = [](const std::filesystem::path& bundle) { return bundle.filename() == "syntax"; };
  if (model.empty() && std::ranges::none_of(installed_bundles(), is_syntax)) {
    throw ModelError(
        "words, heads or entities are missing, and no model named syntax is installed to find them; name a "
        "bundle with --syntax-model, or give parsed CoNLL-U, with --without coreference if it has no "
        "Entity=");
  }
  return SyntaxParser({.model = model,
                       .threads = options.threads,
                       .progress = options.progress,
                       .budget = options.budget,
                       .backend = options.backend,
                       .language = options.language});
}

void add_graph_layers(Document& document, const GraphOptions& options, const GraphStages& stages) {
  if (!document.words.empty()) {
    fill_in_words(document, options, stages);
  } else if (!document.paragraphs.empty() || !document.edus.empty()) {
    // The syntax model parses its own sentences better than those of the RST model.
    if (!document.model.empty()) document.sentences.clear();
    stages.syntax(document);
  }
  const bool needs_edus = options.has(EdgeFamily::mini_hub) && document.edus.empty();
  if (lacks_tree(document) && (needs_edus || options.has(EdgeFamily::rst))) stages.rst(document);
}

void drop_annotation(Document& document) {
  document = {.id = std::move(document.id),
              .text = std::move(document.text),
              .paragraphs = std::move(document.paragraphs),
              .markup = std::move(document.markup),
              .meta = std::move(document.meta)};
}

}  // namespace danwa
