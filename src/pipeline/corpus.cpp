#include "pipeline/corpus.h"

#include <fmt/core.h>

#include <algorithm>
#include <array>
#include <map>
#include <optional>
#include <set>
#include <tuple>
#include <utility>

#include "base/characters.h"
#include "base/decoding.h"
#include "base/files.h"
#include "base/unicode.h"
#include "danwa/error.h"
#include "doc/align.h"
#include "formats/registry.h"
#include "formats/treebank/source.h"
#include "pipeline/inputs.h"

namespace danwa {
namespace {

namespace fs = std::filesystem;

enum class Part { train, dev, test, none };

Part part_named(std::string_view word) {
  const std::string name = lower_case(word);
  if (name == "train" || name == "training") return Part::train;
  if (name == "dev" || name == "development" || name == "val" || name == "valid" || name == "validation")
    return Part::dev;
  return name == "test" || name == "testing" ? Part::test : Part::none;
}

using Listing = std::map<std::string, Part>;

// splits.tsv has a document and its split on each line; splits.md has a list below a heading for each split.
Listing read_listing(const fs::path& folder) {
  const bool table = fs::exists(folder / "splits.tsv");
  const std::string name = folder / (table ? "splits.tsv" : "splits.md");
  if (!fs::exists(name)) return {};
  const std::string text = decode(read_file(name), name);
  const treebank::Source source{text, name};
  Listing listing;
  Part part = Part::none;
  for (std::string_view rest = text; !rest.empty();) {
    const std::string_view line = trim(treebank::take_line(rest));
    if (line.empty()) continue;
    const std::size_t gap = table ? line.find_last_of("\t ,;") : line.find(' ');
    if (table && gap == std::string_view::npos)
      source.fail(line.data(), "expected a document, a tab and a split");
    const std::string_view first = trim(line.substr(0, gap));
    const std::string_view second = trim(line.substr(gap + 1));
    if (table || first.starts_with('#')) part = part_named(second);
    if (!table && first != "*") continue;
    if (listing.emplace(table ? first : second, part).first->second != part) {
      source.fail(line.data(), "this document is in another split already; keep it in one");
    }
  }
  return listing;
}

// In the order of preference.
constexpr auto corpus_formats =
    std::to_array<std::string_view>({"dis", "rs4", "rs3", "rsd", "conllu", "json", "jsonl"});

struct CorpusFile {
  fs::path path;
  fs::path below;  // Its path below the corpus folder.
  std::string_view format;

  auto rank() const {
    return std::tuple(std::ranges::find(corpus_formats, format), std::distance(below.begin(), below.end()),
                      below);
  }
  bool is_json() const { return format.starts_with("json"); }
};

// The files by the split of their folder and by stem, the best first.
using Shelves = std::map<std::pair<std::string, Part>, std::vector<CorpusFile>>;

Shelves shelve_files(const fs::path& folder, bool by_folder, Annotation wanted) {
  std::vector<CorpusFile> files;
  for (const InputFile& input : list_inputs({folder}, {})) {
    const Format* format = reader_by_extension(input.path);
    if (format == nullptr || std::ranges::count(corpus_formats, format->name) == 0) continue;
    const CorpusFile file{input.path, input.path.lexically_relative(folder), format->name};
    if (wanted == Annotation::rst || file.format == "conllu" || file.is_json()) files.push_back(file);
  }
  std::ranges::sort(files, {}, &CorpusFile::rank);
  Shelves shelves;
  for (const CorpusFile& file : files) {
    if (file.is_json() && !files.front().is_json()) break;
    Part part = Part::none;
    for (const fs::path& name : file.below.parent_path()) {
      if (by_folder && part == Part::none) part = part_named(name.string());
    }
    shelves[{file.path.stem(), part}].push_back(file);
  }
  return shelves;
}

std::string without_spaces(std::string_view text) {
  std::string letters;
  for (const std::string_view word : split_words(text)) letters += word;
  return letters;
}

/// A parser of trees will not have a treebank's gold words when it runs.
void drop_words(Document& document) {
  document.words = std::vector<Word>();
  document.entities = std::vector<Entity>();
  document.relations = std::vector<DiscourseRelation>();
}

class CorpusReader {
 public:
  CorpusReader(const fs::path& folder, Annotation wanted)
      : folder_(folder), wanted_(wanted), listing_(read_listing(folder)) {}

  Corpus read() && {
    const Shelves shelves = shelve_files(folder_, listing_.empty(), wanted_);
    for (const auto& [key, files] : shelves) {
      if (listing_.empty() || listing_.contains(key.first)) read_shelf(files, key.second);
    }
    // Other files matter only if listed documents are still missing, as when one file holds many.
    const bool complete = !missing();
    for (const auto& [key, files] : shelves) {
      if (listing_.empty() || listing_.contains(key.first)) continue;
      if (!complete) read_shelf(files, Part::none);
      if (complete && files.front().format != "conllu") ++corpus_.unlisted;
    }
    if (const auto id = missing()) {
      throw InputError(
          fmt::format("{}: the splits list {}, but no file has its tree; add one or remove the line",
                      folder_.string(), treebank::in_quotes(*id)));
    }
    return finish();
  }

 private:
  std::optional<std::string> missing() const {
    for (const auto& [id, part] : listing_) {
      if (part != Part::none && !found_.contains(id)) return id;
    }
    return std::nullopt;
  }

  // Without a listing, files with one stem and format but other texts are other documents.
  void read_shelf(const std::vector<CorpusFile>& files, Part part) {
    const auto raw = std::ranges::find(files, "conllu", &CorpusFile::format);
    std::set<std::string> texts;
    for (const CorpusFile& file : files) {
      if (file.format != files.front().format || (!listing_.empty() && !texts.empty())) break;
      std::vector<Document> documents = read_documents_from(file.path);
      if (documents.empty() || !texts.insert(without_spaces(documents.front().text)).second) continue;
      if (wanted_ == Annotation::rst && !file.is_json()) std::ranges::for_each(documents, drop_words);
      // Many UD treebanks mark no documents, so that a whole split reads as one.
      const std::string stem = file.path.stem();
      const bool by_name = part == Part::none && (documents.size() > 1 || wanted_ != Annotation::rst);
      const Part own = by_name ? part_named(stem.substr(stem.find_last_of("._-") + 1)) : part;
      if (documents.size() > 1) {
        for (Document& document : documents) add(std::move(document), own);
        continue;
      }
      Document& document = documents.front();
      if (texts.size() == 1 && raw != files.end() && raw != files.begin() && !is_masked(document)) {
        document = with_annotation(read_documents_from(raw->path).front(), std::move(document), file.path);
        if (wanted_ == Annotation::rst) drop_words(document);
      }
      if (!listing_.contains(document.id)) document.id = texts.size() == 1 ? file.path.stem() : file.below;
      add(std::move(document), own);
    }
  }

  void add(Document document, Part part) {
    if (wanted_ == Annotation::rst
            ? document.rst.empty()
            : document.words.empty() && (wanted_ == Annotation::syntax || document.relations.empty()))
      return;
    if (const auto listed = listing_.find(document.id); !listing_.empty()) {
      if (!found_.insert(document.id).second) return;
      part = listed == listing_.end() ? Part::none : listed->second;
    }
    if (is_masked(document)) {
      ++corpus_.masked;
      return;
    }
    (part == Part::train  ? corpus_.train
     : part == Part::dev  ? corpus_.dev
     : part == Part::test ? corpus_.test
                          : others_)
        .push_back(std::move(document));
  }

  Corpus finish() {
    if (listing_.empty() && corpus_.train.empty()) corpus_.train.swap(others_);
    corpus_.unlisted += static_cast<int>(others_.size());
    if (corpus_.train.empty() && corpus_.dev.empty() && corpus_.test.empty()) {
      throw InputError(fmt::format("{}: no document has both text and {} CoNLL-U or JSON files",
                                   folder_.string(),
                                   wanted_ == Annotation::rst ? "a tree; give a folder of dis, rs3, rs4, rsd,"
                                                              : "words; give a folder of"));
    }
    for (auto* split : {&corpus_.train, &corpus_.dev, &corpus_.test})
      std::ranges::stable_sort(*split, {}, &Document::id);
    if (corpus_.dev.empty() && corpus_.train.size() > 1) {
      constexpr std::size_t stride = 10;
      std::size_t index = 0;
      for (Document& document : std::exchange(corpus_.train, {})) {
        (index++ % stride == 1 ? corpus_.dev : corpus_.train).push_back(std::move(document));
      }
    }
    return std::move(corpus_);
  }

  fs::path folder_;
  Annotation wanted_;
  Listing listing_;
  std::set<std::string> found_;
  std::vector<Document> others_;
  Corpus corpus_;
};

}  // namespace

bool is_masked(const Document& document) {
  return document.text.find_first_not_of("_ \n") == std::string::npos;
}

Corpus read_corpus(const fs::path& folder, Annotation wanted) {
  if (std::error_code ignored; !fs::is_directory(folder, ignored)) {
    throw FileError(folder.string() + ": no such folder; give the folder of a treebank");
  }
  return CorpusReader(folder, wanted).read();
}

}  // namespace danwa
