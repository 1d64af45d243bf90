#include "formats/text/assertions.h"

#include <fmt/core.h>

#include <algorithm>
#include <array>
#include <charconv>
#include <map>

#include "base/characters.h"
#include "base/decoding.h"
#include "base/files.h"
#include "base/line_reader.h"
#include "base/unicode.h"
#include "danwa/error.h"
#include "formats/reading.h"
#include "formats/treebank/source.h"

namespace danwa {
namespace {

using treebank::take_until;

std::string term_of(std::string_view words) {
  std::string term = case_folded(trim(words));
  std::ranges::replace(term, ' ', '_');
  return term;
}

/// Spreadsheets may put a cell in quotes.
std::string_view cell_of(std::string_view text) {
  text = trim(text);
  return text.size() > 2 && text.starts_with('"') && text.ends_with('"') ? text.substr(1, text.size() - 2)
                                                                         : text;
}

/// False if the line is of neither kind.
bool read_assertion(std::string_view line, const std::string& concept_start, const AssertionSink& sink) {
  std::array<std::string_view, 3> cells;
  const bool official = line.starts_with("/a/") || line.starts_with("\"/a/");
  if (official) take_until(line, '\t');
  for (std::string_view& cell : cells) cell = cell_of(take_until(line, '\t'));
  if (std::ranges::count(cells, "") > 0 || (official && !cells[0].starts_with("/r/"))) return false;
  if (official) {
    if (!cells[1].starts_with(concept_start) || !cells[2].starts_with(concept_start)) return true;
    cells[0].remove_prefix(std::string_view("/r/").size());
    for (std::string_view* cell : {&cells[1], &cells[2]}) {
      cell->remove_prefix(concept_start.size());
      *cell = cell->substr(0, cell->find('/'));
    }
  }
  sink(cells[0], term_of(cells[1]), term_of(cells[2]));
  return true;
}

void read_table(const std::filesystem::path& path, const std::string& language, const AssertionSink& sink) {
  const std::string name = path == "-" ? "standard input" : path.string();
  const std::string concept_start = "/c/" + language + '/';
  LineReader lines(path, name);
  refuse_binary(lines.peek(), name, {});
  std::size_t number = 1;
  for (std::string chunk; lines.next(chunk);) {
    check_utf8(chunk, name, number);
    std::string_view rest = chunk;
    if (number == 1 && rest.starts_with(utf8_bom)) rest.remove_prefix(utf8_bom.size());
    do {
      const std::string_view line = treebank::take_line(rest);
      if (!trim(line).empty() && !read_assertion(line, concept_start, sink)) {
        throw InputError(
            fmt::format("{}:{}: expected a relation and two terms with tabs between, or a line of "
                        "ConceptNet's assertions.csv",
                        name, number));
      }
      ++number;
    } while (!rest.empty());
  }
}

/// A line of a data file; see wndb(5).
struct Synset {
  std::vector<std::string> words;
  std::vector<std::array<std::string_view, 4>> pointers;  ///< Symbol, offset, part of speech and words.
};

int hexadecimal(std::string_view digits) {
  int value = 0;
  std::from_chars(digits.begin(), digits.end(), value, 16);
  return std::max(0, value);
}

void read_wordnet(const std::filesystem::path& folder, const AssertionSink& sink) {
  // Their inverses, which the files also list, are left out.
  const std::map<std::string_view, std::string_view> relations = {
      {"!", "Antonym"}, {"@", "IsA"},     {"@i", "InstanceOf"}, {"#p", "PartOf"},   {"#m", "PartOf"},
      {"%s", "MadeOf"}, {"*", "Entails"}, {">", "Causes"},      {"&", "SimilarTo"}, {"\\", "DerivedFrom"}};
  constexpr std::string_view parts = "nvar";
  std::array<std::string, parts.size()> texts;
  std::map<std::pair<char, std::string_view>, Synset> synsets;
  for (std::size_t part = 0; part < parts.size(); ++part) {
    const std::string name = folder / std::array{"data.noun", "data.verb", "data.adj", "data.adv"}[part];
    texts[part] = decode(read_file(name), name);
    for (std::string_view rest = texts[part]; !rest.empty();) {
      const std::string_view line = treebank::take_line(rest);
      if (line.empty() || line[0] == ' ') continue;
      const std::vector<std::string_view> fields = split_words(line.substr(0, line.find('|')));
      const auto field = [&](std::size_t at) {
        if (at >= fields.size())
          treebank::Source{texts[part], name}.fail(line.data(),
                                                   "this synset is cut off; install WordNet again");
        return fields[at];
      };
      Synset& synset = synsets[{parts[part], field(0)}];
      std::size_t at = 4;
      for (int count = hexadecimal(field(3)); count > 0; --count, at += 2)
        synset.words.push_back(term_of(field(at).substr(0, field(at).find('('))));
      for (int count = treebank::number_in(field(at++)).value_or(0); count > 0; --count, at += 4)
        synset.pointers.push_back({field(at), field(at + 1), field(at + 2), field(at + 3)});
    }
  }
  const auto join = [&](std::string_view relation, const Synset& from, const Synset& to, int words) {
    for (int i = 0; i < std::ssize(from.words); ++i) {
      for (int j = 0; j < std::ssize(to.words); ++j) {
        if (words == 0 || words == (i + 1) * 256 + j + 1) sink(relation, from.words[i], to.words[j]);
      }
    }
  };
  for (const auto& [key, synset] : synsets) {
    join("Synonym", synset, synset, 0);
    for (const auto& [symbol, offset, part, words] : synset.pointers) {
      const auto target = synsets.find({part == "s" ? 'a' : part[0], offset});
      if (relations.contains(symbol) && target != synsets.end())
        join(relations.at(symbol), synset, target->second, hexadecimal(words));
    }
  }
}

}  // namespace

void read_assertions(const std::filesystem::path& path, const std::string& language,
                     const AssertionSink& sink) {
  if (std::error_code ignored; std::filesystem::is_directory(path, ignored)) return read_wordnet(path, sink);
  read_table(path, language, sink);
}

}  // namespace danwa
