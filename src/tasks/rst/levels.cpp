#include "tasks/rst/levels.h"

#include <algorithm>

#include "doc/sentence_end.h"

namespace danwa::rst {

std::vector<bool> edus_that_start_sentences(const Document& document) {
  std::vector<bool> starts = {true};
  for (std::size_t edu = 1; edu < document.edus.size(); ++edu) {
    const Span before = document.edus[edu - 1];
    if (!document.sentences.empty()) {
      const auto next = std::ranges::lower_bound(document.sentences, before.end, {}, &Span::start);
      starts.push_back(next != document.sentences.end() && next->start <= document.edus[edu].start);
      continue;
    }
    starts.push_back(ends_sentence(document.slice(before)));
  }
  return starts;
}

std::vector<Level> levels_of(const Document& document) {
  const std::vector<bool> sentences = edus_that_start_sentences(document);
  std::vector<Level> levels = {Level::edge};
  for (std::size_t edu = 1; edu < document.edus.size(); ++edu) {
    const auto next =
        std::ranges::lower_bound(document.paragraphs, document.edus[edu - 1].end, {},
                                 [](const Paragraph& paragraph) { return paragraph.span.start; });
    const bool opens = next != document.paragraphs.end() && next->span.start <= document.edus[edu].start;
    levels.push_back(opens ? Level::paragraph : sentences[edu] ? Level::sentence : Level::edu);
  }
  levels.push_back(Level::edge);
  return levels;
}

std::vector<int> with_hierarchy(std::vector<int> depths, const std::vector<Level>& levels, int hierarchy) {
  for (std::size_t i = 0; i < depths.size(); ++i) {
    depths[i] = depths[i] * hierarchy + std::max(0, hierarchy - 1 - static_cast<int>(levels[i]));
  }
  return depths;
}

Organisation::Organisation(std::vector<Level> levels) : levels_(std::move(levels)) {
  for (int unit = 0; unit < std::ssize(before_); ++unit) {
    before_[unit] = {0};
    for (const Level level : levels_)
      before_[unit].push_back(before_[unit].back() + (level >= static_cast<Level>(unit) ? 1 : 0));
  }
}

std::array<int, Organisation::feature_count> Organisation::features(Split state) const {
  const auto level = [&](int boundary) {
    return boundary < std::ssize(levels_) ? static_cast<int>(levels_[boundary]) : level_count;
  };
  std::array<int, feature_count> values = {level(state.start), level(state.cut), level(state.end),
                                           level(state.end + 1)};
  for (std::size_t unit = 0; unit < before_.size(); ++unit) {
    values[4 + unit] = length_bucket(before_[unit][state.cut] - before_[unit][state.start + 1]);
    values[7 + unit] = length_bucket(before_[unit][state.end] - before_[unit][state.cut + 1]);
  }
  return values;
}

}  // namespace danwa::rst
