#include "formats/text/blocks.h"

namespace danwa::testing {
namespace {

using ::testing::HasSubstr;

Document with_every_field() {
  return {.id = "a\"b",
          .model = "small",
          .text = "# é😀\n\nx &amp;",
          .paragraphs = {{{0, 8}, BlockKind::heading, 1}, {{10, 17}}},
          .markup = {{{0, 2}}, {{12, 17}, "&"}},
          .sentences = {{0, 17}},
          .edus = {{0, 8}, {10, 17}},
          .rst = {.nodes = {{0, 1},
                            {0, 0, 0, Role::satellite, "title", 1.0F, 0.71F},
                            {1, 1, 0, Role::nucleus, "span", 1e-9F, 0.0F}},
                  .secondary_edges = {{2, 1, "cause"}},
                  .signals = {{0, true, "dm", "dm", {{10, 11}}, "gold"}},
                  .relation_types = {{"title", false}, {"list", true}},
                  .signal_types = {{"dm", {"dm"}}}},
          .meta = R"({"z":[1.10,{},null],"a":123456789012345678901234567890})"};
}

std::string json_with(const std::string& from, const std::string& to) {
  std::string json = write_document(with_every_field());
  return json.replace(json.find(from), from.size(), to);
}

TEST(Json, KeepsEveryField) {
  EXPECT_EQ(read_checked(write_document(with_every_field()), "a.json"), with_every_field());
  EXPECT_EQ(read_checked(write_document(with_every_field()), "a.jsonl"), with_every_field());
}

TEST(Json, CountsCodePointsOnOneLine) {
  const std::string json = write_document(with_every_field());
  EXPECT_THAT(
      json,
      HasSubstr(
          R"("edus":[{"start":0,"end":4},{"start":6,"end":13}],"rst":[{"first":0,"last":1,"parent":null,"role":"root"},)"
          R"({"first":0,"last":0,"parent":0,"role":"satellite","relation":"title","span_probability":1.0,"label_probability":0.71},)"));
  EXPECT_EQ(json.find('\n'), json.size() - 1);
  EXPECT_EQ(write_document({.id = "a"}),
            R"({"format":1,"id":"a","text":"","paragraphs":[],"sentences":[],"edus":[],"rst":[]})"
            "\n");
}

TEST(Json, NamesTheFault) {
  const auto fault = [](const std::string& from, const std::string& to) {
    return refusal_of("\n" + json_with(from, to), "a.json");
  };
  EXPECT_THAT(fault(R"("format":1)", R"("format":2)"), HasSubstr("a.json:2: the document has format 2"));
  EXPECT_THAT(fault(R"("end":13)", R"("end":14)"),
              HasSubstr("paragraphs[1].end must be a whole number from 0 to 13"));
  EXPECT_THAT(fault(R"("satellite")", R"("moon")"),
              HasSubstr("rst[1].role must be one of root, nucleus, satellite"));
  EXPECT_THAT(fault(R"("parent":0)", R"("parent":2)"), HasSubstr("a.json:2: node 1 is out of place"));
  EXPECT_THAT(fault(R"("id":)", R"("id")"), HasSubstr("a.json:2: not valid JSON at byte"));
  EXPECT_THAT(fault("&amp;", "&amp; more"), HasSubstr("some of the text is in no paragraph"));
  EXPECT_THAT(fault("null]", times(300, "[")), HasSubstr("deeper than the limit of 200"));
}

TEST(Json, RefusesAllThatIsNotJson) {
  for (const std::string value :
       {"nul",         "nullx",   "tru",      "falsey", "01",    "1.",    "-",        "1e",
        "1x",          "1e999",   "[1,]",     "[1}",    "[1 2]", "{1:2}", R"({"a"})", R"("\ud800")",
        R"("\udc00")", R"("\x")", "\"a\tb\"", "\"a",    "1} 2",  "1}, {", "1}] [{",   ""}) {
    EXPECT_THAT([&] { read_json("{\"text\": \"a\",\n\"b\": " + value + "}", "a.json", {}); },
                ::testing::ThrowsMessage<InputError>(HasSubstr("a.json:2: not valid JSON at byte")))
        << value;
  }
}

TEST(Json, KeepsAUsersFieldsUnderMeta) {
  const Document document =
      read_checked(R"({"n": 7, "format": 3, "body": "One.\n\nTwo.", "id": "x", "tags": [ "é", true ]})",
                   "a.jsonl", {.text_field = "body", .id_field = "n"});
  EXPECT_EQ(document.id, "7");
  EXPECT_EQ(document.paragraphs.size(), 2);
  EXPECT_EQ(document.meta, R"({"format":3,"id":"x","tags":["é",true]})");
  EXPECT_THAT(refusal_of(R"({"body": "a", "n": 1})", "a.jsonl"), HasSubstr(R"(--text-field, one of "body")"));
  EXPECT_THAT(read_checked(json_with(R"("model")", R"("mine")"), "a.json").meta,
              HasSubstr(R"(,"mine":"small"})"));
}

TEST(Json, ReadsWhatDataFramesWrite) {
  EXPECT_EQ(read_checked(json_with(R"("parent":0)", R"("parent":0.0)"), "a.json"), with_every_field());
  EXPECT_EQ(read_checked(R"({"text": "", "a": [NaN, "\"NaN\\", -Infinity]})", "a.json").meta,
            R"({"a":[null,"\"NaN\\",null]})");
}

TEST(Json, ReadsPrettyObjectsAndArrays) {
  for (const char* json :
       {"{\n \"text\": \"a\"\n}\n{\n \"text\": \"b\"\n}\n", R"([{"text": "a"}, {"text": "b"}])"}) {
    const std::vector<Document> documents = read_documents(json, "dir/notes.json");
    ASSERT_EQ(documents.size(), 2);
    EXPECT_EQ(documents[1].id, "notes-2");
    EXPECT_EQ(documents[1].text, "b");
  }
}

}  // namespace
}  // namespace danwa::testing
