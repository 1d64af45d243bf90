#pragma once

#include <map>
#include <string>
#include <string_view>
#include <vector>

namespace danwa {

/// The layout of a bundle's files. A change to a network raises Manifest::architecture_version instead.
inline constexpr int bundle_format = 1;

/// A pretrained transformer: BERT's kind or, if the manifest has the next two sizes, Llama's.
struct EncoderShape {
  int layers = 0;
  int width = 0;
  int heads = 0;
  int inner = 0;
  int vocabulary = 0;
  int positions = 0;
  double epsilon = 0;
};

inline constexpr const char* key_heads_size = "key_heads";
inline constexpr const char* rotary_base_size = "rotary_base";

/// The pretrained encoder that training started from.
struct BaseEncoder {
  std::string name;
  std::string revision;
  std::string sha256;
};

/// A corpus that a model was trained on, and whose conventions it follows.
struct Treebank {
  std::string name;
  std::string language;                  ///< As in "en"; empty if it is not known.
  std::vector<std::string> labels = {};  ///< Those of the model's that it uses; none means all.
};

struct Manifest {
  int format = bundle_format;
  std::string name;
  std::string architecture;
  int architecture_version = 1;
  EncoderShape encoder;
  std::map<std::string, int> sizes;  ///< The architecture's own.
  std::vector<std::string> labels;
  std::vector<Treebank> treebanks;
  std::map<std::string, double> calibration;
  std::string corpus;
  std::string licence;
  std::map<std::string, double> scores;
  BaseEncoder base;
  int adapter_rank = 0;                          ///< 0 for a whole model; see nn/adapter.h.
  std::map<std::string, std::string> checksums;  ///< By file; see bundle.h.
};

/// Throws ModelError, with `name` as the place.
Manifest read_manifest(std::string_view json, const std::string& name);
std::string write_manifest(const Manifest& manifest);

/// The shape in a Hugging Face config.json, and the row of its position table that the first token takes.
struct EncoderConfig {
  EncoderShape shape;
  int first_position = 0;
  std::map<std::string, int> sizes = {};  ///< Only a Llama has any.
};
EncoderConfig read_encoder_config(std::string_view json, const std::string& name);

/// The files that a model.safetensors.index.json names, sorted. Throws ModelError.
std::vector<std::string> read_shard_names(std::string_view json, const std::string& name);

}  // namespace danwa
