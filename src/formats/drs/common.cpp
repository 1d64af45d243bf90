#include "formats/drs/common.h"

#include <algorithm>

#include "base/unicode.h"
#include "danwa/error.h"
#include "formats/drs/signature.h"

namespace danwa::drs {
namespace {

constexpr std::string_view sbn_mark = "notation SBN";
constexpr std::string_view empty_mark = "no clauses";

template <class Count>
std::size_t sum_over_clauses(const Document& document, Count count) {
  std::size_t sum = 0;
  for (const Drs& drs : document.drs) {
    for (const Clause& clause : drs.clauses) sum += count(clause);
  }
  return sum;
}

}  // namespace

void Heading::read(std::string_view line) {
  const std::string_view said = trim(line.substr(3));
  if (said == sbn_mark) {
    sbn = true;
  } else if (said == empty_mark) {
    no_clauses = true;
  } else if (id.empty() && said.starts_with("id ") && said.find(' ', 3) == std::string_view::npos) {
    id = said.substr(3);
  } else if (said.find(" --input ") != std::string_view::npos) {
    // Boxer's command line names the document in a path.
    constexpr std::size_t id_size = 9;
    for (std::size_t at = said.find("/p"); at != std::string_view::npos && id.empty();
         at = said.find("/p", at + 1)) {
      if (is_pmb_id(said.substr(at + 1, id_size))) id = said.substr(at + 1, id_size);
    }
  } else if (!said.starts_with("This output was generated")) {
    text = said;
  }
}

std::string heading_of(const Drs& drs, std::string_view text, bool marks_sbn) {
  std::string lines;
  const auto add = [&](bool wanted, std::string_view said) {
    if (wanted) lines.append("%%% ").append(said) += '\n';
  };
  add(!drs.id.empty(), "id " + with_spaces_as('_', drs.id));
  add(drs.sbn && marks_sbn, sbn_mark);
  add(drs.clauses.empty(), empty_mark);
  add(!trim(text).empty(), text);
  return lines;
}

bool is_pmb_id(std::string_view text) {
  return text.size() == 9 && text[0] == 'p' && treebank::number_in(text.substr(1, 2)) &&
         text.substr(3, 2) == "/d" && treebank::number_in(text.substr(5));
}

Drs& Collection::add(std::string_view text) {
  Span span{document_.text.size(), document_.text.size()};
  if (!text.empty()) span = treebank::TextBuilder(document_).append(text);
  return document_.drs.emplace_back(Drs{span, {}});
}

std::string with_spaces_as(char space, std::string_view text) {
  std::string changed;
  for (std::size_t at = 0; at < text.size();) {
    const char32_t point = next_code_point(text, at);
    append_code_point(changed, is_space(point) ? space : point);
  }
  return changed;
}

std::string on_one_line(std::string_view text) {
  std::string line(text);
  std::ranges::replace_if(
      line, [](char letter) { return letter >= '\t' && letter <= '\r'; }, ' ');
  return line;
}

std::string one_word(std::string_view field) {
  const bool reserved = field.empty() || field.starts_with('%') || field == "***";
  return (reserved ? "_" : "") + with_spaces_as('~', field);
}

void lose_other_layers(const Document& document, Losses& losses) {
  if (document.drs.empty() && !document.text.empty()) {
    throw InputError("the document has no DRS; give a file of DRSs, or choose another format with --to");
  }
  lose(losses, "EDU(s)", document.edus.size());
  lose(losses, "syntactic word(s)", document.words.size());
  lose(losses, "coreference chain(s)", document.entities.size());
  lose(losses, "discourse relation(s)", document.relations.size());
  lose(losses, "set(s) of meta fields", document.meta.empty() ? 0 : 1);
}

void lose_spaces(const Document& document, Losses& losses) {
  lose(losses, "field(s) with a space (written with ~)", sum_over_clauses(document, [](const Clause& clause) {
         return std::ranges::count_if(clause.fields,
                                      [](const auto& field) { return one_word(field) != field; });
       }));
}

void lose_alignments(const Document& document, Losses& losses) {
  lose(losses, "link(s) from a clause to a word",
       sum_over_clauses(document, [](const Clause& clause) { return clause.words.size(); }));
}

}  // namespace danwa::drs
