#pragma once

#include <fmt/core.h>

#include <algorithm>
#include <string>
#include <string_view>

#include "bundle/manifest.h"
#include "danwa/error.h"

namespace danwa::nn {

/// Throws ModelError, with `place` as the place, for a manifest of another network.
inline void require_architecture(const Manifest& manifest, std::string_view name, int version,
                                 const std::string& place) {
  if (manifest.architecture == name && manifest.architecture_version == version) return;
  throw ModelError(
      fmt::format("{}: this danwa cannot parse with {} version {}, as this task takes {} version {}; "
                  "upgrade it or choose another model",
                  place, manifest.architecture, manifest.architecture_version, name, version));
}

/// Throws ModelError unless a rule about the manifest at `place` holds.
inline void require_rule(bool holds, const std::string& place, std::string_view rule) {
  if (!holds) throw ModelError(fmt::format("{}: {}; correct it, or fetch the model again", place, rule));
}

// A manifest has one list of labels. A network that has several kinds writes each as KIND:LABEL.

inline std::vector<std::string> labels_of_kind(const Manifest& manifest, const std::string& kind) {
  std::vector<std::string> labels;
  for (const std::string& label : manifest.labels) {
    if (label.starts_with(kind + ':')) labels.push_back(label.substr(kind.size() + 1));
  }
  return labels;
}

/// The same, but it throws ModelError if there is none.
inline std::vector<std::string> required_labels(const Manifest& manifest, const std::string& kind,
                                                const std::string& place) {
  std::vector<std::string> found = labels_of_kind(manifest, kind);
  require_rule(!found.empty(), place, fmt::format("there must be labels that start with {}:", kind));
  return found;
}

inline void add_labels(Manifest& manifest, std::string_view kind, const std::vector<std::string>& labels) {
  for (const std::string& label : labels) manifest.labels.push_back(fmt::format("{}:{}", kind, label));
}

/// The place in `choices` of the manifest's label of a kind. Throws ModelError if it is none of them.
inline int chosen_label(const Manifest& manifest, const std::string& kind,
                        const std::vector<std::string>& choices, const std::string& place) {
  const auto found = std::ranges::find(choices, required_labels(manifest, kind, place)[0]);
  require_rule(found != choices.end(), place, fmt::format("this danwa knows no such {}", kind));
  return static_cast<int>(found - choices.begin());
}

/// Makes a manifest say that it is of this network, and leaves it without labels.
template <class Sizes, class Fields>
void describe_network(Manifest& manifest, std::string_view name, int version, const Sizes& sizes,
                      const Fields& fields) {
  manifest.architecture = name;
  manifest.architecture_version = version;
  manifest.sizes.clear();
  for (const auto& [key, field] : fields) manifest.sizes[key] = sizes.*field;
  manifest.labels.clear();
}

/// A network's sizes from its manifest. `fields` pairs names with members.
/// Throws ModelError for sizes that cannot work.
template <class Sizes, class Fields>
Sizes sizes_in(const Manifest& manifest, const Fields& fields, const std::string& place) {
  Sizes sizes;
  for (const auto& [name, field] : fields) {
    sizes.*field = manifest.sizes.contains(name) ? manifest.sizes.at(name) : 0;
    require_rule(sizes.*field > 0 && sizes.*field <= 1 << 16, place,
                 fmt::format("the size \"{}\" must be from 1 to 65536", name));
  }
  if constexpr (requires { sizes.margin; }) {
    require_rule(sizes.window <= manifest.encoder.positions, place,
                 "the window must fit the encoder's positions");
    require_rule(sizes.window >= 4 * sizes.margin + 4, place,
                 "the window must be more than four margins long");
  }
  return sizes;
}

}  // namespace danwa::nn
