#include <fmt/core.h>

#include <algorithm>

#include "base/json_string.h"
#include "metrics/drs_scores.h"
#include "metrics/score_table.h"
#include "metrics/statistics.h"

namespace danwa::drs {
namespace {

/// DRSs that the report names, each with a reason.
struct Listing {
  std::string_view key;
  std::string_view title;
  std::vector<std::pair<std::size_t, std::string>> entries = {};
};

/// Counter's word for what the other scores call predicted.
Table::Row in_counters_terms(Table::Row row) {
  for (auto& [key, value] : row.cells) {
    if (key == "predicted") key = "produced";
  }
  return row;
}

std::vector<Listing> listings_of(const Scores& scores) {
  std::vector<Listing> listings = {
      {"ill_formed", "Ill-formed predictions, each counted as one wrong clause"},
      {"ill_formed_gold", "Ill-formed gold DRSs, counted as they stand"},
      {"stopped", "Searches that --steps stopped, so that the score may be too low"}};
  for (std::size_t index = 0; index < scores.pairs.size(); ++index) {
    const PairScore& pair = scores.pairs[index];
    if (pair.fault) listings[0].entries.emplace_back(index, *pair.fault);
    if (pair.gold_fault) listings[1].entries.emplace_back(index, *pair.gold_fault);
    if (pair.at_most > pair.all.matched)
      listings[2].entries.emplace_back(
          index, fmt::format("{} matched, of at most {}", pair.all.matched, pair.at_most));
  }
  return listings;
}

Table breakdown_of(const Scores& scores) {
  Table table{"breakdown", "Breakdown"};
  table.columns = {{"precision", "    P", 1}, {"recall", "    R", 1},   {"f1", "   F1", 1},
                   {"matched", "matched"},    {"produced", "produced"}, {"gold", "gold"}};
  for (std::size_t row = 0; row < breakdown_rows.size(); ++row) {
    Counts counts;
    for (const PairScore& pair : scores.pairs) counts += pair.breakdown[row];
    if (breakdown_rows[row] == "boxes" && scores.signature != Signature::pmb5) continue;
    table.rows.push_back(in_counters_terms({std::string(breakdown_rows[row]), count_cells(counts)}));
  }
  return table;
}

std::string json_report(const Scores& scores, const Table::Row& headline, const Counts& total) {
  std::int64_t at_most = 0;
  std::string each;
  for (const PairScore& pair : scores.pairs) {
    at_most += pair.at_most;
    each += fmt::format("{}[{}, {}, {}]", each.empty() ? "" : ", ", pair.all.matched, pair.all.predicted,
                        pair.all.gold);
  }
  std::string json = fmt::format(
      R"({{"drs": {}, "signature": "{}", "synsets": {}, "exact": {}, "matched_at_most": {})",
      scores.pairs.size(), name_of(scores.signature), scores.synsets, at_most == total.matched, at_most);
  for (const auto& [key, value] : headline.cells) json += fmt::format(", \"{}\": {}", key, value);
  json += table_json(breakdown_of(scores));
  for (const Listing& listing : listings_of(scores)) {
    json += fmt::format(", \"{}\": [", listing.key);
    for (const auto& [index, reason] : listing.entries) {
      json += fmt::format(R"({}{{"drs": {}, "id": {}, "reason": {}}})", json.back() == '[' ? "" : ", ",
                          index + 1, json_string(scores.pairs[index].id), json_string(reason));
    }
    json += ']';
  }
  return fmt::format("{}, \"by_drs\": [{}]}}\n", json, each);
}

}  // namespace

std::string report_of(const Scores& scores, bool json) {
  std::vector<Counts> each;
  each.reserve(scores.pairs.size());
  for (const PairScore& pair : scores.pairs) each.push_back(pair.all);
  const Counts total = total_of(each);
  const bool sbn = scores.signature == Signature::pmb5;
  Table headline = score_table("", sbn ? "Triples" : "Clauses");
  headline.rows = {in_counters_terms(score_row("all", each))};
  if (json) return json_report(scores, headline.rows[0], total);

  constexpr std::size_t indent = 14;
  std::string text =
      fmt::format("{} DRS{}, signature {}, concepts as {}: {} matched, {} produced, {} gold\n\n{}\n{}",
                  each.size(), each.size() == 1 ? "" : "s", name_of(scores.signature),
                  scores.synsets ? "WordNet 3.0 synsets" : "written", total.matched, total.predicted,
                  total.gold, table_text(headline, indent), table_text(breakdown_of(scores), indent));
  for (const Listing& listing : listings_of(scores)) {
    constexpr std::size_t shown = 10;
    const std::size_t count = listing.entries.size();
    if (count > 0) text += fmt::format("\n{}: {}\n", listing.title, count);
    for (const auto& [index, reason] : std::span(listing.entries).first(std::min(count, shown)))
      text += fmt::format("  {}: {}\n", name_of(index, scores.pairs[index].id), reason);
    if (count > shown) text += fmt::format("  and {} more, which --json lists\n", count - shown);
  }
  return text;
}

}  // namespace danwa::drs
