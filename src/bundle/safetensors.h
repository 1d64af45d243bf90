#pragma once

#include <cstdint>
#include <filesystem>
#include <map>
#include <memory>
#include <span>
#include <string>
#include <string_view>
#include <vector>

namespace danwa {

/// One tensor of a safetensors file, row-major and little-endian.
struct Array {
  std::string type;  ///< "F32", "F16", "BF16", "I8", ...
  std::vector<std::int64_t> shape;
  std::string_view bytes;
  std::shared_ptr<const void> owner;  ///< Keeps `bytes` alive.

  static Array of(std::vector<float> values, std::vector<std::int64_t> shape);
  static Array of(std::vector<std::int8_t> values, std::vector<std::int64_t> shape);

  /// As I8.
  static Array of_bytes(std::span<const std::byte> bytes) {
    const auto* first = reinterpret_cast<const std::int8_t*>(bytes.data());
    return of(std::vector(first, first + bytes.size()), {std::ssize(bytes)});
  }

  /// The values of an array of any of the four types above. Throws ModelError for another type.
  std::vector<float> floats() const;
};

using Arrays = std::map<std::string, Array>;

struct Safetensors {
  Arrays arrays;
  std::map<std::string, std::string> metadata = {};
};

/// The arrays point into `bytes`, which `owner` keeps alive. Throws ModelError, with `name` as the place.
Safetensors read_safetensors(std::string_view bytes, const std::shared_ptr<const void>& owner,
                             const std::string& name);
Safetensors read_safetensors(const std::filesystem::path& file);

std::string write_safetensors(const Safetensors& content);

}  // namespace danwa
