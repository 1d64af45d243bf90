#include "pipeline/scored.h"

#include <fmt/core.h>

#include <algorithm>
#include <iterator>

#include "base/line_reader.h"
#include "danwa/error.h"
#include "formats/reading.h"
#include "formats/registry.h"
#include "formats/treebank/rels_pairs.h"

namespace danwa {
namespace {

/// 0 for prose, 1 for EDUs, 2 for what can hold a tree.
int annotation_rank(std::string_view format) {
  if (format == "text" || format == "markdown" || format == "html") return 0;
  return format == "edus" || format == "tok" ? 1 : 2;
}

}  // namespace

std::vector<std::string> annotated_inputs(const std::vector<std::string>& inputs, const ReadOptions& options,
                                          const Report& note) {
  const auto rank = [&](const InputFile& file) {
    return annotation_rank(reader_for(file.path, options).name);
  };
  std::vector<std::string> kept;
  for (const std::string& input : inputs) {
    if (!std::filesystem::is_directory(input)) {
      kept.push_back(input);
      continue;
    }
    std::vector<InputFile> files = list_inputs({input}, options, note, "/dev/stdout");
    const int best = rank(std::ranges::max(files, {}, rank));
    const auto rest = std::stable_partition(files.begin(), files.end(),
                                            [&](const auto& file) { return rank(file) == best; });
    for (auto file = files.begin(); file != rest; ++file) kept.push_back(file->path);
    if (rest == files.end()) continue;
    note(fmt::format("{}: skipped {} of {} files, which hold less annotation than the others, first {}",
                     input, files.end() - rest, files.size(), rest->place()));
  }
  return kept;
}

std::vector<Document> read_scored(const std::string& path, const std::string& split,
                                  const ReadOptions& options, const Report& note, Annotation wanted) {
  const std::filesystem::path folder = path;
  if (split.empty()) {
    if (!std::filesystem::exists(folder / "rst/lisp_binary"))
      return read_all(annotated_inputs({path}, options, note), options);
    throw UsageError(path + " is a GUM checkout; give it as GOLD, with --split dev or --split test");
  }
  Corpus corpus = read_corpus(folder, wanted);
  if (corpus.masked > 0) {
    note(fmt::format("{}: {} documents of the corpus have underscores for text and are never scored", path,
                     corpus.masked));
  }
  return std::move(split == "train" ? corpus.train : split == "dev" ? corpus.dev : corpus.test);
}

std::vector<Document> read_relations(const std::string& path, const ReadOptions& options, const Report& note,
                                     bool predicted) {
  std::vector<Document> all;
  for (const InputFile& file : list_inputs(annotated_inputs({path}, options, note), options)) {
    ReadOptions own = options;
    const Format* by_extension = reader_by_extension(file.path);
    if (options.format == "pdtb" && by_extension != nullptr && by_extension->name.starts_with("json"))
      own.format.clear();
    Format format = reader_for(file.path, own);
    if (format.name == "rels")
      format.read = predicted ? treebank::read_predicted_pairs : treebank::read_gold_pairs;
    std::string bytes = LineReader(file.path, file.place()).rest();
    std::ranges::move(read_as(format, std::move(bytes), file.place(), file.id, own), std::back_inserter(all));
  }
  return all;
}

}  // namespace danwa
