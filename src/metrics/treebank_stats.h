#pragma once

#include <cstdint>
#include <map>
#include <string>
#include <vector>

#include "danwa/document.h"

namespace danwa {

struct StatsOptions {
  /// "corpus", or any of "document", "relation" and "signal", joined by commas. Empty: "document" or, with a
  /// filter, no grouping at all, which gives a concordance.
  std::string by = {};
  // Filters, in any letter case.
  std::string relation = {};  ///< A name, or its part before a hyphen.
  std::string signal = {};    ///< A type, a subtype or the signal's words.
};

/// Counts or a concordance as tab-separated lines that a spreadsheet takes for text and numbers alone.
class TreebankStats {
 public:
  /// Throws UsageError.
  explicit TreebankStats(const StatsOptions& options);

  /// Rows of numbers by their first cells, each of which ends in a tab.
  using Rows = std::map<std::string, std::vector<std::int64_t>>;
  struct Tally {
    Rows rows = {};
    std::string concordance = {};
  };

  std::string header() const;
  /// One document's share; many threads may call it at once. Throws InputError for text without EDUs.
  Tally tally(const Document& document) const;
  /// The lines that are complete with this share.
  std::string add(const Tally& tally);
  /// The remaining lines.
  std::string finish();

 private:
  bool counts_sizes() const { return !filtered() && !by_relation_ && !by_signal_; }
  bool filtered() const { return !relation_.empty() || !signal_.empty(); }
  Tally tally_relations(const Document& document, const std::string& key) const;

  std::string relation_;
  std::string signal_;
  bool concordance_ = false;
  bool by_document_ = false;
  bool by_relation_ = false;
  bool by_signal_ = false;
  Rows rows_;
};

}  // namespace danwa
