#pragma once

#include <cstdlib>
#include <string>

namespace danwa {

/// The variable's value; `absent` if it is unset or empty.
inline std::string environment(const char* name, const std::string& absent = {}) {
  const char* value = std::getenv(name);  // NOLINT(concurrency-mt-unsafe): danwa never sets a variable
  return value == nullptr || *value == '\0' ? absent : value;
}

}  // namespace danwa
