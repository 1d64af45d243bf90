#include "metrics/statistics.h"

#include <algorithm>
#include <cmath>
#include <random>
#include <vector>

namespace danwa {
namespace {

/// 10,000, but as few as 1,000 for a large corpus, whose intervals are narrow anyway.
std::size_t rounds_for(std::size_t documents) {
  return std::clamp<std::size_t>(1'000'000 / std::max<std::size_t>(documents, 1), 1'000, 10'000);
}

/// The central 95% of `statistic(sample)`, where a sample lists documents drawn with replacement.
template <class Statistic>
Interval resample(std::size_t documents, Statistic statistic) {
  std::mt19937_64 random(1);
  std::vector<std::uint32_t> sample(documents);
  std::vector<double> values(rounds_for(documents));
  for (double& value : values) {
    // Not uniform_int_distribution, whose draws differ between standard libraries.
    for (std::uint32_t& document : sample) document = (random() >> 32) * documents >> 32;
    value = statistic(sample);
  }
  std::ranges::sort(values);
  const std::size_t tail = values.size() / 40;
  return {values[tail], values[values.size() - 1 - tail]};
}

double sample_f1(std::span<const Counts> documents, const std::vector<std::uint32_t>& sample) {
  Counts total;
  for (const std::uint32_t document : sample) total += documents[document];
  return total.f1();
}

}  // namespace

Counts total_of(std::span<const Counts> documents) {
  Counts total;
  for (const Counts& counts : documents) total += counts;
  return total;
}

double macro_f1(std::span<const Counts> documents) {
  double sum = 0;
  double counted = 0;
  for (const Counts& counts : documents) {
    if (counts.empty()) continue;
    sum += counts.f1();
    ++counted;
  }
  return counted == 0 ? Counts().f1() : sum / counted;
}

Interval bootstrap_interval(std::span<const Counts> documents) {
  return resample(documents.size(), [&](const auto& sample) { return sample_f1(documents, sample); });
}

Difference paired_test(std::span<const Counts> system, std::span<const Counts> baseline) {
  const double observed = total_of(system).f1() - total_of(baseline).f1();
  const std::size_t rounds = rounds_for(system.size());
  std::mt19937_64 random(1);
  double as_large = 0;
  for (std::size_t round = 0; round < rounds; ++round) {
    Counts sides[2];
    for (std::size_t document = 0; document < system.size(); ++document) {
      const std::size_t side = random() >> 63;
      sides[side] += system[document];
      sides[1 - side] += baseline[document];
    }
    if (std::abs(sides[0].f1() - sides[1].f1()) >= std::abs(observed) - 1e-9) ++as_large;
  }
  const auto difference = [&](const auto& sample) {
    return sample_f1(system, sample) - sample_f1(baseline, sample);
  };
  return {observed, resample(system.size(), difference), (as_large + 1) / static_cast<double>(rounds + 1)};
}

double kappa(const Confusion& confusion) {
  std::map<std::string, std::pair<double, double>> margins;
  double all = 0;
  double agreed = 0;
  for (const auto& [labels, times] : confusion) {
    const auto count = static_cast<double>(times);
    margins[labels.first].first += count;
    margins[labels.second].second += count;
    all += count;
    if (labels.first == labels.second) agreed += count;
  }
  if (agreed == all) return 1;
  double by_chance = 0;
  for (const auto& [label, margin] : margins) by_chance += margin.first * margin.second / all;
  return (agreed - by_chance) / (all - by_chance);
}

}  // namespace danwa
