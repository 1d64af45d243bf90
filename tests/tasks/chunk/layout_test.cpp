#include "tasks/chunk/layout.h"

#include "base/characters.h"
#include "base/unicode.h"
#include "support/parsed.h"
#include "support/support.h"

namespace danwa::testing {
namespace {

using ::testing::ElementsAre;
using ::testing::HasSubstr;

std::vector<std::string> chunk_texts(const Document& document, const ChunkOptions& options) {
  std::vector<std::string> texts;
  for (const Chunk& chunk : Chunker(options).chunk(document)) texts.emplace_back(document.slice(chunk.span));
  return texts;
}

Document two_groups(int cut) {
  const Label label{Nuclearity::ns, "elaboration"};
  std::vector<LabelledSplit> splits = {{{0, cut, 5}, label}};
  for (int edu = 1; edu < 5; ++edu) {
    if (edu != cut) splits.push_back({{edu - 1, edu, edu < cut ? cut : 5}, label});
  }
  return parsed({"a a", "b b", "c c", "d d", "e e"}, splits);
}

TEST(Chunks, FollowTheTreeAndLeaveNoCrumb) {
  EXPECT_THAT(chunk_texts(two_groups(2), {.max_words = 8}), ElementsAre("a a b b", "c c d d e e"));
  EXPECT_THAT(chunk_texts(two_groups(3), {.max_words = 8}), ElementsAre("a a b b c c", "d d e e"));
  for (const std::string& text : chunk_texts(two_groups(4), {.max_words = 8}))
    EXPECT_GE(count_words(text), 4);
  EXPECT_THAT(chunk_texts(two_groups(2), {.max_words = 10}), ElementsAre("a a b b c c d d e e"));
}

TEST(Chunks, RepeatWholeEdus) {
  EXPECT_THAT(chunk_texts(two_groups(3), {.max_words = 6, .overlap = 1}),
              ElementsAre("a a b b c c", "c c d d e e"));
}

TEST(Chunks, SplitAnOversizedEduAtLinesThenWordsThenCharacters) {
  EXPECT_THAT(chunk_texts(parsed({"a\r\nb c d\ne f"}, {}), {.max_words = 3}),
              ElementsAre("a", "b c d", "e f"));
  EXPECT_THAT(chunk_texts(parsed({"ab cd ef gh"}, {}), {.max_chars = 6}), ElementsAre("ab cd", "ef gh"));
  EXPECT_THAT(chunk_texts(parsed({"e\u0301e\u0301"}, {}), {.max_chars = 3}),
              ElementsAre("e\u0301", "e\u0301"));
}

TEST(Chunks, KeepMarkupAndKnowTheirHeadings) {
  Document document{.text = "# A\nb b b\n\n## C\n- d d\n\n## E\nf f f\n---\n"};
  document.paragraphs = {{{2, 3}, BlockKind::heading, 1},   {{4, 9}},
                         {{14, 15}, BlockKind::heading, 2}, {{18, 21}, BlockKind::list_item},
                         {{26, 27}, BlockKind::heading, 2}, {{28, 33}}};
  for (const Paragraph& paragraph : document.paragraphs) document.edus.push_back(paragraph.span);
  document.rst = tree_of(right_branching(6), 6);
  EXPECT_THAT(Chunker({.max_words = 8}).chunk(document),
              ElementsAre(Chunk{{0, 9}, {"A"}}, Chunk{{11, 21}, {"A", "C"}}, Chunk{{23, 37}, {"A", "E"}}));
}

TEST(Chunks, CoverTheTextWithinAnyLimit) {
  const auto not_additive = [](std::string_view text) { return count_words(text) * count_words(text); };
  const std::vector<chunking::Limit> kinds = {{count_words}, {count_code_points}, {not_additive}};
  const std::string parts[] = {"a", "談話", "e\u0301", "b b", "c\nc", "d\u00A0d", "eeeeeeeee"};
  std::mt19937 random(2);
  for (int round = 0; round < 1500; ++round) {
    Document document;
    const int edus = 1 + static_cast<int>(random() % 20);
    for (int edu = 0; edu < edus; ++edu) {
      const std::size_t start = document.text.append(random() % 3, ' ').size();
      for (unsigned left = 1 + random() % 4; left > 0; --left)
        document.text += parts[random() % std::size(parts)];
      document.edus.push_back({start, document.text.size()});
    }
    document.rst = tree_of(random_splits(edus, random), edus);
    const chunking::Limit limit{kinds[round % 3].measure, 1 + static_cast<int>(random() % 40)};
    const int overlap = static_cast<int>(random() % 3);
    std::size_t covered = 0;
    for (const Chunk& chunk : chunking::lay_out(document, limit, overlap)) {
      const std::string_view text = document.slice(chunk.span);
      ASSERT_LE(limit.measure(text), limit.most);
      ASSERT_EQ(text, trim(text));
      ASSERT_GT(chunk.span.end, covered);
      if (chunk.span.start >= covered) {
        ASSERT_EQ(trim(document.slice({covered, chunk.span.start})), "");
      } else {
        const auto first = std::ranges::find(document.edus, chunk.span.start, &Span::start);
        const auto last = std::ranges::find(document.edus, covered, &Span::end);
        ASSERT_TRUE(first <= last && last != document.edus.end() && last - first < overlap);
      }
      covered = chunk.span.end;
    }
    ASSERT_EQ(covered, document.text.size());
  }
}

TEST(Chunks, AreWrittenWithCodePointOffsets) {
  Document document = parsed({"談 \"", "話 b"}, right_branching(2));
  document.id = "x";
  document.meta = R"({"k":1})";
  EXPECT_EQ(write_chunks(document, {{document.edus[1], {"A", "B"}}}),
            R"({"id": "x", "index": 0, "start": 4, "end": 7, "text": "話 b", "headings": ["A", "B"], )"
            R"("meta": {"k":1}})"
            "\n");
}

TEST(Chunks, RefuseWrongCalls) {
  EXPECT_THAT(message_of<UsageError>([] { Chunker({.max_words = 1, .max_chars = 1}); }),
              HasSubstr("one limit"));
  EXPECT_THAT(message_of<UsageError>([] { Chunker({.max_tokens = 9}); }), HasSubstr("go together"));
  EXPECT_THAT(message_of<InputError>([] {
                Chunker().chunk({.text = "a", .edus = {{0, 1}}});
              }),
              HasSubstr("no tree"));
  EXPECT_THAT(Chunker().chunk({}), ElementsAre());
}

}  // namespace
}  // namespace danwa::testing
