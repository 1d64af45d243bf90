#include "bundle/safetensors.h"

#include <fmt/core.h>

#include <algorithm>
#include <bit>
#include <cmath>
#include <cstring>
#include <nlohmann/json.hpp>

#include "base/files.h"
#include "danwa/error.h"

namespace danwa {
namespace {

static_assert(std::endian::native == std::endian::little);

constexpr std::size_t length_bytes = 8;

template <class Value>
Array own(const char* type, std::vector<Value> values, std::vector<std::int64_t> shape) {
  const auto owner = std::make_shared<const std::vector<Value>>(std::move(values));
  const std::string_view bytes(reinterpret_cast<const char*>(owner->data()), owner->size() * sizeof(Value));
  return {type, std::move(shape), bytes, owner};
}

template <class Stored, class Convert>
std::vector<float> convert(std::string_view bytes, Convert to_float) {
  std::vector<float> values(bytes.size() / sizeof(Stored));
  for (std::size_t i = 0; i < values.size(); ++i) {
    Stored stored;
    std::memcpy(&stored, bytes.data() + i * sizeof stored, sizeof stored);
    values[i] = to_float(stored);
  }
  return values;
}

float from_half(std::uint32_t half) {
  const std::uint32_t sign = (half & 0x8000) << 16;
  const std::uint32_t rest = (half & 0x7FFF) << 13;
  if ((half & 0x7C00) == 0x7C00) return std::bit_cast<float>(sign | rest | 0x7F800000);
  return std::bit_cast<float>(sign | rest) * 0x1p112F;  // Moves the exponent's bias from 15 to 127.
}

/// Whether the array has as many bytes as its shape needs. A type's name ends with its bits, as "BF16" does.
bool fills_its_shape(const Array& array) {
  const std::size_t digits = array.type.find_first_of("123456789");
  double bits = digits == std::string::npos ? 8 : std::strtod(array.type.c_str() + digits, nullptr);
  for (const std::int64_t size : array.shape) {
    if (size < 0 || size > INT32_MAX) return false;
    bits *= static_cast<double>(size);
  }
  return bits == 8.0 * static_cast<double>(array.bytes.size());
}

}  // namespace

Array Array::of(std::vector<float> values, std::vector<std::int64_t> shape) {
  return own("F32", std::move(values), std::move(shape));
}

Array Array::of(std::vector<std::int8_t> values, std::vector<std::int64_t> shape) {
  return own("I8", std::move(values), std::move(shape));
}

std::vector<float> Array::floats() const {
  if (type == "F32") return convert<float>(bytes, std::identity());
  if (type == "I8") return convert<std::int8_t>(bytes, std::identity());
  if (type == "F16") return convert<std::uint16_t>(bytes, from_half);
  if (type == "BF16") {
    return convert<std::uint16_t>(bytes, [](std::uint32_t high) { return std::bit_cast<float>(high << 16); });
  }
  throw ModelError(fmt::format("weights of type {} are not supported; save them as F32, F16 or BF16", type));
}

Safetensors read_safetensors(std::string_view bytes, const std::shared_ptr<const void>& owner,
                             const std::string& name) {
  const auto damaged = [&](std::string_view fault) {
    return ModelError(fmt::format("{}: damaged weights ({}); fetch or train the model again", name, fault));
  };
  std::uint64_t length = 0;
  if (bytes.size() < length_bytes) throw damaged("cut off");
  std::memcpy(&length, bytes.data(), length_bytes);
  if (length > bytes.size() - length_bytes) throw damaged("cut off, or not a safetensors file");
  const std::string_view data = bytes.substr(length_bytes + length);
  Safetensors content;
  try {
    const auto header = nlohmann::json::parse(bytes.substr(length_bytes, length));
    for (const auto& [key, entry] : header.get_ref<const nlohmann::json::object_t&>()) {
      if (key == "__metadata__") {
        if (!entry.is_null()) entry.get_to(content.metadata);
        continue;
      }
      const auto [start, end] = entry.at("data_offsets").get<std::pair<std::size_t, std::size_t>>();
      if (start > end || end > data.size()) throw damaged(key + " is cut off");
      const Array array{entry.at("dtype"), entry.at("shape"), data.substr(start, end - start), owner};
      if (!fills_its_shape(array)) throw damaged(key + " does not fit its shape");
      content.arrays.emplace(key, array);
    }
  } catch (const nlohmann::json::exception&) {
    throw damaged("its header is not valid");
  }
  return content;
}

Safetensors read_safetensors(const std::filesystem::path& file) {
  const auto mapped = std::make_shared<const MappedFile>(file);
  return read_safetensors(mapped->bytes(), mapped, file.string());
}

std::string write_safetensors(const Safetensors& content) {
  auto header = nlohmann::json::object();
  if (!content.metadata.empty()) header["__metadata__"] = content.metadata;
  // Bytes come last, as in the format's own writer, so that floats stay aligned.
  std::vector<std::pair<std::string, Array>> arrays(content.arrays.begin(), content.arrays.end());
  std::stable_partition(arrays.begin(), arrays.end(),
                        [](const auto& named) { return named.second.type != "I8"; });
  std::size_t size = 0;
  for (const auto& [name, array] : arrays) {
    header[name] = {
        {"dtype", array.type}, {"shape", array.shape}, {"data_offsets", {size, size + array.bytes.size()}}};
    size += array.bytes.size();
  }
  std::string text = header.dump();
  text.append(-text.size() % length_bytes, ' ');
  const std::uint64_t length = text.size();
  std::string file(reinterpret_cast<const char*>(&length), length_bytes);
  file.reserve(length_bytes + length + size);
  file += text;
  for (const auto& [name, array] : arrays) file += array.bytes;
  return file;
}

}  // namespace danwa
