#include "metrics/wordnet.h"

#include <fmt/core.h>

#include <cstdlib>

#include "base/environment.h"
#include "danwa/error.h"
#include "formats/treebank/source.h"

namespace danwa::drs {
namespace {

constexpr std::string_view parts_of_speech = "nvar";
constexpr std::array<std::string_view, 4> index_names = {"index.noun", "index.verb", "index.adj",
                                                         "index.adv"};

/// The lines are sorted by their first words; those of the licence start with a space.
std::string_view entry_for(std::string_view lemma, std::string_view lines) {
  while (!lines.empty()) {
    const std::size_t middle = lines.size() / 2;
    const std::size_t start = middle == 0 ? 0 : lines.rfind('\n', middle - 1) + 1;
    std::string_view rest = lines.substr(start);
    const std::string_view line = treebank::take_until(rest, '\n');
    const std::string_view word = line.substr(0, line.find(' '));
    if (word == lemma) return line;
    lines = word < lemma ? rest : lines.substr(0, start);
  }
  return {};
}

}  // namespace

WordNet::WordNet(std::filesystem::path folder) {
  if (folder.empty()) folder = environment("WNSEARCHDIR", "/usr/share/wordnet");
  for (std::size_t part = 0; part < indices_.size(); ++part) {
    const std::filesystem::path file = folder / index_names[part];
    if (std::error_code unreadable; std::filesystem::is_regular_file(file, unreadable)) {
      indices_[part] = std::make_unique<MappedFile>(file);
      constexpr std::size_t licence_size = 4000;
      if (indices_[part]->bytes().substr(0, licence_size).find("WordNet 3.0") != std::string_view::npos)
        continue;
    }
    throw FileError(fmt::format(
        "{}: not a file of WordNet 3.0, which tells synonyms; install Debian's wordnet-base, name WordNet's "
        "dict "
        "folder with --wordnet or WNSEARCHDIR, or give --wordnet none to compare concepts as written",
        file.string()));
  }
}

std::string WordNet::synset(std::string_view lemma, std::string_view sense) const {
  if (lemma.empty() || sense.size() != 4) return {};
  const std::size_t part = parts_of_speech.find(sense[0]);
  const int number = treebank::number_in(sense.substr(2)).value_or(0);
  if (part == std::string_view::npos || number == 0) return {};
  // The lemma, its part of speech, the number of its synsets, and at the end those synsets in sense order.
  const std::string_view entry = entry_for(lemma, indices_[part]->bytes());
  const auto fields = treebank::split_at(entry.substr(0, entry.find_last_not_of(" \r") + 1), ' ');
  const int count = fields.size() > 2 ? treebank::number_in(fields[2]).value_or(0) : 0;
  if (number > count || count > std::ssize(fields)) return {};
  return fmt::format("{}{}", sense[0], fields[fields.size() - count + number - 1]);
}

std::vector<std::string> WordNet::words() const {
  std::vector<std::string> all;
  for (std::size_t part = 0; part < indices_.size(); ++part) {
    for (std::string_view rest = indices_[part]->bytes(); !rest.empty();) {
      std::string_view line = treebank::take_line(rest);
      const std::string_view lemma = treebank::take_until(line, ' ');
      if (!lemma.empty() && lemma.find('_') == std::string_view::npos)
        all.push_back(fmt::format("{}.{}", lemma, parts_of_speech[part]));
    }
  }
  return all;
}

}  // namespace danwa::drs
