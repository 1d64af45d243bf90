#include "pipeline/scored.h"

#include <fmt/core.h>

#include "danwa/error.h"
#include "pipeline/corpus.h"

namespace danwa {

std::vector<Document> read_scored(const std::string& path, const std::string& split,
                                  const ReadOptions& options, const Report& note) {
  const std::filesystem::path folder = path;
  if (split.empty()) {
    if (!std::filesystem::exists(folder / "rst/lisp_binary")) return read_all({path}, options);
    throw UsageError(path + " is a GUM checkout; name a part of it with --split dev or --split test");
  }
  Corpus corpus = read_corpus(folder);
  if (corpus.masked > 0) {
    note(fmt::format("{}: {} documents of the corpus have underscores for text and are never scored", path,
                     corpus.masked));
  }
  return std::move(split == "train" ? corpus.train : split == "dev" ? corpus.dev : corpus.test);
}

}  // namespace danwa
