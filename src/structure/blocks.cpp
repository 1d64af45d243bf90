#include "structure/blocks.h"

#include <algorithm>

#include "structure/split_decoders.h"

namespace danwa {

std::vector<int> section_depths(const Document& document) {
  std::vector<int> depths(document.edus.size() + 1);
  std::vector<int> open_levels;
  auto paragraph = document.paragraphs.begin();
  for (std::size_t edu = 0; edu < document.edus.size(); ++edu) {
    const std::size_t start = document.edus[edu].start;
    while (paragraph != document.paragraphs.end() && paragraph->span.end <= start) ++paragraph;
    const bool opens = paragraph != document.paragraphs.end() && paragraph->kind == BlockKind::heading &&
                       paragraph->span.start < document.edus[edu].end &&
                       (edu == 0 || document.edus[edu - 1].end <= paragraph->span.start);
    while (opens && !open_levels.empty() && open_levels.back() >= paragraph->level) open_levels.pop_back();
    depths[edu] = static_cast<int>(open_levels.size());
    if (opens) open_levels.push_back(paragraph->level);
  }
  return depths;
}

std::vector<int> block_bounds(std::span<const int> depths, int limit, const CutChooser& choose,
                              Threads& threads) {
  const int reach = limit / 5;
  std::vector<int> bounds = {0, static_cast<int>(depths.size()) - 1};
  while (true) {
    std::vector<std::pair<int, int>> too_long;
    for (std::size_t i = 1; i < bounds.size(); ++i) {
      if (bounds[i] - bounds[i - 1] > limit) too_long.emplace_back(bounds[i - 1], bounds[i]);
    }
    if (too_long.empty()) return bounds;
    const std::size_t known = bounds.size();
    bounds.resize(known + too_long.size());
    threads.for_each(too_long.size(), [&](std::size_t i) {
      const auto [start, end] = too_long[i];
      const auto distance = [middle = start + (end - start) / 2](int cut) { return std::abs(cut - middle); };
      std::vector<int> cuts = legal_cuts(depths, start, end);
      const int nearest = std::ranges::min(cuts, {}, distance);
      std::erase_if(cuts, [&](int cut) { return distance(cut) > reach; });
      bounds[known + i] = cuts.size() < 2 ? nearest : choose(cuts);
    });
    std::ranges::inplace_merge(bounds, bounds.begin() + known);
  }
}

}  // namespace danwa
