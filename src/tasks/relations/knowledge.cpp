#include "tasks/relations/knowledge.h"

#include <fmt/format.h>
#include <xxhash.h>

#include <algorithm>
#include <cstring>
#include <map>

#include "danwa/error.h"
#include "formats/text/assertions.h"
#include "formats/treebank/source.h"

namespace danwa::relations {
namespace {

constexpr int relation_bits = 8;
constexpr std::size_t most_relations = std::size_t{1} << relation_bits;
constexpr std::size_t most_terms = std::size_t{1} << (32 - relation_bits);

std::uint64_t hash_of_term(std::string_view term) { return XXH3_64bits(term.data(), term.size()); }

template <class Values>
Array bytes_of(const Values& values) {
  return Array::of_bytes(std::as_bytes(std::span(values)));
}

/// A file does not align its bytes.
template <class Value>
Value element(const Array& array, std::size_t index) {
  Value value;
  std::memcpy(&value, array.bytes.data() + index * sizeof(Value), sizeof(Value));
  return value;
}

}  // namespace

Arrays Knowledge::index(const std::vector<std::string>& sources, const std::string& language) {
  std::map<std::string, std::uint32_t, std::less<>> numbers;
  std::string names;
  std::vector<std::tuple<std::uint64_t, std::uint64_t, std::uint32_t>> all;
  for (const std::string& source : sources) {
    read_assertions(
        source, language, [&](std::string_view relation, std::string_view from, std::string_view to) {
          if (from == to) return;
          auto known = numbers.find(relation);
          if (known == numbers.end()) {
            if (numbers.size() == most_relations)
              throw LimitError(
                  fmt::format("{}: more than {} relations; check that each line starts with its relation",
                              source, most_relations));
            known = numbers.emplace(relation, numbers.size()).first;
            (names += relation) += '\n';
          }
          all.emplace_back(hash_of_term(from), hash_of_term(to), known->second);
        });
  }
  if (all.empty())
    throw InputError(fmt::format("{}: no assertion joins two terms of the language {}",
                                 fmt::join(sources, ", "), language));
  std::ranges::sort(all);
  all.erase(std::unique(all.begin(), all.end()), all.end());
  std::vector<std::uint64_t> hashes;
  for (const auto& [from, to, relation] : all) hashes.insert(hashes.end(), {from, to});
  std::ranges::sort(hashes);
  hashes.erase(std::unique(hashes.begin(), hashes.end()), hashes.end());
  if (hashes.size() > most_terms)
    throw LimitError(fmt::format("more than {} terms; leave some sources out", most_terms));

  std::vector<std::uint32_t> starts;
  std::vector<std::uint32_t> edges;
  const auto number_of = [&](std::uint64_t hash) {
    return static_cast<std::uint32_t>(std::ranges::lower_bound(hashes, hash) - hashes.begin());
  };
  for (const auto& [from, to, relation] : all) {
    starts.resize(number_of(from) + 1, edges.size());
    edges.push_back(number_of(to) << relation_bits | relation);
  }
  starts.resize(hashes.size() + 1, edges.size());
  return {{"data.relations", bytes_of(names)},
          {"data.terms", bytes_of(hashes)},
          {"data.starts", bytes_of(starts)},
          {"data.edges", bytes_of(edges)}};
}

Knowledge::Knowledge(const Arrays& arrays, const std::string& place) {
  const auto refuse = [&] {
    return ModelError(place + ": not a whole index of knowledge; make one with `danwa knowledge`");
  };
  const auto find = [&](const char* name) {
    if (!arrays.contains(name)) throw refuse();
    return arrays.at(name);
  };
  const Array names = find("data.relations");
  for (std::string_view rest = names.bytes; !rest.empty();)
    relations_.emplace_back(treebank::take_line(rest));
  hashes_ = find("data.terms");
  starts_ = find("data.starts");
  edges_ = find("data.edges");
  if (starts_.bytes.size() != (terms() + 1) * sizeof(std::uint32_t)) throw refuse();
}

std::optional<int> Knowledge::term(std::string_view spelling) const {
  const std::uint64_t hash = hash_of_term(spelling);
  for (std::size_t low = 0, high = terms(); low < high;) {
    const std::size_t middle = low + (high - low) / 2;
    const auto there = element<std::uint64_t>(hashes_, middle);
    if (there == hash) return static_cast<int>(middle);
    (there < hash ? low : high) = there < hash ? middle + 1 : middle;
  }
  return std::nullopt;
}

std::vector<Knowledge::Edge> Knowledge::edges_from(int term) const {
  std::vector<Edge> found;
  const std::size_t end = std::min<std::size_t>(edges(), element<std::uint32_t>(starts_, term + 1));
  for (std::size_t i = element<std::uint32_t>(starts_, term); i < end; ++i) {
    const auto edge = element<std::uint32_t>(edges_, i);
    if (edge % most_relations < relations_.size())
      found.push_back({static_cast<int>(edge % most_relations), static_cast<int>(edge >> relation_bits)});
  }
  return found;
}

}  // namespace danwa::relations
