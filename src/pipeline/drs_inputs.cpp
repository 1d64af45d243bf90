#include "pipeline/drs_inputs.h"

#include <fmt/core.h>

#include <algorithm>
#include <iterator>

#include "danwa/error.h"
#include "formats/registry.h"
#include "metrics/drs_scores.h"
#include "pipeline/inputs.h"

namespace danwa {

ReadOptions options_for_drs(const std::vector<std::string>& inputs, ReadOptions options,
                            const std::string& fallback) {
  const auto is_prose = [&](const std::string& input) {
    std::error_code unreadable;
    return !std::filesystem::is_directory(input, unreadable) && reader_for(input, options).name == "text";
  };
  if (options.format.empty() && std::ranges::all_of(inputs, is_prose)) options.format = fallback;
  return options;
}

std::vector<Drs> read_drs(const std::string& path, const ReadOptions& options, const std::string& fallback) {
  std::vector<Document> documents = read_all({path}, options_for_drs({path}, options, fallback));
  std::vector<Drs> all;
  for (Document& document : documents) {
    if (documents.size() > 1 && document.drs.size() == 1 && document.drs[0].id.empty())
      document.drs[0].id = document.id;
    std::ranges::move(document.drs, std::back_inserter(all));
  }
  if (all.empty())
    throw InputError(path + ": there is no DRS; check the path, or name the format with --from");
  return all;
}

Document with_pmb_words(Document document, const std::string& table, const ReadOptions& options) {
  Document words =
      std::move(read_documents_from(table, {.format = "pmb", .encoding = options.encoding}).at(0));
  if (words.drs.size() != document.drs.size()) {
    throw InputError(fmt::format(
        "there are {} DRSs, and {} has the tokens of {} texts; give the table that belongs to them",
        document.drs.size(), table, words.drs.size()));
  }
  for (std::size_t index = 0; index < words.drs.size(); ++index) {
    Drs& drs = document.drs[index];
    const Drs& listed = words.drs[index];
    if (!drs.id.empty() && !listed.id.empty() && drs.id != listed.id) {
      throw InputError(fmt::format("{} is {} in {}; give the table that belongs to the DRSs",
                                   drs::name_of(index, drs.id), drs::name_of(index, listed.id), table));
    }
    drs.span = listed.span;
    if (drs.id.empty()) drs.id = listed.id;
    for (Clause& clause : drs.clauses) clause.words.clear();
  }
  words.id = std::move(document.id);
  words.meta = std::move(document.meta);
  words.drs = std::move(document.drs);
  return words;
}

}  // namespace danwa
