#include "formats/text/plain.h"

#include "base/unicode.h"
#include "formats/text/blocks.h"

namespace danwa::testing {
namespace {

using ::testing::HasSubstr;

const Blocks harbour = {
    "The harbour",
    "The pilots asked for a deeper channel because two ships had touched bottom in one winter. Nobody was "
    "hurt, "
    "but the owners now send their larger ships to Bergen, which costs the town a third of its dues.",
    "Dredging would take two summers. Although the port can borrow the money, it has nowhere to put the mud, "
    "and "
    "the farmers will not have it on their fields.",
    "A vote is due in May."};

std::string hard_wrapped(const std::string& paragraph, std::size_t width, std::string line) {
  std::string text;
  for (const std::string_view word : split_words(paragraph)) {
    if (!trim(line).empty() && line.size() + 1 + word.size() > width) text += std::exchange(line, "") + "\n";
    (line += trim(line).empty() ? "" : " ") += word;
  }
  return text + line;
}

std::string harbour_saved(std::size_t width, const std::string& indent, const std::string& between) {
  std::string text;
  for (const std::string& paragraph : harbour) text += hard_wrapped(paragraph, width, indent) + between;
  return text;
}

TEST(PlainText, FindsTheSameParagraphsAtEveryWidth) {
  for (std::size_t width = 60; width <= 100; ++width) {
    EXPECT_EQ(blocks_of(harbour_saved(width, "", "\n\n"), "a.txt"), harbour) << width;
    EXPECT_EQ(blocks_of(harbour_saved(width, "    ", "\n"), "a.txt"), harbour) << width;
  }
  // At some widths a paragraph fills its last line, and then nothing shows where it ends.
  for (const std::size_t width : {60, 80, 90})
    EXPECT_EQ(blocks_of(harbour_saved(width, "", "\n"), "a.txt"), harbour) << width;
  for (const char* between : {"\n", "\r\n", "\r", "\n \t\n\n", "\u2029"}) {
    EXPECT_EQ(blocks_of(harbour_saved(1000, "\t", between), "a.txt"), harbour);
  }
}

TEST(PlainText, ReadsDoubleSpacing) {
  std::string text;
  for (const char byte : harbour_saved(60, "", "\n\n")) text += std::string(byte == '\n' ? 2 : 1, byte);
  EXPECT_EQ(blocks_of(text, "a.txt"), harbour);
}

TEST(PlainText, KeepsHeadingsAndListsApartFromWrappedText) {
  const std::string advice =
      "Check the weather on the evening before, and again at dawn if the wind has turned during the "
      "night. Then see to three things:";
  EXPECT_EQ(
      blocks_of("Before you sail\n"
                "Check the weather on the evening before, and again at dawn if the\n"
                "wind has turned during the night. Then see to three things:\n"
                "- the anchor, which should be lashed down so that it cannot shift\n"
                "  in a swell\n"
                "- the lamps\n"
                "- fresh water\n\n"
                "The harbour has been closed to small boats in fog ever since June\n"
                "1990. Ask before you leave.\n",
                "a.txt"),
      (Blocks{
          "Before you sail", advice,
          "- the anchor, which should be lashed down so that it cannot shift in a swell", "- the lamps",
          "- fresh water",
          "The harbour has been closed to small boats in fog ever since June 1990. Ask before you leave."}));
}

TEST(PlainText, JoinsSentencesOnTheirOwnLinesOnlyBetweenBlankLines) {
  EXPECT_EQ(blocks_of("It rained.\nWe left,\nbecause we were cold.\n\nThe bus came.\nIt was full.", "a.txt"),
            (Blocks{"It rained. We left, because we were cold.", "The bus came. It was full."}));
  EXPECT_EQ(blocks_of("It rained.\nWe left.", "a.txt"), (Blocks{"It rained.", "We left."}));
  EXPECT_EQ(blocks_of("are you there\nyes\nthe bus is late again", "a.txt"),
            (Blocks{"are you there", "yes", "the bus is late again"}));
}

TEST(PlainText, PutsNoSpaceWhereAWrapSplitAWord) {
  const ReadOptions one{.paragraphs = ParagraphMode::none};
  EXPECT_EQ(blocks_of("a well-\r\n  known pre-\nand post-war tale -\nand more--\nor less", "a.txt", one),
            Blocks{"a well-known pre- and post-war tale - and more--or less"});
  const std::string line = times(6, "港口很深而");
  EXPECT_EQ(blocks_of(line + "\n" + line + "\n船来了。\n" + line + "\n船走了。", "a.txt"),
            (Blocks{line + line + "船来了。", line + "船走了。"}));
}

TEST(PlainText, ObeysTheMode) {
  const auto read = [](ParagraphMode mode) {
    return blocks_of("One.\ntwo\n\nThree.", "a.txt", {.paragraphs = mode});
  };
  EXPECT_EQ(read(ParagraphMode::lines), (Blocks{"One.", "two", "Three."}));
  EXPECT_EQ(read(ParagraphMode::blank_lines), (Blocks{"One. two", "Three."}));
  EXPECT_EQ(read(ParagraphMode::none), Blocks{"One. two Three."});
}

TEST(PlainText, KeepsTheTextButForTheBom) {
  const Document document = read_plain_text("\xEF\xBB\xBF Hi\r\n");
  EXPECT_EQ(document.text, " Hi\r\n");
  EXPECT_EQ(document.paragraphs, (std::vector<Paragraph>{{{1, 3}}}));
  EXPECT_TRUE(read_plain_text(" \n").paragraphs.empty());
  EXPECT_THROW(read_plain_text("caf\xE9"), InputError);
}

TEST(Edus, AreOneALineWithBlankLinesBetweenParagraphs) {
  const Document document = read_checked("It rained,\r\n so  we left. \r\n\r\n\r\nFine.", "a.EDUS");
  EXPECT_EQ(document.edus, (std::vector<Span>{{0, 10}, {13, 25}, {32, 37}}));
  EXPECT_EQ(write_document(document, {.format = "edus"}), "It rained,\nso we left.\n\nFine.\n");
  EXPECT_THROW(write_document(read_plain_text("Unsegmented."), {.format = "edus"}), InputError);
}

TEST(BinaryFiles, AreRefusedWhateverTheirName) {
  EXPECT_THAT(refusal_of("%PDF-1.7\n", "a.txt"), HasSubstr("a.txt: a PDF file, not text; extract"));
  EXPECT_THAT(refusal_of("PK\x03\x04", "a.docx"), HasSubstr("pandoc"));
  EXPECT_THAT(refusal_of("{\\rtf1 Hi}", "a.doc"), HasSubstr("an RTF file"));
  const std::string utf16("H\0i\0", 4);
  EXPECT_THAT(refusal_of(utf16, "a.txt"), HasSubstr("--encoding utf-16le"));
  EXPECT_EQ(blocks_of(utf16, "a.txt", {.encoding = "utf-16le"}), Blocks{"Hi"});
}

}  // namespace
}  // namespace danwa::testing
