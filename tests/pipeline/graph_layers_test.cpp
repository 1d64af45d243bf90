#include "pipeline/graph_layers.h"

#include <gtest/gtest.h>

#include "danwa/error.h"

namespace danwa {
namespace {

/// Stages that note their calls. The syntax stage marks all that it touches.
struct NotedStages : GraphStages {
  NotedStages() {
    syntax = [this](Document& document) {
      calls += "syntax ";
      for (Word& word : document.words)
        word = {.span = word.span, .lemma = "new", .upos = "NEW", .relation = "new"};
      document.entities = {{{{0, 0, 0}}, "new"}};
    };
    rst = [this](Document& /*document*/) { calls += "rst "; };
  }

  std::string calls;
};

Document with_every_layer() { return read_documents_from("tests/fuzz/seeds/conllu/ferry.conllu").at(0); }

std::string calls_for(Document& document, std::string_view without = {}) {
  NotedStages stages;
  add_graph_layers(document, {edge_families_in(without)}, stages);
  return stages.calls;
}

TEST(GraphLayers, ModelsRunOnlyForWhatIsMissingAndWanted) {
  Document document = with_every_layer();
  EXPECT_EQ(calls_for(document), "");
  document.entities.clear();
  document.rst = {};
  EXPECT_EQ(calls_for(document, "coreference,rst"), "");
  EXPECT_THROW(build_graph(document), InputError);
  EXPECT_EQ(calls_for(document), "syntax rst ");
  EXPECT_EQ(document.words, with_every_layer().words);
  EXPECT_EQ(document.entities.at(0).type, "new");
  drop_annotation(document);
  EXPECT_EQ(document.text, with_every_layer().text);
  EXPECT_EQ(calls_for(document, "rst"), "syntax rst ");
}

TEST(GraphLayers, OnlyAnUnparsedSentenceIsFilledIn) {
  Document document = with_every_layer();
  for (int word = 0; word < 5; ++word)
    document.words[word] = {.span = document.words[word].span, .lemma = "own"};
  EXPECT_THROW(build_graph(document), InputError);
  EXPECT_EQ(calls_for(document), "syntax ");
  EXPECT_EQ(document.words[0], (Word{.span = {0, 3}, .lemma = "own", .upos = "NEW", .relation = "new"}));
  EXPECT_EQ(document.words[5], with_every_layer().words[5]);
  EXPECT_EQ(document.entities, with_every_layer().entities);
}

}  // namespace
}  // namespace danwa
