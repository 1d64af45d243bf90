#pragma once

#include "nn/encoder.h"

namespace danwa::nn {

/// The output layer's weights, which NF4 leaves alone.
inline constexpr const char* llama_output_name = "encoder.output.weight";

/// A decoder of Llama's architecture (Touvron et al. 2023). Its weights are named as Encoder's are, so that
/// adapters work alike.
class Llama {
 public:
  /// For each layer, the keys and values of the tokens read so far.
  using Memory = std::vector<Tensor>;

  /// `sizes` has those of read_encoder_config(). Throws ModelError for a shape that the op set cannot run.
  Llama(const EncoderShape& shape, const std::map<std::string, int>& sizes, Weights& weights);

  /// The last states of the tokens, all of which also see what is in `memory`. They are added to it.
  Tensor operator()(const Sequences& tokens, Memory& memory) const;
  /// For each state, a score for each entry of the vocabulary.
  Tensor logits(const Tensor& states) const { return output_(norm_(states)); }

 private:
  struct Layer {
    LayerNorm attention_norm;
    Linear queries;
    Linear keys;
    Linear values;
    Linear attended;
    LayerNorm norm;
    Linear gate;
    Linear up;
    Linear down;
  };

  const Backend* backend_;
  Heads heads_;
  double rotary_base_;
  Tensor words_;
  std::vector<Layer> layers_;
  LayerNorm norm_;
  Linear output_;
};

/// The first `shape.layers` layers of a Hugging Face checkpoint, under the names that Llama asks for. Nothing
/// is copied.
Arrays import_llama(const Arrays& checkpoint, const EncoderShape& shape, const std::string& place);

}  // namespace danwa::nn
