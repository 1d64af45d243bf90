#pragma once

#include <array>
#include <string>
#include <vector>

#include "bundle/manifest.h"
#include "danwa/graph.h"

namespace danwa::reading {

struct Sizes {
  int window = 384;  ///< Tokens of the passage that the encoder sees at once, its two special ones included.
  int margin = 32;
  int hidden = 256;
  int node = 128;
  int word_layers = 6;
  int edu_layers = 4;
  int bases = 4;  ///< Or GAT's heads.
};

/// Their names in manifests and recipes.
inline constexpr std::array<std::pair<const char*, int Sizes::*>, 7> size_fields = {
    {{"window", &Sizes::window},
     {"margin", &Sizes::margin},
     {"hidden", &Sizes::hidden},
     {"node", &Sizes::node},
     {"word_layers", &Sizes::word_layers},
     {"edu_layers", &Sizes::edu_layers},
     {"bases", &Sizes::bases}}};

enum class Encoding {
  packed,   ///< All options read the passage, which reads only itself and so is encoded once.
  separate  ///< The paper's: a sequence for each option.
};
enum class GraphLayer { rgcn, gat, none };
enum class Fusion { joined, gated };

// In the order of the enumerations.
inline const std::vector<std::string> encoding_names = {"packed", "separate"};
inline const std::vector<std::string> graph_layer_names = {"rgcn", "gat", "none"};
inline const std::vector<std::string> fusion_names = {"joined", "gated"};

/// What a manifest says of a reader.
struct Settings {
  EncoderShape encoder;
  Sizes sizes;
  Encoding encoding = Encoding::packed;
  GraphLayer layer = GraphLayer::rgcn;
  Fusion fusion = Fusion::joined;
  GraphOptions graph = {};
  std::vector<std::string> edge_types = {};

  /// Throws ModelError, with `place` as the place, for another architecture or settings that cannot work.
  static Settings from(const Manifest& manifest, const std::string& place);
  void describe(Manifest& manifest) const;

  bool has_graph() const { return layer != GraphLayer::none; }
};

}  // namespace danwa::reading
