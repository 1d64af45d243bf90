#include "tasks/rst/settings.h"

#include <fmt/core.h>

#include <set>

#include "nn/sizes.h"

namespace danwa::rst {
namespace {

constexpr int architecture_version = 1;

Calibration calibration_of(const Manifest& manifest, const std::string& kind) {
  const auto entry = [&](const std::string& key, double otherwise) {
    return manifest.calibration.contains(key) ? manifest.calibration.at(key) : otherwise;
  };
  return {entry(kind + ".slope", 1), entry(kind + ".intercept", 0)};
}

}  // namespace

Settings Settings::from(const Manifest& manifest, const std::string& place) {
  nn::require_architecture(manifest, architecture, architecture_version, place);
  const auto require = [&](bool holds, std::string_view rule) { nn::require_rule(holds, place, rule); };
  Settings settings{manifest.encoder, nn::sizes_in<Sizes>(manifest, size_fields, place), {}};
  require(settings.sizes.edu % 32 == 0, "the size \"edu\" must be a multiple of 32");
  settings.labels = Labels::from(manifest, place).all;
  require(settings.labels.size() == manifest.labels.size(),
          "labels must be written as NS:, SN: or NN: and a relation");
  settings.treebanks = manifest.treebanks;
  const std::set<std::string> names(manifest.labels.begin(), manifest.labels.end());
  for (const Treebank& treebank : settings.treebanks) {
    for (const std::string& label : treebank.labels) {
      require(names.contains(label), "a treebank's labels must be among the model's");
    }
  }
  settings.span_calibration = calibration_of(manifest, "span");
  settings.label_calibration = calibration_of(manifest, "label");
  return settings;
}

void describe_calibration(const std::string& kind, const Calibration& line,
                          std::map<std::string, double>& entries) {
  entries[kind + ".slope"] = line.slope;
  entries[kind + ".intercept"] = line.intercept;
}

void Settings::describe(Manifest& manifest) const {
  nn::describe_network(manifest, architecture, architecture_version, sizes, size_fields);
  manifest.encoder = encoder;
  for (const Label& label : labels) manifest.labels.push_back(name_of(label));
  manifest.treebanks = treebanks;
}

std::vector<int> Settings::labels_of(int treebank) const {
  std::set<std::string> used;
  if (!treebanks.empty()) used.insert(treebanks[treebank].labels.begin(), treebanks[treebank].labels.end());
  std::vector<int> indices;
  for (int i = 0; i < std::ssize(labels); ++i) {
    if (used.empty() || used.contains(name_of(labels[i]))) indices.push_back(i);
  }
  return indices;
}

}  // namespace danwa::rst
