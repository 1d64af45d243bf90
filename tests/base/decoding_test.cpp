#include "base/decoding.h"

#include "base/files.h"
#include "base/json_string.h"
#include "base/line_reader.h"
#include "support/support.h"

namespace danwa {
namespace {

using namespace std::string_literals;
using ::testing::StartsWith;

TEST(Decoding, FollowsTheBomBeforeTheNamedEncoding) {
  EXPECT_EQ(decode("\xEF\xBB\xBF"
                   "é",
                   "a", "koi8-r"),
            "é");
  EXPECT_EQ(decode("\xFF\xFE\xE9\0\x3D\xD8\0\xDE"s, "a"), "é😀");
  EXPECT_EQ(decode("\xFE\xFF\0\xE9"s, "a"), "é");
  EXPECT_EQ(decode("\xFF\xFE\0\0\xE9\0\0\0"s, "a"), "é");
  EXPECT_EQ(decode("\x93" + std::string(100, 'a'), "a", "windows-1252"), "“" + std::string(100, 'a'));
}

TEST(Decoding, NamesThePlaceOfABadByte) {
  const auto fault = [](const std::string& bytes) {
    return testing::message_of<InputError>([&] { decode(bytes, "a.txt"); });
  };
  EXPECT_THAT(fault("a long first line\ncaf\xE9 noir"),
              StartsWith("a.txt:2: invalid UTF-8 at byte 4 of the line (0xE9)"));
  EXPECT_THAT(fault("\xED\xA0\x80"), StartsWith("a.txt:1: invalid UTF-8 at byte 1"));
  EXPECT_THAT(fault("\xFF\xFE\n\0\x3D\xD8"s), StartsWith("a.txt:2: not valid UTF-16LE"));
  EXPECT_THROW(decode("a", "a.txt", "klingon"), UsageError);
}

TEST(JsonString, EscapesControlsAndEveryLineBreak) {
  EXPECT_EQ(json_string("é\"\\\n\x1B\x7F\u0085\u2028😀"), R"("é\"\\\n\u001b\u007f\u0085\u2028😀")");
}

TEST(LineReader, PeeksPastBlankLinesAndJoinsBlocks) {
  const testing::TemporaryFolder folder;
  const std::string wide(200'000, 'x');
  write_file(folder / "a", " \n" + wide + "\nlast");
  LineReader reader(folder / "a", "a");
  EXPECT_EQ(reader.peek(), " \n" + wide + "\n");
  std::vector<std::string> lines;
  for (std::string line; reader.next(line);) lines.push_back(line);
  EXPECT_EQ(lines, (std::vector<std::string>{" \n", wide + "\n", "last"}));
}

}  // namespace
}  // namespace danwa
