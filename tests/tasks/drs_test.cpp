#include "danwa/formats.h"
#include "support/support.h"
#include "tasks/drs/sentence.h"

namespace danwa::drs {
namespace {

std::string words_in(const Document& source) {
  const Sentence sentence(source, {0, source.text.size()});
  std::string joined;
  for (const Word& word : sentence.document.words)
    (joined += source.slice(sentence.source_of(word.span))) += '|';
  return joined;
}

TEST(DrsSentence, IsCutIntoWords) {
  EXPECT_EQ(words_in({.text = "\"Mr. Ō didn’t pay $3.50 at 2:30 p.m....\""}),
            "\"|Mr.|Ō|did|n’t|pay|$|3.50|at|2:30|p.m.|...|\"|");
  EXPECT_EQ(words_in({.text = "TOM'S well-known 50-mile walk—he cannot."}),
            "TOM|'S|well-known|50|-|mile|walk|—|he|can|not|.|");
}

TEST(DrsSentence, PointsIntoTheMarkup) {
  EXPECT_EQ(words_in(read_documents("<p>I <b>don&#39;t</b> know</p>", "page", {.format = "html"}).at(0)),
            "I|do|n&#39;t|know|");
}

}  // namespace
}  // namespace danwa::drs
