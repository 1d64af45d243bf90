#include "metrics/answers.h"

#include <fmt/core.h>

#include <map>

#include "danwa/error.h"
#include "formats/text/race.h"
#include "metrics/statistics.h"

namespace danwa {

std::vector<Counts> count_answers(std::span<const Document> gold, std::span<const Document> predicted) {
  std::multimap<std::string, const Document*> by_id;
  for (const Document& passage : predicted) by_id.emplace(passage.id, &passage);
  std::vector<Counts> counts;
  for (const Document& passage : gold) {
    try {
      const std::vector<int> right = answers_of(passage, questions_of(passage));
      if (by_id.count(passage.id) != 1)
        throw InputError("there must be one prediction with this id; answer the gold file itself");
      const std::vector<int> given = answers_of(*by_id.find(passage.id)->second);
      if (given.size() != right.size())
        throw InputError("the prediction has another number of answers; answer the gold file itself");
      Counts& own = counts.emplace_back();
      own.gold = own.predicted = std::ssize(right);
      for (std::size_t i = 0; i < right.size(); ++i) own.matched += given[i] == right[i] ? 1 : 0;
    } catch (const InputError& error) {
      throw InputError(fmt::format("{}: {}", passage.id, error.what()));
    }
  }
  if (total_of(counts).gold == 0)
    throw InputError("the gold passages have no questions; name a file in RACE's format");
  return counts;
}

std::string report_accuracy(std::span<const Counts> system, std::span<const Counts> baseline, bool json) {
  const Counts total = total_of(system);
  const Interval interval = bootstrap_interval(system);
  std::string report = fmt::format(
      fmt::runtime(json ? R"({{"accuracy":{:.2f},"low":{:.2f},"high":{:.2f},"right":{},"questions":{})"
                        : "Accuracy {:.1f} (95%: {:.1f} to {:.1f}), {} of {} questions"),
      total.f1(), interval.low, interval.high, total.matched, total.gold);
  if (!baseline.empty()) {
    const Difference lead = paired_test(system, baseline);
    report += fmt::format(
        fmt::runtime(
            json ? R"(,"difference":{:.2f},"difference_low":{:.2f},"difference_high":{:.2f},"p":{:.4f})"
                 : "\nAgainst the baseline {:+.1f} (95%: {:+.1f} to {:+.1f}), p = {:.3f}"),
        lead.f1, lead.interval.low, lead.interval.high, lead.p);
  }
  return report + (json ? "}\n" : "\n");
}

}  // namespace danwa
