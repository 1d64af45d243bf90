#pragma once

#include <fmt/core.h>

#include <algorithm>
#include <charconv>
#include <string>
#include <vector>

#include "pipeline/batch.h"

namespace danwa {

/// Adds up phrases such as "12 signals" over documents.
class LossTotals {
 public:
  void add(std::string_view loss) {
    std::size_t count = 0;
    const std::string what(std::from_chars(loss.begin(), loss.end(), count).ptr, loss.end());
    // "1 signal" and "2 signals" are one kind.
    std::string kind = what;
    std::erase(kind, 's');
    auto total = std::ranges::find(totals_, kind, &Total::kind);
    if (total == totals_.end() && totals_.size() == most_kinds) {
      has_more_ = true;
      return;
    }
    if (total == totals_.end()) total = totals_.insert(total, {kind, what});
    if (count > 1) {
      total->what = what;
      total->plural = true;
    }
    total->count += count;
  }

  void report(const OutputKind& kind, const Console& console) const {
    if (totals_.empty()) return;
    std::string text;
    for (const Total& total : totals_) {
      text += text.empty() ? "" : ", ";
      if (total.count > 1 && !total.plural) {
        text += fmt::format("1{} in each of {} documents", total.what, total.count);
      } else {
        text += (total.count > 0 ? std::to_string(total.count) : "") + total.what;
      }
    }
    console.report(
        fmt::format("left out of the {} output: {}{}", kind.extension, text, has_more_ ? " and more" : ""));
  }

 private:
  static constexpr std::size_t most_kinds = 12;

  struct Total {
    std::string kind;
    std::string what;
    bool plural = false;
    std::size_t count = 0;
  };

  std::vector<Total> totals_;
  bool has_more_ = false;
};

}  // namespace danwa
