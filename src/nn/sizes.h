#pragma once

#include <fmt/core.h>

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

/// A network's sizes, among them `window` and `margin`, from its manifest. `fields` pairs names with members.
/// Throws ModelError for sizes that cannot work.
template <class Sizes, class Fields>
Sizes sizes_in(const Manifest& manifest, const Fields& fields, const std::string& place) {
  Sizes sizes;
  for (const auto& [name, field] : fields) {
    sizes.*field = manifest.sizes.contains(name) ? manifest.sizes.at(name) : 0;
    require_rule(sizes.*field > 0 && sizes.*field <= 1 << 16, place,
                 fmt::format("the size \"{}\" must be from 1 to 65536", name));
  }
  require_rule(sizes.window <= manifest.encoder.positions, place,
               "the window must fit the encoder's positions");
  require_rule(sizes.window >= 4 * sizes.margin + 4, place, "the window must be more than four margins long");
  return sizes;
}

}  // namespace danwa::nn
