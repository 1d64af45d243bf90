#include "train/word_swaps.h"

#include <fmt/core.h>

#include <set>

#include "base/characters.h"
#include "formats/drs/signature.h"
#include "formats/treebank/source.h"

namespace danwa::train {
namespace {

std::optional<int> only_word_of(std::string_view field) {
  field = drs::unquoted(field);
  return field.starts_with('#') ? treebank::number_in(field.substr(1)) : std::nullopt;
}

/// Names are of a kind by their concepts, and nouns by their tag, sense, number and case.
std::map<int, std::string> kinds_in(const Document& sentence) {
  std::map<std::string, std::string> concepts;
  for (const Clause& clause : sentence.drs[0].clauses) {
    if (clause.fields.size() == 4 && clause.fields[2].starts_with("\"n."))
      concepts[clause.fields[3]] = clause.fields[1];
  }
  std::map<int, std::string> kinds;
  for (const Clause& clause : sentence.drs[0].clauses) {
    const drs::Fields& fields = clause.fields;
    const bool name = fields[1] == "Name";
    const std::optional<int> index = only_word_of(fields[name ? 3 : 1]);
    if (!index) continue;
    const Word& word = sentence.words[*index];
    const std::string_view form = sentence.slice(word.span);
    if (name && !concepts[fields[2]].starts_with('#')) kinds[*index] = concepts[fields[2]];
    if (!name && fields[2].starts_with("\"n.") && drs::is_among(word.xpos, "CON ROL")) {
      kinds[*index] = fmt::format("{} {} {} {}", word.xpos, fields[2], lower_case(form) == word.lemma,
                                  lower_case(form) == form);
    }
  }
  return kinds;
}

}  // namespace

WordSwaps::WordSwaps(const std::vector<Document>& sentences) : sentences_(&sentences) {
  std::set<std::pair<std::string, std::string_view>> seen;
  for (int number = 0; number < std::ssize(sentences); ++number) {
    const Document& sentence = sentences[number];
    for (const auto& [word, kind] : kinds_.emplace_back(kinds_in(sentence))) {
      if (seen.emplace(kind, sentence.slice(sentence.words[word].span)).second)
        places_[kind].push_back({number, word});
    }
  }
}

Document WordSwaps::operator()(int sentence, double chance, Random& random) const {
  Document changed = (*sentences_)[sentence];
  for (const auto& [index, kind] : kinds_[sentence]) {
    if (!random.chance(chance)) continue;
    const std::vector<Place>& places = places_.at(kind);
    const Place place = places[random.between(0, static_cast<int>(places.size()) - 1)];
    const Document& donor = (*sentences_)[place.sentence];
    const Word& other = donor.words[place.word];
    const Span old = changed.words[index].span;
    changed.text.replace(old.start, old.size(), donor.slice(other.span));
    const auto moved = [&](std::size_t offset) {
      return offset < old.end ? offset : offset - old.size() + other.span.size();
    };
    for (Word& word : changed.words) word.span = {moved(word.span.start), moved(word.span.end)};
    changed.words[index].lemma = other.lemma;
  }
  changed.paragraphs[0].span.end = changed.drs[0].span.end = changed.text.size();
  return changed;
}

}  // namespace danwa::train
