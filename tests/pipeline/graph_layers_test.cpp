#include "pipeline/graph_layers.h"

#include <gtest/gtest.h>

#include "danwa/error.h"

namespace danwa {
namespace {

std::string calls_for(Document document, std::string_view without = {}) {
  std::string calls;
  add_graph_layers(document, {edge_families_in(without)},
                   {[&](Document&) { calls += "syntax "; }, [&](Document&) { calls += "rst "; }});
  return calls;
}

TEST(GraphLayers, ModelsRunOnlyForWhatIsMissingAndWanted) {
  Document document = read_documents_from("tests/fuzz/seeds/conllu/ferry.conllu").at(0);
  EXPECT_EQ(calls_for(document), "");
  document.rst = {};
  EXPECT_EQ(calls_for(document), "rst ");
  EXPECT_EQ(calls_for(document, "rst"), "");
  EXPECT_THROW(build_graph(document), InputError);
  for (Word& word : document.words) word = {word.span};
  EXPECT_EQ(calls_for(document, "rst"), "syntax ");
  EXPECT_EQ(calls_for(document, "rst,dependency,next,hub"), "");
  EXPECT_THROW(build_graph(document, {{EdgeFamily::rst}}), InputError);
  document.entities.clear();
  EXPECT_EQ(calls_for(document, "rst,dependency,next,hub"), "syntax ");
  drop_annotation(document);
  EXPECT_EQ(calls_for(document, "rst"), "syntax rst ");
  EXPECT_EQ(calls_for({}), "");
}

}  // namespace
}  // namespace danwa
