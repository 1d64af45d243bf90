#include "pipeline/corpus.h"

#include <map>

#include "base/files.h"
#include "base/unicode.h"
#include "doc/align.h"
#include "formats/treebank/source.h"
#include "formats/treebank/treebank.h"

namespace danwa {

Corpus read_corpus(const std::filesystem::path& folder) {
  const bool table = std::filesystem::exists(folder / "splits.tsv");
  const std::string listing = read_file(folder / (table ? "splits.tsv" : "splits.md"));
  std::map<std::string, std::string> splits;
  std::string heading;
  for (std::string_view rest = listing; !rest.empty();) {
    const auto words = split_words(treebank::take_line(rest));
    if (words.size() != 2) continue;
    if (table) splits[std::string(words[0])] = words[1];
    if (words[0] == "##") heading = words[1];
    if (words[0] == "*") splits[std::string(words[1])] = heading;
  }
  Corpus corpus;
  for (const auto& [id, split] : splits) {
    if (split != "train" && split != "dev" && split != "test") continue;
    const auto trees = folder / "rst/lisp_binary" / (id + ".dis");
    const auto words = folder / "dep" / (id + ".conllu");
    Document raw = std::move(treebank::read_conllu(read_file(words), words, {}).front());
    if (raw.text.find_first_not_of("_ \n") == std::string::npos) {
      ++corpus.masked;
      continue;
    }
    raw.id = id;
    (split == "train" ? corpus.train
     : split == "dev" ? corpus.dev
                      : corpus.test)
        .push_back(
            with_annotation(std::move(raw), treebank::read_dis(read_file(trees), trees, {}).front(), trees));
  }
  return corpus;
}

}  // namespace danwa
