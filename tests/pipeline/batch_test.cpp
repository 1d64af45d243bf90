#include "pipeline/batch.h"

#include <fmt/core.h>

#include <map>

#include "base/files.h"
#include "pipeline/outputs.h"
#include "support/support.h"

namespace danwa {
namespace {

using ::testing::ElementsAre;
using ::testing::HasSubstr;
using Written = std::map<std::string, std::string>;

/// Writes each document as "id=text;". The text "bad" cannot be rendered, and "stop" ends the run.
class Batch : public ::testing::Test {
 protected:
  std::string file(const std::string& name, const std::string& bytes) {
    write_file(folder_ / name, bytes);
    return folder_ / name;
  }

  std::string records(const std::string& name, const std::vector<std::string>& texts) {
    std::string lines;
    for (const std::string& text : texts) lines += fmt::format("{{\"text\": \"{}\"}}\n", text);
    return file(name, lines);
  }

  std::size_t run(const BatchOptions& options) {
    Threads threads(3);
    rendered_ = 0;
    const Console console{[&](std::string_view text) { printed_ += text; },
                          [&](std::string_view message) { messages_.emplace_back(message); }};
    return run_batch(options, kind_, threads, console, [&](Document& document, Losses& losses) {
      if (document.text == "bad") throw InputError("is bad");
      if (document.text == "stop" && stops_) throw std::bad_alloc();
      if (document.text == "lossy")
        losses = {document.id == "a-1" ? "1 signal" : "2 signals", "the headings"};
      if (document.text == "marked") losses = {"1 mark"};
      ++rendered_;
      return document.id + "=" + document.text + ";";
    });
  }

  Written written() const {
    Written files;
    for (const auto& entry : std::filesystem::recursive_directory_iterator(out_)) {
      if (entry.is_regular_file()) files[entry.path().lexically_relative(out_)] = read_file(entry);
    }
    return files;
  }

  testing::TemporaryFolder folder_;
  std::string in_ = folder_ / "in";
  std::string out_ = folder_ / "out/";
  OutputKind kind_ = {"x"};
  std::string printed_;
  std::vector<std::string> messages_;
  std::atomic<int> rendered_ = 0;
  bool stops_ = true;
};

TEST_F(Batch, MirrorsAFolderAndKeepsNamesApart) {
  for (const char* name :
       {"in/b.txt", "in/b.md", "in/sub/c.TXT", "in/c", "in/d.v1.txt", "in/.hidden.txt", "in/e.png"})
    file(name, "t");
  EXPECT_EQ(run({.inputs = {in_}, .output = out_}), 0);
  EXPECT_EQ(written(), (Written{{"b.md.x", "b.md=t;"},
                                {"b.txt.x", "b.txt=t;"},
                                {"c.x", "c=t;"},
                                {"d.v1.x", "d.v1=t;"},
                                {"sub/c.x", "sub/c=t;"}}));
  EXPECT_THAT(messages_, ElementsAre(HasSubstr("skipped e.png")));
  EXPECT_EQ(read_all({in_}, {.format = "markdown"}).size(), 1);
  EXPECT_EQ(read_all({in_ + "/sub", in_ + "/sub/c.TXT"}, {.format = "edus"}).size(), 1);
}

TEST_F(Batch, KeepsOrderAndGoesOnAfterBadDocuments) {
  std::string lines = "{\"text\": \"cut\n\n{\"text\": \"bad\"}\n";
  std::string expected;
  for (int line = 4; line < 500; ++line) {
    lines += fmt::format("{{\"text\": \"{}\"}}\r\n", line);
    expected += fmt::format("a-{0}={0};", line);
  }
  EXPECT_EQ(run({.inputs = {file("a.jsonl", lines), in_ + ".txt", file("z.txt", "z")}}), 3);
  EXPECT_EQ(printed_, expected + "z=z;");
  EXPECT_THAT(messages_, ElementsAre(HasSubstr("a.jsonl:1: not valid JSON"), HasSubstr("a.jsonl:3: is bad"),
                                     HasSubstr("in.txt: no such file")));
}

TEST_F(Batch, GivesEachDocumentAFileIfTheFormatNeedsOne) {
  kind_.concatenates = false;
  const std::string input = file("a.jsonl", R"({"id": "../up", "text": "1"})"
                                            "\n"
                                            R"({"id": "../up", "text": "2"})"
                                            "\n"
                                            R"({"text": "3"})");
  EXPECT_THROW(run({.inputs = {input}}), UsageError);
  EXPECT_EQ(printed_, "");
  EXPECT_EQ(run({.inputs = {input}, .output = folder_ / "out"}), 1);
  EXPECT_EQ(written(), (Written{{"%2E.%2Fup.x", "../up=1;"}, {"a-3.x", "a-3=3;"}}));
  EXPECT_THAT(messages_, ElementsAre(HasSubstr("is that of an earlier document")));
  EXPECT_EQ(run({.inputs = {records("one.jsonl", {"1"})}}), 0);
  EXPECT_EQ(printed_, "one-1=1;");
  EXPECT_LT(file_name_for(std::string(999, 'a')).size(), 240);
  EXPECT_NE(file_name_for(std::string(999, 'a')), file_name_for(std::string(998, 'a')));
}

TEST_F(Batch, OverwritesNoInputAndNoOutputWithNothing) {
  const std::string input = file("in/a.x", "mine");
  std::filesystem::create_symlink(input, folder_ / "link");
  for (const std::string& output : {input, in_, (folder_ / "link").string()}) {
    EXPECT_THROW(run({.inputs = {input}, .output = output}), UsageError) << output;
  }
  EXPECT_EQ(run({.inputs = {records("b.jsonl", {"bad"})}, .output = input}), 1);
  EXPECT_EQ(read_file(input), "mine");
}

TEST_F(Batch, DoesNotReadItsOwnOutputFolder) {
  kind_.extension = "txt";
  file("a.txt", "a");
  for (int round = 0; round < 2; ++round) EXPECT_EQ(run({.inputs = {folder_.path()}, .output = out_}), 0);
  EXPECT_EQ(written(), (Written{{"a.txt", "a=a;"}}));
}

TEST_F(Batch, SaysThatLinesEndWithABareCr) {
  EXPECT_EQ(run({.inputs = {file("a.jsonl", "{\"text\": \"a\"}\r{\"text\": \"b\"}\r")}}), 1);
  EXPECT_THAT(messages_, ElementsAre(HasSubstr("lines end with a bare CR")));
}

TEST_F(Batch, ReportsLossesOnceAndWritesOneHeader) {
  kind_ = {.extension = "x", .header = "H", .separator = "|"};
  run({.inputs = {records("a.jsonl", {"lossy", "lossy"}), file("b.txt", "b")}});
  EXPECT_EQ(printed_, "Ha-1=lossy;|a-2=lossy;|b=b;");
  EXPECT_THAT(messages_, ElementsAre("left out of the x output: 3 signals, the headings"));
}

TEST_F(Batch, AddsUpSingleLosses) {
  run({.inputs = {records("a.jsonl", {"marked", "marked"})}});
  EXPECT_THAT(messages_, ElementsAre(HasSubstr(": 1 mark in each of 2 documents")));
}

TEST_F(Batch, SharesOutDocumentsOrFiles) {
  const std::string input = records("one/a.jsonl", {"1", "2", "3"});
  for (const char* name : {"in/b.txt", "in/c.txt", "in/d.txt"}) file(name, "t");
  run({.inputs = {input}, .output = out_, .shard = shard_from("0/2")});
  run({.inputs = {folder_ / "one"}, .output = out_, .shard = shard_from("1/2")});
  run({.inputs = {in_}, .output = out_, .shard = shard_from("1/2")});
  EXPECT_EQ(written(), (Written{{"a.0-of-2.x", "a-1=1;a-3=3;"}, {"a.1-of-2.x", "a-2=2;"}, {"c.x", "c=t;"}}));
  EXPECT_THROW(run({.inputs = {input}, .output = folder_ / "all.x", .shard = shard_from("0/2")}), UsageError);
  for (const char* wrong : {"2/2", "1", "-1/2", "0/0", "1/2x"})
    EXPECT_THROW(shard_from(wrong), UsageError) << wrong;
}

TEST_F(Batch, ResumesInsideAFile) {
  kind_.header = "H";
  const BatchOptions options{.inputs = {file("a.txt", "a"), records("b.jsonl", {"bad", "2", "stop", "4"})},
                             .output = out_,
                             .resume = true};
  EXPECT_THROW(run(options), std::bad_alloc);
  EXPECT_FALSE(written().contains("b.x"));
  stops_ = false;
  EXPECT_EQ(run(options), 1);
  EXPECT_EQ(rendered_, 2);
  EXPECT_EQ(written(), (Written{{"a.x", "Ha=a;"}, {"b.x", "Hb-2=2;b-3=stop;b-4=4;"}}));
}

TEST_F(Batch, StartsAfreshUnderOtherSettings) {
  BatchOptions options{.inputs = {records("b.jsonl", {"1", "stop"})}, .output = out_, .resume = true};
  EXPECT_THROW(run(options), std::bad_alloc);
  stops_ = false;
  options.settings = "another model";
  run(options);
  EXPECT_EQ(rendered_, 2);
  EXPECT_EQ(written(), (Written{{"b.x", "b-1=1;b-2=stop;"}}));
}

}  // namespace
}  // namespace danwa
