#pragma once

#include <array>
#include <vector>

#include "bundle/manifest.h"
#include "metrics/calibration.h"
#include "tasks/rst/labels.h"

namespace danwa::rst {

inline constexpr const char* architecture = "rst-split";

struct Sizes {
  int window = 256;  ///< Tokens that the encoder sees at once, its two special ones included.
  int margin = 16;
  int edu = 512;
  int hidden = 256;
  int product = 64;
};

/// Their names in manifests and recipes.
inline constexpr std::array<std::pair<const char*, int Sizes::*>, 5> size_fields = {
    {{"window", &Sizes::window},
     {"margin", &Sizes::margin},
     {"edu", &Sizes::edu},
     {"hidden", &Sizes::hidden},
     {"product", &Sizes::product}}};

/// What a manifest says of the joint segmenter and parser.
struct Settings {
  EncoderShape encoder;
  Sizes sizes;
  std::vector<Label> labels;
  std::vector<Treebank> treebanks = {};
  Calibration span_calibration = {};
  Calibration label_calibration = {};

  /// Throws ModelError, with `place` as the place, for another architecture or sizes that cannot work.
  static Settings from(const Manifest& manifest, const std::string& place);
  void describe(Manifest& manifest) const;

  /// The indices of the labels that a treebank uses.
  std::vector<int> labels_of(int treebank) const;
};

/// Enters the line for "span" or "label" into a manifest's calibration.
void describe_calibration(const std::string& kind, const Calibration& line,
                          std::map<std::string, double>& entries);

}  // namespace danwa::rst
