#pragma once

#include <string>
#include <string_view>
#include <vector>

namespace danwa::server {

/// Keeps out the pages of other sites, which a browser lets post to any address and, by rebinding their own
/// name to it, read from it.
class Guard {
 public:
  /// `names` are the host names that the server answers to, beside localhost and IP addresses.
  explicit Guard(const std::vector<std::string>& names);

  /// Takes the two headers, empty if absent. Throws HttpError.
  void check(std::string_view host, std::string_view origin) const;

 private:
  bool is_named(const std::string& name) const;

  std::vector<std::string> names_;
};

}  // namespace danwa::server
