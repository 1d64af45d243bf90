#include "tasks/reading/network.h"

#include <algorithm>

namespace danwa::reading {
namespace {

constexpr float reader_dropout = 0.1F;
constexpr std::size_t packed_tokens =
    1024;  // Of branches in one view: their attention grows with its square.
constexpr int longest_repeat = 3;

/// For each token of a branch, how many tokens up to it also stand in a row in the window (Chen et al. 2017
/// have the same for single words).
std::vector<int> repeats_of(std::span<const int> branch, std::span<const int> window) {
  std::vector<int> longest(branch.size());
  for (int i = 0; i < std::ssize(branch); ++i) {
    for (int at = 0; at < std::ssize(window); ++at) {
      int run = 0;
      while (run < longest_repeat && run <= std::min(i, at) && branch[i - run] == window[at - run]) ++run;
      longest[i] = std::max(longest[i], run);
    }
  }
  return longest;
}

/// Rows to be averaged, in groups.
struct Means {
  std::vector<int> rows;
  std::vector<int> bounds = {0};

  void add(nn::Range range) {
    for (int row = range.start; row < range.end; ++row) rows.push_back(row);
    bounds.push_back(static_cast<int>(rows.size()));
  }
  nn::Tensor of(const nn::Backend& ops, const nn::Tensor& x) const {
    return ops.segment_mean(ops.gather(x, rows), bounds);
  }
};

}  // namespace

Network::Network(Settings given, const SpecialTokens& special, nn::Weights& weights)
    : settings(std::move(given)),
      backend_(weights.backend()),
      special_(special),
      encoder_(settings.encoder, weights),
      parts_(nn::embedding(weights, parts_name, part_rows, settings.encoder.width, 0)),
      norm_(weights, "reader.norm", settings.encoder.width),
      window_scorer_(weights, "reader.window", settings.encoder.width, 1),
      hidden_(weights, "reader.hidden", settings.encoder.width, settings.sizes.hidden),
      output_(weights, "reader.output", settings.sizes.hidden, 1) {
  if (!settings.has_graph()) return;
  const Sizes& sizes = settings.sizes;
  graph_ = {{settings, weights},
            {weights, "graph.query", settings.encoder.width, sizes.node},
            {weights, "graph.memory", sizes.node, 2 * sizes.node},
            {weights, "graph.hidden", sizes.node, sizes.hidden, false},
            std::nullopt};
  if (settings.fusion == Fusion::gated)
    graph_->gate.emplace(weights, "graph.gate", 2 * sizes.hidden, sizes.hidden);
}

std::vector<View> Network::views(const Passage& passage, std::span<const Branch> branches) const {
  std::vector<View> all;
  std::size_t tokens = 0;
  for (const Branch& branch : branches) {
    if (all.empty() || settings.encoding == Encoding::separate || tokens > packed_tokens) {
      all.push_back({&passage, {&branch, 0}});
      tokens = 0;
    }
    all.back().branches = {all.back().branches.data(), &branch + 1};
    tokens += branch.ids.size() + 1;
  }
  return all;
}

std::vector<Network::ViewWindow> Network::windows_of(std::span<const View> views) {
  std::vector<ViewWindow> all;
  for (const View& view : views) {
    for (int window = 0; window < std::ssize(view.passage->windows); ++window) all.push_back({&view, window});
  }
  return all;
}

Network::Reading Network::read(std::span<const ViewWindow> windows) const {
  const bool packed = settings.encoding == Encoding::packed;
  nn::Sequences input;
  nn::Gather parts{parts_, {}, part_factor};
  std::vector<int> owned;
  Means branches;
  for (const auto& [view, number] : windows) {
    const nn::Window& window = view->passage->windows[number];
    const auto text = std::span(view->passage->ids).subspan(window.start, window.size);
    std::vector<int> ids = {special_.begin};
    ids.insert(ids.end(), text.begin(), text.end());
    ids.push_back(special_.end);
    const nn::Range passage = input.add(ids);
    parts.rows.resize(passage.end);
    for (int token = window.own_start; token < window.own_end; ++token)
      owned.push_back(passage.start + 1 + token - window.start);
    for (const Branch& branch : view->branches) {
      ids = branch.ids;
      ids.push_back(special_.end);
      // Every branch has the same positions, so none comes first.
      const nn::Range rows = input.add(ids, passage.size());
      const std::vector<int> repeats = packed ? repeats_of(ids, text) : std::vector<int>(ids.size());
      for (int i = 0; i < rows.size(); ++i) {
        parts.rows.push_back(1 + repeats[i] + (packed && i >= branch.option_start ? longest_repeat + 1 : 0));
      }
      // A packed passage's [CLS] cannot see the option, whose own tokens stand for it instead.
      branches.add(packed ? nn::Range{rows.start + branch.option_start, rows.end}
                          : nn::Range{passage.start, passage.start + 1});
      if (!packed)
        std::fill(input.seen_by.begin() + rows.start, input.seen_by.end(),
                  nn::Range{passage.start, rows.end});
    }
    input.show_to_later(passage);
  }
  // The tail of a long branch shares the last position, so that no token is cut off.
  for (int& position : input.positions) position = std::min(position, settings.encoder.positions - 1);
  const nn::Tensor states = backend_.dropout(norm_(encoder_(input, {std::move(parts)})), reader_dropout);
  return {graph_ ? backend_.gather(states, std::move(owned)) : nn::Tensor(), branches.of(backend_, states)};
}

nn::Tensor Network::over_windows(std::span<const View> views, const nn::Tensor& branches) const {
  std::vector<int> rows;
  std::vector<int> bounds = {0};
  for (const View& view : views) {
    const int first = static_cast<int>(rows.size());
    const int count = static_cast<int>(view.branches.size());
    for (int branch = 0; branch < count; ++branch) {
      for (int window = 0; window < std::ssize(view.passage->windows); ++window)
        rows.push_back(first + window * count + branch);
      bounds.push_back(static_cast<int>(rows.size()));
    }
  }
  const nn::Tensor x = backend_.gather(branches, std::move(rows));
  return backend_.segment_sum(backend_.multiply(x, backend_.segment_softmax(window_scorer_(x), bounds)),
                              bounds);
}

nn::Tensor Network::pooled_graph(std::span<const View> views, const nn::Tensor& tokens,
                                 const nn::Tensor& branches) const {
  std::vector<const Passage*> passages;
  Means words;
  std::vector<nn::Range> seen_by;
  int token = 0;
  int branch = 0;
  for (const View& view : views) {
    passages.push_back(view.passage);
    for (const nn::Range word : view.passage->words) words.add({token + word.start, token + word.end});
    const nn::Range own{branch, branch + static_cast<int>(view.branches.size())};
    seen_by.insert(seen_by.end(), view.passage->summary.size(), own);
    token += static_cast<int>(view.passage->ids.size());
    branch = own.end;
  }
  const nn::Tensor nodes = graph_->encoder(passages, words.of(backend_, tokens));
  // Global attention pooling (Li et al. 2016) is attention with one learnt query. Packed nodes have not seen
  // the option, so there the option asks.
  const nn::Tensor asking =
      settings.encoding == Encoding::packed
          ? branches
          : backend_.constant(std::vector<float>(std::size_t{1} * branches.rows * branches.columns),
                              branches.columns);
  return backend_.attention(graph_->query(asking), graph_->memory(nodes), {1, settings.sizes.node}, seen_by);
}

nn::Tensor Network::scores(std::span<const View> views, const Reading& reading) const {
  const nn::Backend& ops = backend_;
  const nn::Tensor branches = over_windows(views, reading.branches);
  nn::Tensor hidden = hidden_(branches);
  if (graph_) {
    // A layer on two joined vectors is the sum of a layer on each.
    nn::Tensor term = graph_->hidden(pooled_graph(views, reading.tokens, branches));
    if (graph_->gate) {
      term =
          ops.multiply(ops.add(term, hidden, -1),
                       (*graph_->gate)(ops.join_columns(std::array{hidden, term}), nn::Activation::sigmoid));
    }
    hidden = ops.add(hidden, term);
  }
  return output_(ops.dropout(ops.apply(nn::Function::relu, hidden), reader_dropout));
}

}  // namespace danwa::reading
