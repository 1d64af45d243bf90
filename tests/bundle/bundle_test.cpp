#include "bundle/bundle.h"

#include "base/files.h"
#include "support/support.h"

namespace danwa {
namespace {

using ::testing::AllOf;
using ::testing::HasSubstr;
using testing::message_of;

class Bundles : public ::testing::Test {
 protected:
  Bundles() {
    bundle.manifest.labels = {"NN:list"};
    bundle.weights["a"] = Array::of(std::vector<std::int8_t>{-127, 0, 5}, {1, 3});
    bundle.weights["b"] = Array::of(std::vector<float>{0.5F, -2}, {2, 1});
    bundle.tokenizer = "{}";
    write_bundle(bundle, model);
  }

  testing::TemporaryFolder folder;
  std::filesystem::path model = folder / "mine";
  Bundle bundle;
};

TEST_F(Bundles, ReadBackWhole) {
  const Bundle read = read_bundle(model);
  EXPECT_EQ(read.manifest.labels, bundle.manifest.labels);
  EXPECT_EQ(read.tokenizer, "{}");
  EXPECT_THAT(read.weights.at("a").floats(), ::testing::ElementsAre(-127, 0, 5));
  EXPECT_THAT(read.weights.at("b").floats(), ::testing::ElementsAre(0.5F, -2));
  EXPECT_THAT(read.weights.at("b").shape, ::testing::ElementsAre(2, 1));
}

TEST_F(Bundles, AFileThatIsChangedCutOrMissingIsNamed) {
  for (const char* name : {"manifest.json", "weights.safetensors", "tokenizer.json"}) {
    const std::string whole = read_file(model / name);
    const auto expect_refusal = [&] {
      EXPECT_THAT(message_of<ModelError>([&] { read_bundle(model); }), HasSubstr(model.string())) << name;
    };
    std::vector<std::size_t> places = {0, whole.size() / 2, whole.size() - 1};
    if (whole.starts_with("{\n")) places = {0, whole.find("list"), whole.find("\"heads\": ") + 9};
    for (const std::size_t at : places) {
      std::string changed = whole;
      changed[at] ^= 1;
      write_file(model / name, changed);
      expect_refusal();
    }
    write_file(model / name, whole.substr(0, whole.size() / 2));
    EXPECT_THAT(message_of<ModelError>([&] { read_bundle(model); }),
                AllOf(HasSubstr(name), HasSubstr("again")));
    std::filesystem::remove(model / name);
    expect_refusal();
    write_file(model / name, whole);
  }
}

TEST_F(Bundles, ANewerFormatAsksForAnUpgrade) {
  write_file(model / "manifest.json", R"({"format": 2})");
  EXPECT_THAT(message_of<ModelError>([&] { read_bundle(model); }), HasSubstr("upgrade danwa"));
}

TEST_F(Bundles, AreFoundByNameOrByFolder) {
  setenv("DANWA_MODELS", ("/nowhere:" + folder.path().string()).c_str(), 1);
  EXPECT_EQ(find_bundle("mine"), model);
  EXPECT_THAT(message_of<ModelError>([] { find_bundle("other"); }),
              AllOf(HasSubstr("other:"), HasSubstr("mine")));
  unsetenv("DANWA_MODELS");
  EXPECT_EQ(find_bundle(model), model);
}

TEST(EncoderConfig, ACausalBertIsRefused) {
  EXPECT_THAT(message_of<ModelError>(
                  [] { read_encoder_config(R"({"model_type": "bert", "is_decoder": true})", "x"); }),
              HasSubstr("is_decoder"));
}

TEST(Safetensors, FloatsStayAlignedAmongBytes) {
  const std::string file =
      write_safetensors({.arrays = {{"a", Array::of(std::vector<std::int8_t>{1, 2, 3}, {3})},
                                    {"b", Array::of(std::vector{0.5F}, {1})}}});
  const Arrays arrays = read_safetensors(file, nullptr, "x").arrays;
  EXPECT_EQ((arrays.at("b").bytes.data() - file.data()) % sizeof(float), 0);
  EXPECT_EQ(arrays.at("a").floats(), std::vector<float>({1, 2, 3}));
  EXPECT_EQ(arrays.at("b").floats(), std::vector{0.5F});
}

TEST(Safetensors, MetadataMayBeNull) {
  const std::string header = R"({"__metadata__": null})";
  std::string file(8, '\0');
  file[0] = static_cast<char>(header.size());
  EXPECT_TRUE(read_safetensors(file + header, nullptr, "x").metadata.empty());
}

TEST(Safetensors, AHeaderThatLiesIsRefused) {
  for (const std::string header :
       {R"({"a": {"dtype": "F32", "shape": [3], "data_offsets": [0, 8]}})",
        R"({"a": {"dtype": "F32", "shape": [3], "data_offsets": [0, 12]}})",
        R"({"a": {"dtype": "F32", "shape": [-1, -2], "data_offsets": [0, 8]}})",
        R"({"a": {"dtype": "I8", "shape": [0], "data_offsets": [4, 2]}})", "[]", "{"}) {
    std::string file(8, '\0');
    file[0] = static_cast<char>(header.size());
    file += header + std::string(8, '\0');
    EXPECT_THAT(message_of<ModelError>([&] { read_safetensors(file, nullptr, "x"); }),
                HasSubstr("x: damaged"))
        << header;
  }
}

}  // namespace
}  // namespace danwa
