#include "nn/weights.h"

#include <fmt/core.h>

#include "danwa/error.h"

namespace danwa::nn {

Stored find_stored(const Arrays& arrays, const Parameter& parameter, const std::string& place) {
  const auto find = [&](const std::string& name, int rows, int columns) -> const Array& {
    const auto found = arrays.find(name);
    if (rows < 1 || columns < 1 || found == arrays.end() ||
        found->second.shape != std::vector<std::int64_t>{rows, columns}) {
      throw ModelError(fmt::format("{}: damaged model (no {} of {} x {}); fetch or train the model again",
                                   place, name, rows, columns));
    }
    return found->second;
  };
  Stored stored{parameter.rows, parameter.columns, find(parameter.name, parameter.rows, parameter.columns)};
  if (stored.values.type == "I8") stored.scales = find(parameter.name + ".scales", 1, stored.rows).floats();
  return stored;
}

}  // namespace danwa::nn
