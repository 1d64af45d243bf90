#pragma once

#include <functional>
#include <vector>

#include "bundle/manifest.h"
#include "nn/layers.h"

namespace danwa::nn {

inline constexpr const char* words_name = "encoder.words";
inline constexpr const char* positions_name = "encoder.positions";
/// What a pretrained encoder adds to the second text of a pair.
inline constexpr const char* second_type_name = "encoder.second_type";

/// What a transformer reads in one call: a row for each token, special ones included.
struct Sequences {
  std::vector<int> ids = {};
  std::vector<int> positions = {};
  std::vector<Range> seen_by = {};  ///< See Backend::attention().

  /// Sequences of one length.
  static Sequences of(std::span<const int> ids, int length);

  int size() const { return static_cast<int>(ids.size()); }
  /// Adds tokens that see each other and count their positions from `first_position`.
  Range add(std::span<const int> more, int first_position = 0);
  /// The same for tokens that see only those before them.
  Range add_causal(std::span<const int> more, int first_position = 0);
  /// Lets all that was added after these tokens see them too.
  void show_to_later(Range tokens);
};

/// BERT or RoBERTa. Its weights are named "encoder.*"; those of layer N, "encoder.layer.N.*".
class Encoder {
 public:
  /// Throws ModelError for a shape that the op set cannot run.
  Encoder(const EncoderShape& shape, Weights& weights);

  /// The last layer's states. `additions` go into the embedding of each token. `observe` sees the input of
  /// each half of each layer.
  Tensor operator()(const Sequences& tokens, std::vector<Gather> additions = {},
                    const std::function<void(const Tensor&)>& observe = {}) const;

 private:
  struct Layer {
    Linear projections;
    Linear attended;
    LayerNorm attention_norm;
    Linear up;
    Linear down;
    LayerNorm norm;
  };

  const Backend* backend_;
  Heads heads_;
  Tensor words_;
  Tensor positions_;
  LayerNorm norm_;
  std::vector<Layer> layers_;
};

/// The first `config.shape.layers` layers of a Hugging Face checkpoint, under the names that Encoder asks
/// for. Queries, keys and values become one matrix, and token type 0 goes into the positions.
Arrays import_encoder(const Arrays& checkpoint, const EncoderConfig& config, const std::string& place);

}  // namespace danwa::nn
