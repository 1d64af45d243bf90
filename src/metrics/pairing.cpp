#include "metrics/pairing.h"

#include <fmt/core.h>

#include <algorithm>
#include <map>

#include "base/json_string.h"
#include "danwa/error.h"

namespace danwa {
namespace {

using DocumentsById = std::map<std::string_view, const Document*>;

DocumentsById by_id(const std::vector<Document>& documents, std::string_view side) {
  DocumentsById found;
  for (const Document& document : documents) {
    if (found.emplace(document.id, &document).second) continue;
    throw InputError(
        fmt::format("two {} documents have the id {}; give each its own", side, json_string(document.id)));
  }
  return found;
}

void require_all(const DocumentsById& wanted, std::string_view wanted_side, const DocumentsById& given,
                 std::string_view given_side) {
  const auto is_missing = [&](const auto& entry) { return !given.contains(entry.first); };
  const auto missing = std::ranges::find_if(wanted, is_missing);
  if (missing == wanted.end()) return;
  throw InputError(fmt::format(
      "{} of {} {} documents have no {} one, first {}; documents are paired by id, which is a file's name "
      "without its extension unless the file states one",
      std::ranges::count_if(wanted, is_missing), wanted.size(), wanted_side, given_side,
      json_string(missing->first)));
}

}  // namespace

std::vector<std::pair<const Document*, const Document*>> paired(const std::vector<Document>& gold,
                                                                const std::vector<Document>& predicted,
                                                                std::string_view side, bool skip_unpaired) {
  if (gold.empty()) throw InputError("there is no gold document to score against");
  if (gold.size() == 1 && predicted.size() == 1) return {{gold.data(), predicted.data()}};
  const DocumentsById expected = by_id(gold, "gold");
  const DocumentsById found = by_id(predicted, side);
  require_all(expected, "gold", found, side);
  if (!skip_unpaired) require_all(found, side, expected, "gold");
  std::vector<std::pair<const Document*, const Document*>> pairs;
  pairs.reserve(expected.size());
  for (const auto& [id, document] : expected) pairs.emplace_back(document, found.at(id));
  return pairs;
}

}  // namespace danwa
