#pragma once

#include "formats/text/plain.h"
#include "nn/cpu/backend.h"
#include "support/networks.h"
#include "tasks/rst/model.h"

namespace danwa::testing {

/// A parser with random weights and windows of 24 tokens.
inline Bundle tiny_bundle() {
  Bundle bundle{{},
                {},
                R"({
    "normalizer": {"type": "BertNormalizer", "clean_text": true, "handle_chinese_chars": true, "lowercase": true},
    "pre_tokenizer": {"type": "BertPreTokenizer"},
    "model": {"type": "WordPiece", "unk_token": "[UNK]", "continuing_subword_prefix": "##",
              "max_input_chars_per_word": 100,
              "vocab": {"[UNK]": 0, "[CLS]": 1, "[SEP]": 2, "[MASK]": 3, "rain": 4, "##ed": 5, "so": 6, "we": 7,
                        "left": 8, ".": 9, ",": 10}}})",
                "tiny"};
  const rst::Settings settings{
      {2, 32, 2, 48, 11, 24, 1e-5},
      {24, 4, 32, 20, 8},
      {{Nuclearity::ns, "cause"}, {Nuclearity::sn, "cause"}, {Nuclearity::nn, "list"}}};
  settings.describe(bundle.manifest);
  bundle.manifest.name = "tiny";
  const auto backend = nn::make_cpu_backend();
  TestWeights weights(*backend, true);
  const rst::Network network(settings, {}, weights);
  bundle.weights = weights.stored;
  return bundle;
}

inline Document tiny_document(int words) {
  std::mt19937 engine(words);
  std::string text;
  for (int i = 0; i < words; ++i) {
    text += std::array{"It ", "rained, ", "so ", "we ", "LEFT. ", "雨 ", "rain "}[engine() % 7];
    if (engine() % 40 == 0) text += "\n\n";
  }
  return read_plain_text(text);
}

}  // namespace danwa::testing
