#pragma once

#include <cstdint>

namespace danwa {

/// What precision and recall are made of. Sum the documents' counts for a micro average.
struct Counts {
  std::int64_t matched = 0;
  std::int64_t gold = 0;
  std::int64_t predicted = 0;

  bool empty() const { return gold + predicted == 0; }

  // In percent. Where there was nothing to find and nothing was found, each is 100.
  double precision() const { return percent(matched, predicted); }
  double recall() const { return percent(matched, gold); }
  double f1() const { return percent(2 * matched, gold + predicted); }

  Counts& operator+=(const Counts& other) {
    matched += other.matched;
    gold += other.gold;
    predicted += other.predicted;
    return *this;
  }
  bool operator==(const Counts&) const = default;

 private:
  double percent(std::int64_t part, std::int64_t whole) const {
    if (empty()) return 100;
    return whole == 0 ? 0 : 100 * static_cast<double>(part) / static_cast<double>(whole);
  }
};

}  // namespace danwa
