#pragma once

#include <optional>

#include "nn/encoder.h"
#include "tasks/reading/graph_encoder.h"

namespace danwa::reading {

inline constexpr const char* parts_name = "reader.parts";
/// The rows of that table: the passage's, then the question's and the option's by how much of the passage
/// they repeat.
inline constexpr int part_rows = 9;
inline constexpr float part_factor = 0.2F;

/// A passage with the branches that one reading of it serves.
struct View {
  const Passage* passage = nullptr;
  std::span<const Branch> branches;
};

/// Graph_RC (Kosaka et al., section 3.2), for answering and training alike.
class Network {
 public:
  Network(Settings given, const SpecialTokens& special, nn::Weights& weights);

  /// Shares the branches out among as few readings as the encoding allows.
  std::vector<View> views(const Passage& passage, std::span<const Branch> branches) const;

  /// The encoder's states for one window of a view, pooled.
  struct Reading {
    nn::Tensor tokens;  ///< Those that the window owns; only if there is a graph.
    nn::Tensor branches;
  };
  struct ViewWindow {
    const View* view = nullptr;
    int window = 0;
  };
  static std::vector<ViewWindow> windows_of(std::span<const View> views);
  /// Rows in the order of the windows.
  Reading read(std::span<const ViewWindow> windows) const;

  /// A column with the score of each branch. `reading` is of windows_of(views).
  nn::Tensor scores(std::span<const View> views, const Reading& reading) const;

  const Settings settings;

 private:
  struct GraphHead {
    GraphEncoder encoder;
    nn::Linear query;
    nn::Linear memory;
    nn::Linear hidden;
    std::optional<nn::Linear> gate;
  };

  nn::Tensor over_windows(std::span<const View> views, const nn::Tensor& branches) const;
  nn::Tensor pooled_graph(std::span<const View> views, const nn::Tensor& tokens,
                          const nn::Tensor& branches) const;

  const nn::Backend& backend_;
  SpecialTokens special_;
  nn::Encoder encoder_;
  nn::Tensor parts_;
  nn::LayerNorm norm_;
  nn::Linear window_scorer_;
  nn::Linear hidden_;
  nn::Linear output_;
  std::optional<GraphHead> graph_;
};

}  // namespace danwa::reading
