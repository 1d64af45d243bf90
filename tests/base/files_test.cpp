#include "base/files.h"

#include "support/support.h"

namespace danwa {
namespace {

namespace fs = std::filesystem;
using ::testing::HasSubstr;
using testing::message_of;
using testing::TemporaryFolder;

TEST(Files, AWrittenFileReadsBackAndMakesItsFolders) {
  const TemporaryFolder folder;
  const std::string bytes("a\0b\r\n", 5);
  write_file(folder / "x/y/z", bytes);
  EXPECT_EQ(read_file(folder / "x/y/z"), bytes);
  EXPECT_EQ(MappedFile(folder / "x/y/z").bytes(), bytes);
}

TEST(Files, AnOutputThatIsNotCommittedLeavesTheOldFileAndNothingElse) {
  const TemporaryFolder folder;
  write_file(folder / "a", "old");
  OutputFile(folder / "a").write("new");
  EXPECT_EQ(read_file(folder / "a"), "old");
  EXPECT_EQ(std::distance(fs::directory_iterator(folder.path()), {}), 1);
}

TEST(Files, ReplacingKeepsALinkAndThePermissions) {
  const TemporaryFolder folder;
  write_file(folder / "private", "old");
  fs::permissions(folder / "private", fs::perms::owner_read | fs::perms::owner_write);
  fs::create_symlink("private", folder / "link");
  write_file(folder / "link", "new");
  EXPECT_TRUE(fs::is_symlink(folder / "link"));
  EXPECT_EQ(read_file(folder / "private"), "new");
  EXPECT_EQ(fs::status(folder / "private").permissions(), fs::perms::owner_read | fs::perms::owner_write);
}

TEST(Files, ErrorsNameThePlaceAndTheCause) {
  const TemporaryFolder folder;
  EXPECT_THAT(message_of<FileError>([&] { read_file(folder / "gone"); }), HasSubstr("gone: no such file"));
  EXPECT_THAT(message_of<FileError>([] { write_file("/dev/full", "x"); }), HasSubstr("No space left"));
  EXPECT_THAT(message_of<LimitError>([] { read_file("/dev/zero", 1 << 20); }), HasSubstr("limit of 1 MiB"));
}

}  // namespace
}  // namespace danwa
