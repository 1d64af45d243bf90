#include "train/drs_data.h"

#include <fmt/core.h>

#include <span>
#include <unordered_map>

#include "base/characters.h"
#include "base/unicode.h"
#include "danwa/error.h"
#include "pipeline/drs_inputs.h"
#include "pipeline/inputs.h"
#include "structure/drs_check.h"
#include "tasks/drs/sentence.h"

namespace danwa::train {
namespace {

/// The letters and digits of some words, by which two tokenisations are laid over each other.
struct Letters {
  Letters(const Document& document, std::span<const Word> words) {
    for (const Word& word : words) {
      const std::size_t start = text.size();
      std::ranges::copy_if(document.slice(word.span), std::back_inserter(text),
                           [](unsigned char byte) { return std::isalnum(byte) != 0; });
      spans.push_back({start, text.size()});
    }
  }

  std::string text;
  std::vector<Span> spans;
};

struct Tokens {
  const Document* table;
  std::span<const Word> words;
};

/// A token of the PMB may be several words.
void take_tags(Document& sentence, Tokens tokens) {
  const Letters ours(sentence, sentence.words);
  const Letters theirs(*tokens.table, tokens.words);
  if (ours.text != theirs.text) return;
  for (std::size_t token = 0; token < theirs.spans.size(); ++token) {
    const Span whole = theirs.spans[token];
    std::vector<Word*> words;
    for (std::size_t word = 0; word < ours.spans.size(); ++word) {
      const Span own = ours.spans[word];
      if (own == whole || (own.size() > 0 && whole.start <= own.start && own.end <= whole.end))
        words.push_back(&sentence.words[word]);
    }
    const std::string& lemma = tokens.words[token].lemma;
    const std::vector<std::string_view> pieces = split_words(lemma);
    for (std::size_t i = 0; i < words.size(); ++i) {
      words[i]->xpos = tokens.words[token].xpos;
      words[i]->lemma = words.size() == 1 ? lemma : pieces.size() == words.size() ? pieces[i] : "";
    }
  }
}

/// A concept that is linked to one word is its lemma.
void take_lemmas(Document& sentence, const Drs& source) {
  for (const Clause& clause : source.clauses) {
    if (clause.words.size() != 1 || drs::operator_of(clause.fields).value().kind != drs::Kind::lexical)
      continue;
    const Span span{clause.words[0].start - source.span.start, clause.words[0].end - source.span.start};
    const auto word = std::ranges::find(sentence.words, span, &Word::span);
    // The PMB also links "male" to a name, and "time" to a verb.
    if (word != sentence.words.end() && lower_case(sentence.slice(span))[0] == clause.fields[1][0])
      word->lemma = clause.fields[1];
  }
}

Document read_clauses(const std::filesystem::path& file) {
  std::vector<Document> documents = read_all({file}, options_for_drs({file}, {}, "clf"));
  if (documents.size() != 1 || documents[0].drs.empty())
    throw InputError(file.string() + ": not one document with DRSs; give a file of clauses");
  if (drs::signature_for(documents[0].drs) != drs::Signature::pmb3)
    throw InputError(file.string() +
                     ": a parser learns the clause form of PMB 3 or 4, not SBN or that of PMB 2");
  return std::move(documents[0]);
}

}  // namespace

DrsData::DrsData(Recipe& recipe)
    : folder_(recipe.required_text("data.corpus")),
      train_files_(recipe.required_text("data.train")),
      dev_file_(recipe.required_text("data.dev")),
      tag_files_(recipe.required_text("data.tags")) {}

std::string DrsData::read() {
  std::vector<Document> tables;
  for (const std::string_view file : split_words(tag_files_))
    tables.push_back(std::move(read_documents_from(folder_ / file, {.format = "pmb"}).at(0)));
  std::unordered_map<std::string_view, Tokens> tokens;
  for (const Document& table : tables) {
    const auto from = [&](std::size_t offset) {
      return std::ranges::lower_bound(table.words, offset, {},
                                      [](const Word& word) { return word.span.start; });
    };
    for (const Drs& one : table.drs) tokens[one.id] = {&table, {from(one.span.start), from(one.span.end)}};
  }
  int unusable = 0;
  int tagged = 0;
  for (const std::string_view file : split_words(train_files_)) {
    const Document source = read_clauses(folder_ / file);
    for (const Drs& one : source.drs) {
      constexpr std::size_t longest = drs::most_sentence_words;  // In bytes, so that no sentence is refused.
      if (one.span.size() == 0 || one.span.size() > longest || drs::fault_of(one, drs::Signature::open)) {
        ++unusable;
        continue;
      }
      Document& sentence = train.emplace_back(drs::Sentence(source, one.span).document);
      const auto found = one.id.empty() ? tokens.end() : tokens.find(one.id);
      found != tokens.end() ? take_tags(sentence, found->second) : take_lemmas(sentence, one);
      tagged += std::ranges::any_of(sentence.words, [](const Word& word) { return !word.xpos.empty(); });
      for (const Clause& clause : one.clauses) sentence.drs[0].clauses.push_back({clause.fields});
    }
  }
  std::erase_if(train, [](const Document& sentence) { return sentence.words.empty(); });
  if (tagged == 0)
    throw InputError(folder_.string() +
                     ": no training DRS has both its text and, under its id, tokens in data.tags");
  dev = read_clauses(folder_ / dev_file_);
  return fmt::format(
      "{} training sentences, {} with tags; {} dev sentences{}", train.size(), tagged, dev.drs.size(),
      unusable > 0 ? fmt::format("; {} left out that are ill-formed, long or without text", unusable) : "");
}

Document DrsData::joined() const {
  Document all;
  for (const Document& sentence : train) {
    const std::size_t start = all.text.size();
    for (Word word : sentence.words) {
      word.span = {start + word.span.start, start + word.span.end};
      all.words.push_back(std::move(word));
    }
    all.text += sentence.text;
    all.drs.push_back({{start, all.text.size()}, sentence.drs[0].clauses});
  }
  return all;
}

}  // namespace danwa::train
