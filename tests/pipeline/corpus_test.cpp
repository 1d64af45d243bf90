#include "pipeline/corpus.h"

#include "base/files.h"
#include "support/support.h"

namespace danwa::testing {
namespace {

using ::testing::ElementsAre;

std::string one_leaf(const std::string& text) { return "( Root (leaf 1) (text _!" + text + "_!) )"; }

std::vector<std::string> ids_in(const std::vector<Document>& documents) {
  std::vector<std::string> ids;
  ids.reserve(documents.size());
  for (const Document& document : documents) ids.push_back(document.id);
  return ids;
}

TEST(Corpus, LaysTreesOnRawTextAndFollowsGumsList) {
  const TemporaryFolder folder;
  write_file(folder / "splits.md",
             "# Splits\n\n## dev\n\n  * b\n## test2\n  * absent\n## train\n  * a\n  * hidden\n");
  write_file(folder / "rst/binary/a.dis", one_leaf("Hi !"));
  write_file(folder / "rst/web/a.rs3", "not read");
  write_file(folder / "dep/a.conllu", "# text = Hi!\n1\tHi!\t_\t_\t_\t_\t_\t_\t_\t_\n");
  write_file(folder / "rst/binary/b.dis", one_leaf("Bye"));
  write_file(folder / "rst/binary/hidden.dis", one_leaf("___ _"));
  write_file(folder / "rst/binary/extra.dis", one_leaf("More"));
  const Corpus corpus = read_corpus(folder.path());
  ASSERT_THAT(ids_in(corpus.train), ElementsAre("a"));
  EXPECT_EQ(corpus.train[0].text, "Hi!");
  EXPECT_THAT(ids_in(corpus.dev), ElementsAre("b"));
  EXPECT_EQ(corpus.masked, 1);
  EXPECT_EQ(corpus.unlisted, 1);

  write_file(folder / "splits.tsv", "a\ttrain\r\nlost\tdev\r\n");
  std::filesystem::remove(folder / "rst/web/a.rs3");
  EXPECT_THAT(message_of<InputError>([&] { read_corpus(folder.path()); }),
              ::testing::HasSubstr(R"(list "lost")"));
}

TEST(Corpus, TakesSplitsFromFoldersAndMakesADevSplit) {
  const TemporaryFolder folder;
  for (const std::string name : {"TRAINING/1", "TRAINING/2", "TRAINING/3", "TEST/1", "double/2"}) {
    write_file(folder / (name + ".out.dis"), one_leaf(name));
  }
  const Corpus corpus = read_corpus(folder.path());
  EXPECT_THAT(ids_in(corpus.train), ElementsAre("1.out", "3.out"));
  EXPECT_THAT(ids_in(corpus.dev), ElementsAre("2.out"));
  EXPECT_EQ(corpus.test.at(0).text, "TEST/1");
  EXPECT_EQ(corpus.unlisted, 1);
}

TEST(Corpus, TellsDocumentsWithOneNameFromCopies) {
  const TemporaryFolder folder;
  write_file(folder / "blog/1.dis", one_leaf("One"));
  write_file(folder / "copy/1.dis", one_leaf("One"));
  write_file(folder / "news/1.dis", one_leaf("Two"));
  const Corpus corpus = read_corpus(folder.path());
  EXPECT_THAT(ids_in(corpus.train), ElementsAre("1"));
  EXPECT_THAT(ids_in(corpus.dev), ElementsAre("news/1.dis"));
  EXPECT_THROW(read_corpus(folder / "absent"), FileError);
}

}  // namespace
}  // namespace danwa::testing
