#include "train/rst_data.h"

#include <fmt/core.h>

#include <algorithm>
#include <cmath>
#include <set>

#include "base/unicode.h"
#include "bundle/bundle.h"
#include "danwa/error.h"
#include "nn/backend.h"
#include "pipeline/corpus.h"
#include "pipeline/inputs.h"
#include "pipeline/language.h"
#include "structure/binarise.h"
#include "structure/relations.h"
#include "tasks/rst/settings.h"
#include "train/random.h"

namespace danwa::train {
namespace {

namespace fs = std::filesystem;

constexpr double most_share = 1000;

Source source_of(Recipe& recipe, const std::string& table, const fs::path& folder) {
  const fs::path whole = fs::absolute(folder / "").lexically_normal().parent_path();
  const std::string language = recipe.text(table + "language");
  return {{recipe.text(table + "name", whole.filename()),
           language.empty() ? "" : Languages(language).first()->code},
          folder,
          recipe.text(table + "relations"),
          recipe.number(table + "share", 1, 0, most_share)};
}

/// That of more than half of the documents whose language can be told.
std::string language_of(const std::vector<Document>& documents) {
  std::map<std::string, int> counts;
  int told = 0;
  for (const Document& document : documents) {
    if (const Languages languages(document); languages.sure()) {
      ++counts[languages.first()->code];
      ++told;
    }
  }
  for (const auto& [code, count] : counts) {
    if (2 * count > told) return code;
  }
  return {};
}

}  // namespace

RstData::RstData(Recipe& recipe)
    : place_(recipe.place()), least_edus_(recipe.whole("training.least_edus", 1, 1)) {
  const std::string patterns = recipe.text("data.leave_out");
  for (const std::string_view pattern : split_words(patterns)) left_out_.emplace_back(pattern);
  const fs::path root = recipe.required_text("data.corpus");
  for (int i = 0; i < recipe.count("treebank"); ++i) {
    const std::string table = fmt::format("treebank.{}.", i);
    const Source source = source_of(recipe, table, root / recipe.required_text(table + "folder"));
    for (const Source& other : sources_) {
      if (other.treebank.name == source.treebank.name)
        recipe.fail(table + "name", "must differ from the others'");
    }
    sources_.push_back(source);
  }
  if (sources_.empty()) sources_.push_back(source_of(recipe, "data.", root));
  if (recipe.text("teacher.model").empty()) return;
  sources_.push_back({.treebank = {},
                      .folder = recipe.required_text("teacher.text"),
                      .share = recipe.number("teacher.share", 1, 0, most_share),
                      .silver = true});
}

std::string RstData::read() {
  std::string summary;
  for (int index = 0; index < std::ssize(sources_); ++index) {
    Source& source = sources_[index];
    if (index > 0) summary += '\n';
    if (source.silver) {
      read_text(source);
      summary += fmt::format("{} texts for the teacher to label", source.train.size());
    } else {
      const int masked = read_treebank(source);
      std::size_t edus = 0;
      for (const Document& document : source.train) edus += document.edus.size();
      summary += fmt::format("{} ({}): {} training documents with {} EDUs and {} labels; {} dev documents{}",
                             source.treebank.name,
                             source.treebank.language.empty() ? "language unknown" : source.treebank.language,
                             source.train.size(), edus, source.treebank.labels.size(), source.dev.size(),
                             masked > 0 ? fmt::format("; {} without text left out", masked) : "");
    }
    add_examples(index);
  }
  if (epoch(0).empty()) throw InputError(place_ + ": every share is 0; raise one");
  return summary;
}

int RstData::read_treebank(Source& source) const {
  Corpus corpus = read_corpus(source.folder);
  const auto map =
      source.relations.empty() ? std::nullopt : std::optional(RelationMap::named(source.relations));
  for (std::vector<Document>* split : {&corpus.train, &corpus.dev}) {
    std::erase_if(*split, [&](const Document& document) {
      return document.edus.empty() || std::ranges::any_of(left_out_, [&](const std::string& start) {
               return document.id.starts_with(start);
             });
    });
    for (Document& document : *split) {
      if (map) map->apply(document.rst);
      document.rst = binarise(document.rst);
    }
  }
  source.train = std::move(corpus.train);
  source.dev = std::move(corpus.dev);
  std::set<std::string> labels;
  for (const Document& document : source.train) {
    for (const LabelledSplit& node : splits_of(document.rst)) labels.insert(rst::name_of(node.label));
  }
  if (labels.empty())
    throw InputError(source.folder + ": no training document has a relation; name a treebank");
  source.treebank.labels.assign(labels.begin(), labels.end());
  if (source.treebank.language.empty()) source.treebank.language = language_of(source.train);
  return corpus.masked;
}

void RstData::read_text(Source& source) const {
  for (Document& document : read_all({source.folder})) {
    if (document.paragraphs.empty()) continue;
    source.train.push_back({.id = std::move(document.id),
                            .text = std::move(document.text),
                            .paragraphs = std::move(document.paragraphs),
                            .markup = std::move(document.markup)});
  }
  if (source.train.empty())
    throw InputError(source.folder + ": there is no text for the teacher; name a folder of texts");
}

void RstData::add_examples(int source) {
  const std::vector<Document>& documents = sources_[source].train;
  const int before = static_cast<int>(examples_.size());
  int edus = least_edus_;
  for (int i = 0; i < std::ssize(documents); ++i) {
    if (edus >= least_edus_ || sources_[source].silver) {
      examples_.push_back({source, i, i});
      edus = 0;
    }
    edus += static_cast<int>(documents[i].edus.size());
    ++examples_.back().end;
  }
  turns_.push_back(nn::indices(before, static_cast<int>(examples_.size())));
  Random(0, Random::order, -1 - source).shuffle(turns_.back());
}

std::vector<int> RstData::epoch(int number) const {
  std::vector<int> chosen;
  for (std::size_t source = 0; source < sources_.size(); ++source) {
    const std::vector<int>& turns = turns_[source];
    const auto count = static_cast<std::size_t>(std::ceil(sources_[source].share * turns.size()));
    for (std::size_t i = 0; i < count; ++i) chosen.push_back(turns[(number * count + i) % turns.size()]);
  }
  std::ranges::sort(chosen);
  return chosen;
}

std::vector<Label> RstData::labels() const {
  std::set<Label> all;
  for (const Source& source : sources_) {
    for (const Document& document : source.train) {
      for (const LabelledSplit& node : splits_of(document.rst)) all.insert(node.label);
    }
  }
  return {all.begin(), all.end()};
}

const Source& RstData::only_source() const {
  if (sources_.size() > 1)
    throw InputError(place_ + ": this task takes one treebank and no teacher; leave the others out");
  return sources_[0];
}

std::string RstData::fingerprint() const {
  std::string sums;
  for (const Source& source : sources_) {
    for (const Document& document : source.train) {
      std::string facts = document.text;
      for (const Span& edu : document.edus) facts += fmt::format(" {}", edu.start);
      for (const RstNode& node : document.rst.nodes) facts += fmt::format(" {} {}", node.last, node.relation);
      sums += checksum(facts);
    }
  }
  return sums;
}

}  // namespace danwa::train
