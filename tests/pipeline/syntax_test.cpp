// Syntax and coreference with random weights: whatever the scores, the layers must be sound.

#include "danwa/syntax.h"

#include "doc/check.h"
#include "doc/words.h"
#include "support/support.h"
#include "support/tiny_syntax_model.h"
#include "tasks/coref/clusters.h"
#include "tasks/syntax/word_builder.h"

namespace danwa::testing {
namespace {

using ::testing::ElementsAre;
using ::testing::HasSubstr;

Document with_syntax(const Document& document, int thread_count = 1) {
  static const SyntaxModel model(tiny_syntax_bundle(), nn::make_cpu_backend());
  Threads threads(thread_count);
  Document result = model.annotated(document, threads);
  check(result, "result");
  return result;
}

std::vector<std::string> forms_in(const Document& document) {
  std::vector<std::string> forms;
  for (const Word& word : document.words) forms.emplace_back(form_of(document, word));
  return forms;
}

/// The document's words if every character had this boundary.
Document cut_everywhere(Document document, syntax::Boundary boundary) {
  Threads threads(1);
  const syntax::Text text(document, *tokenizer_of(tiny_bundle()), threads);
  syntax::WordBuilder(text, document).add(std::vector(text.characters.size(), boundary));
  check(document, "result");
  return document;
}

std::ptrdiff_t roots_in(const Document& document) {
  return std::ranges::count(document.words, no_head, &Word::head);
}

TEST(Syntax, EachCharacterIsInOneWordAndEachSentenceHasOneRoot) {
  for (const int size : {1, 9, 2000}) {
    const Document parsed = with_syntax(tiny_document(size));
    std::string letters = parsed.text;
    std::erase_if(letters, [](char byte) { return byte == ' ' || byte == '\n'; });
    std::string joined;
    for (const Word& word : parsed.words) {
      joined += parsed.slice(word.span);
      EXPECT_EQ(word.head == no_head, word.relation == "root");
      EXPECT_FALSE(word.lemma.empty() || word.upos.empty() || word.xpos.empty());
    }
    EXPECT_EQ(joined, letters);
    EXPECT_EQ(roots_in(parsed), std::ssize(parsed.sentences));
  }
  for (const char* blank : {"", " \n", "\u200B"})
    EXPECT_TRUE(with_syntax(read_plain_text(blank)).words.empty());
}

TEST(Syntax, TheResultDoesNotDependOnThreadsOrOnWhatWasGivenOfIt) {
  const Document parsed = with_syntax(tiny_document(2000));
  ASSERT_GT(parsed.entities.size(), 1U);
  EXPECT_TRUE(with_syntax(tiny_document(2000), 3) == parsed);
  Document words_only = parsed;
  words_only.entities.clear();
  for (Word& word : words_only.words) word = {.span = word.span, .continues_token = word.continues_token};
  EXPECT_TRUE(with_syntax(words_only) == parsed);
}

TEST(Syntax, ASentenceMayRunOverManyWindowsAndWaves) {
  Document document = tiny_document(1500);
  document.sentences = {{0, document.text.size()}};
  const Document parsed = with_syntax(document);
  EXPECT_EQ(parsed.sentences, document.sentences);
  EXPECT_GE(parsed.words.size(), 1500U);
  EXPECT_EQ(roots_in(parsed), 1);
}

TEST(Syntax, GivenLayersAreKeptAndTheRestIsAdded) {
  Document given = read_plain_text("We left zum rain");
  given.sentences = {{0, 16}};
  given.words = {{.span = {0, 2}, .upos = "PRON", .head = 1, .relation = "mine"},
                 {.span = {3, 7}, .relation = "root"},
                 {.span = {8, 11}, .form = "zu", .head = 1},
                 {.span = {8, 11}, .form = "dem", .head = 1, .continues_token = true}};
  given.entities = {{{{0, 0, 0}}, "mine"}};
  Document parsed = with_syntax(given);
  EXPECT_EQ(parsed.words[3].lemma, "dem");
  for (Word& word : parsed.words) word.lemma = word.xpos = word.features = "";
  EXPECT_EQ(parsed.words, given.words);
  EXPECT_EQ(parsed.entities, given.entities);
}

TEST(Syntax, TheParserChecksItsModelAndItsInput) {
  const TemporaryFolder folder;
  write_bundle(tiny_syntax_bundle(), folder / "syntax");
  write_bundle(tiny_bundle(), folder / "rst");
  const SyntaxParser parser({.model = folder / "syntax", .threads = 1});
  EXPECT_EQ(parser.parse("It rained.").words, with_syntax(read_plain_text("It rained.")).words);
  Document stray{.text = "rain", .words = {{{0, 4}}}};
  EXPECT_THAT(message_of<InputError>([&] { parser.parse(stray); }), HasSubstr("one sentence"));
  EXPECT_THAT(message_of<ModelError>([&] { SyntaxParser({.model = folder / "rst"}); }),
              HasSubstr("this task takes syntax-coref"));
}

TEST(Words, SpacesParagraphsAndGivenEdusForceBoundaries) {
  Document document = read_plain_text("so we—left\n\nrain");
  document.edus = {{0, 8}, {8, 12}, {14, 18}};
  const Document cut = cut_everywhere(document, syntax::no_boundary);
  EXPECT_THAT(forms_in(cut), ElementsAre("so", "we—", "left", "rain"));
  EXPECT_THAT(cut.sentences, ElementsAre(Span{0, 12}, Span{14, 18}));
}

TEST(Words, NoBoundaryFallsInsideACharacterOrMarkup) {
  Document document = read_plain_text("e\u0301🇯🇵🇫🇷👩\u200D🚀&amp;**b**c");
  const std::size_t at = document.text.find('&');
  document.markup = {{{at, at + 5}, "&"}, {{at + 5, at + 7}}, {{at + 8, at + 10}}};
  EXPECT_THAT(forms_in(cut_everywhere(document, syntax::clitic_start)),
              ElementsAre("e\u0301", "🇯🇵", "🇫🇷", "👩\u200D🚀", "&", "b", "c"));
  EXPECT_THAT(forms_in(cut_everywhere(document, syntax::no_boundary)), ElementsAre("e\u0301🇯🇵🇫🇷👩\u200D🚀&bc"));
}

TEST(Words, ASentenceTakesInTheMarkupAtItsEnds) {
  Document document = read_plain_text("# *a* **b**");
  document.markup = {{{0, 2}}, {{2, 3}}, {{4, 5}}, {{6, 8}}, {{9, 11}}};
  const Document cut = cut_everywhere(document, syntax::sentence_start);
  EXPECT_THAT(forms_in(cut), ElementsAre("a", "b"));
  EXPECT_THAT(cut.sentences, ElementsAre(Span{0, 5}, Span{6, 11}));
}

TEST(Words, GivenSentencesAreNeitherCutNorJoined) {
  Document document = read_plain_text("ab cd. ef");
  document.sentences = {{1, 4}, {4, 6}};
  const Document cut = cut_everywhere(document, syntax::sentence_start);
  EXPECT_EQ(cut.sentences, document.sentences);
  EXPECT_THAT(forms_in(cut_everywhere(document, syntax::no_boundary)), ElementsAre("b", "c", "d."));
}

TEST(Words, ALongCodeBlockIsOneSentenceAndIsReadToItsEnd) {
  Document document = tiny_document(30);
  document.text += document.text + document.text;
  document.paragraphs = {{{0, document.text.size()}, BlockKind::code}};
  Threads threads(1);
  const syntax::Text text(document, *tokenizer_of(tiny_bundle()), threads);
  EXPECT_GE(text.characters.back().token, 89);
  EXPECT_THAT(cut_everywhere(document, syntax::sentence_start).sentences,
              ElementsAre(Span{0, document.text.find_last_not_of(" \n") + 1}));
}

TEST(Lemmas, ARuleGivesItsLemmaAndFitsOnlyItsEnding) {
  for (const auto& [form, lemma, label] :
       std::vector<std::array<std::string, 3>>{{"Ponies", "pony", "lower\ties\ty"},
                                               {"McCoys", "McCoy", "same\ts\t"},
                                               {"ÉIRE", "Éire", "capital\t\t"},
                                               {"é", "è", "lower\té\tè"}}) {
    const auto rule = LemmaRule::between(casings_of(form), lemma);
    EXPECT_EQ(rule.label(), label);
    EXPECT_EQ(LemmaRule::labelled(label), rule);
    EXPECT_EQ(rule.apply(casings_of(form)), lemma);
  }
  const LemmaRule plural{0, "s", ""};
  EXPECT_TRUE(plural.fits(casings_of("CATS")));
  EXPECT_FALSE(plural.fits(casings_of("cat")) || plural.fits(casings_of("s")));
}

TEST(Coreference, TheConjunctionStandsForACoordination) {
  Document document;
  document.words = {
      {}, {.span = {}, .head = 2, .relation = "cc"}, {.span = {}, .head = 0, .relation = "conj"}};
  document.entities = {{{{0, 2, 0}}}, {{{0, 0, 0}}}, {{{2, 2, 2}}}};
  std::vector<std::pair<int, int>> found;
  for (const auto& each : coref::anchored_mentions(document)) found.emplace_back(each.anchor, each.entity);
  EXPECT_THAT(found, ElementsAre(std::pair(0, 1), std::pair(1, 0), std::pair(2, 2)));
}

TEST(Coreference, LinksAddUpByEntityAndMentionsOfOneDoNotCross) {
  const std::vector<coref::Candidate> candidates = {{0, {0, 0, 0}, 0.3F, {0.4F, 0.6F}},
                                                    {1, {1, 1, 1}, 1, {1, 0}},
                                                    {2, {2, 3, 2}, 1, {0.5F, 0.5F}},
                                                    {4, {3, 4, 4}, 1, {0, 1}},
                                                    {5, {5, 5, 5}, 0.3F, {0, 1}}};
  const std::vector<std::vector<coref::Link>> links = {
      {{0, 1}}, {{0, 0.9F}, {1, 0.1F}}, {{0, 0.3F}, {1, 0.3F}, {2, 0.4F}}, {{2, 0.9F}, {3, 0.1F}}, {{4, 1}}};
  EXPECT_THAT(coref::cluster(candidates, links, std::vector<std::string>{"person", "place"}),
              ElementsAre(Entity{{{0, 0, 0}, {1, 1, 1}, {2, 3, 2}}, "person"}, Entity{{{3, 4, 4}}, "place"}));
}

TEST(Coreference, OnlyANameLooksBeyondItsReach) {
  std::vector<coref::Anchor> anchors(coref::antecedent_reach + 9);
  const int last = static_cast<int>(anchors.size()) - 1;
  const nn::Pairs possible = coref::Linker::possible_antecedents(last, last + 1);
  std::vector<float> scores(possible.left.size());
  scores[100] = 1;
  anchors[last].namesake = 2;
  EXPECT_EQ(coref::Linker::shortlist(possible, scores, anchors).right.front(), 108);
  anchors[last].is_name = true;
  const std::vector<int> listed = coref::Linker::shortlist(possible, scores, anchors).right;
  EXPECT_THAT((std::array{listed[0], listed[1], listed.back()}), ElementsAre(2, 108, last));
}

}  // namespace
}  // namespace danwa::testing
