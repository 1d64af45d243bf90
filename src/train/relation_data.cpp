#include "train/relation_data.h"

#include <iterator>
#include <set>

#include "base/characters.h"
#include "base/unicode.h"
#include "danwa/error.h"
#include "doc/relations.h"
#include "formats/treebank/source.h"
#include "metrics/relation_scores.h"
#include "pipeline/language.h"
#include "pipeline/scored.h"

namespace danwa::train {
namespace {

std::vector<std::string> names_in(const std::string& list, std::string (*spelled)(std::string_view)) {
  std::vector<std::string> names;
  for (std::string_view rest = list; !rest.empty();)
    names.push_back(spelled(treebank::take_until(rest, ',')));
  return names;
}

}  // namespace

RelationData::RelationData(Recipe& recipe)
    : folder_(recipe.required_text("data.corpus")),
      paths_{recipe.text("data.train"), recipe.has("data.train") ? recipe.required_text("data.dev") : ""},
      options_{.format = recipe.text("data.format"),
               .encoding = recipe.text("data.encoding"),
               .raw = recipe.text("data.raw")},
      language_(recipe.text("data.language")),
      types_(names_in(recipe.text("data.types"), type_named)),
      wanted_senses_(names_in(recipe.text("data.senses"), sense_named)),
      second_level_(recipe.whole("data.level", 3, 2, 3) == 2) {
  if (!language_.empty()) language_ = Languages(language_).first()->code;
  if (!options_.raw.empty()) options_.raw = std::filesystem::path(folder_) / options_.raw;
}

void RelationData::select(Document& document) const {
  std::erase_if(document.relations, [&](DiscourseRelation& relation) {
    for (const std::string& sense : std::exchange(relation.senses, {})) {
      if (wanted_senses_.empty() || std::ranges::count(wanted_senses_, second_level(sense)) > 0)
        add_sense(relation, second_level_ ? second_level(sense) : sense);
    }
    return (!types_.empty() && std::ranges::count(types_, relation.type) == 0) ||
           (!wanted_senses_.empty() && relation.senses.empty());
  });
}

std::string RelationData::read(Manifest& manifest) {
  int masked = 0;
  if (paths_[0].empty()) {
    Corpus corpus = read_corpus(folder_, Annotation::relations);
    train = std::move(corpus.train);
    dev = std::move(corpus.dev);
    masked = corpus.masked;
  }
  for (const auto& [paths, split] : {std::pair(paths_[0], &train), std::pair(paths_[1], &dev)}) {
    for (const std::string_view path : split_words(paths))
      std::ranges::move(read_relations(
                            std::filesystem::path(folder_) / path, options_, [](std::string_view) {}, false),
                        std::back_inserter(*split));
    masked += static_cast<int>(std::erase_if(*split, is_masked));
    for (Document& document : *split) select(document);
    std::erase_if(*split, [](const Document& document) { return document.relations.empty(); });
  }
  std::set<std::string> senses;
  std::size_t count = 0;
  for (const Document& document : train) {
    for (const DiscourseRelation& relation : document.relations)
      senses.insert(relation.senses.begin(), relation.senses.end());
    count += document.relations.size();
  }
  if (senses.empty())
    throw InputError(
        folder_ +
        ": no training relation has a wanted type and sense; name a corpus in the manner of the PDTB");
  senses_.assign(senses.begin(), senses.end());
  manifest.treebanks = {{std::filesystem::canonical(folder_).filename(), language_}};
  return fmt::format("{} training documents with {} relations and {} senses; {} dev documents{}",
                     train.size(), count, senses_.size(), dev.size(),
                     masked > 0 ? fmt::format("; {} without text left out", masked) : "");
}

std::string RelationData::fingerprint() const {
  std::string sums;
  for (const Document& document : train) sums += checksum(write_document(document));
  return sums;
}

void RelationData::add_choice(const DiscourseRelation& relation, float weight, Choices& choices) const {
  const std::size_t first = choices.targets.size();
  choices.add(static_cast<int>(senses_.size()), 0, 0);
  for (const std::string& sense : relation.senses)
    choices.targets[first + (std::ranges::lower_bound(senses_, sense) - senses_.begin())] =
        weight / relation.senses.size();
}

Evaluation RelationData::evaluate(const relations::Model& model, const std::vector<Document>& gold,
                                  Threads& threads) {
  std::vector<RelationCounts> counts(gold.size());
  threads.for_each(gold.size(), [&](std::size_t i) {
    Document labelled = gold[i];
    model.classify(labelled, threads);
    counts[i] = score_relations(gold[i], labelled);
  });
  Evaluation result{gold.empty() ? "no dev documents" : "dev, second-level accuracy:", {}};
  for (const std::string type : {"", explicit_type, implicit_type}) {
    Counts total;
    for (RelationCounts& document : counts) total += document.senses[type];
    const std::string name = type.empty() ? "untyped" : case_folded(type);
    if (!total.empty()) result.report(name, "dev.accuracy." + name, total.f1());
  }
  return result;
}

}  // namespace danwa::train
