#include "tasks/rst/segmentation.h"

#include "structure/split_decoders.h"

namespace danwa::rst {
namespace {

// Pieces are held for this many windows at a time, then turned into the smaller EDU vectors.
constexpr std::size_t windows_per_wave = 512;

struct WindowResult {
  std::vector<int> first_tokens;  ///< Of the EDUs that start in the window.
  std::vector<Level> levels;
  std::vector<int> piece_starts;  ///< The same, and the window's first token.
  Pieces pieces;
  std::vector<BreakChance> chances;
};

WindowResult read_window(const Network& network, std::span<const Token> tokens, const nn::Window& window,
                         Detail detail, int treebank) {
  const Reading reading = network.segmenter(tokens, {&window, 1}, treebank);
  std::vector<float> scores = network.backend.values(reading.breaks);
  WindowResult result;
  std::vector<int> bounds;
  for (int t = window.own_start; t < window.own_end; ++t) {
    const int row = t - window.own_start;
    const auto classes = std::span(scores).subspan(row * break_classes, break_classes);
    softmax(classes);
    const Break rule = tokens[t].edu_break;
    const bool starts = rule == Break::forced || (rule == Break::allowed && classes[no_break] < 0.5F);
    if (detail == Detail::chances && rule != Break::forbidden) {
      result.chances.push_back({tokens[t].start, {classes[0], classes[1], classes[2]}});
    }
    if (starts) {
      result.first_tokens.push_back(t);
      result.levels.push_back(level_at(tokens[t], classes[sentence_break] > classes[edu_break]));
    }
    if (starts || row == 0) {
      result.piece_starts.push_back(t);
      bounds.push_back(row);
    }
  }
  bounds.push_back(reading.states.rows);
  if (detail >= Detail::vectors) result.pieces = network.edus.pool(reading.states, bounds);
  return result;
}

/// EDUs [first, end), whose pieces lie in windows [first_window, last_window].
struct FinishedEdus {
  std::size_t first = 0;
  std::size_t end = 0;
  std::size_t first_window = 0;
  std::size_t last_window = 0;
};

void make_vectors(const Network& network, std::span<const WindowResult> windows, const FinishedEdus& edus,
                  Segmentation& text) {
  std::vector<Pieces> parts;
  std::vector<int> piece_starts;
  for (std::size_t w = edus.first_window; w <= edus.last_window; ++w) {
    parts.push_back(windows[w].pieces);
    piece_starts.insert(piece_starts.end(), windows[w].piece_starts.begin(), windows[w].piece_starts.end());
  }
  const auto lengths = std::span(text.lengths).subspan(edus.first, edus.end - edus.first);
  const auto piece_at = [&](int token) {
    return static_cast<int>(std::ranges::lower_bound(piece_starts, token) - piece_starts.begin());
  };
  std::vector<int> bounds = {piece_at(text.first_tokens[edus.first])};
  for (std::size_t edu = edus.first; edu < edus.end; ++edu) {
    bounds.push_back(piece_at(text.first_tokens[edu] + text.lengths[edu]));
  }
  const std::vector<float> values = network.backend.values(network.edus.combine(parts, bounds, lengths));
  const std::size_t width = network.settings.sizes.edu;
  for (std::size_t i = 0; i < lengths.size(); ++i) {
    text.vectors[edus.first + i].assign(values.begin() + i * width, values.begin() + (i + 1) * width);
  }
}

}  // namespace

Segmentation segment(const Network& network, std::span<const Token> tokens, Detail detail, Threads& threads,
                     int treebank) {
  const int total = static_cast<int>(tokens.size());
  const Sizes& sizes = network.settings.sizes;
  const std::vector<nn::Window> windows = nn::windows_over(total, sizes.window - 2, sizes.margin);
  std::vector<WindowResult> results(windows.size());
  Segmentation text;
  std::size_t open_window = 0;  // Where the EDU began that no break has ended yet.
  for (std::size_t wave = 0; wave < windows.size(); wave += windows_per_wave) {
    const std::size_t wave_end = std::min(windows.size(), wave + windows_per_wave);
    threads.for_each(wave_end - wave, [&](std::size_t i) {
      results[wave + i] = read_window(network, tokens, windows[wave + i], detail, treebank);
    });

    const std::size_t first_held = open_window;
    std::vector<FinishedEdus> finished;
    for (std::size_t w = wave; w < wave_end; ++w) {
      const std::size_t first = text.lengths.size();
      for (const int token : results[w].first_tokens) {
        if (token > 0) text.lengths.push_back(token - text.first_tokens.back());
        text.first_tokens.push_back(token);
      }
      text.levels.insert(text.levels.end(), results[w].levels.begin(), results[w].levels.end());
      text.chances.insert(text.chances.end(), results[w].chances.begin(), results[w].chances.end());
      if (w + 1 == windows.size()) text.lengths.push_back(total - text.first_tokens.back());
      if (text.lengths.size() == first) continue;
      finished.push_back({first, text.lengths.size(), open_window, w});
      open_window = w;
    }
    if (detail >= Detail::vectors) {
      text.vectors.resize(text.lengths.size());
      threads.for_each(finished.size(),
                       [&](std::size_t i) { make_vectors(network, results, finished[i], text); });
    }
    for (std::size_t w = first_held; w < open_window; ++w) results[w] = {};
  }
  return text;
}

}  // namespace danwa::rst
