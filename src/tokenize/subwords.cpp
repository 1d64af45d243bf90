#include "tokenize/subwords.h"

#include <utility>

#include "tokenize/tokenizer_file.h"

namespace danwa {

std::unique_ptr<SubwordTokenizer> load_tokenizer(std::string_view json, const std::string& name) {
  TokenizerFile file(json, name);
  // Early files do not name their model's type.
  file.require("model.type", {"WordPiece", "BPE", "Unigram", "null"});
  if (file.size() == 0) file.fail("it has no vocabulary");
  if (!file.scores.empty()) return load_unigram(std::move(file));
  const bool pairs = file.setting("model.type", file.merges.empty() ? "WordPiece" : "BPE") == "BPE";
  if (pairs && file.flag("model.byte_fallback", false)) return load_character_pairs(std::move(file));
  return pairs ? load_byte_pairs(std::move(file)) : load_wordpiece(std::move(file));
}

}  // namespace danwa
