#include "server/guard.h"

#include <arpa/inet.h>

#include <algorithm>

#include "base/characters.h"
#include "formats/reading.h"
#include "server/reply.h"

namespace danwa::server {
namespace {

/// "Example.org:80" gives "example.org", and "[::1]:80" gives "::1".
std::string name_in(std::string_view authority) {
  const std::string name = case_folded(id_from_name(authority));
  return name.starts_with('[') ? name.substr(1, name.find(']') - 1) : name.substr(0, name.find(':'));
}

bool is_address(const std::string& name) {
  in6_addr address = {};
  return ::inet_pton(AF_INET, name.c_str(), &address) == 1 ||
         ::inet_pton(AF_INET6, name.c_str(), &address) == 1;
}

}  // namespace

Guard::Guard(const std::vector<std::string>& names) {
  for (const std::string& name : names) names_.push_back(name_in(name));
}

bool Guard::is_named(const std::string& name) const {
  return !name.empty() && std::ranges::count(names_, name) > 0;
}

void Guard::check(std::string_view host, std::string_view origin) const {
  if (const std::string name = name_in(host); name != "localhost" && !is_address(name) && !is_named(name)) {
    throw HttpError(
        403, "the server does not answer to this Host; use its address, or start it with --allow-host");
  }
  if (origin.empty()) return;
  const bool web = origin.starts_with("http://") || origin.starts_with("https://");
  if (!web || origin.substr(origin.find("//") + 2) != host) {
    throw HttpError(
        403,
        "pages of another Origin may not call this server; if a proxy is in between, have it pass Host on");
  }
}

}  // namespace danwa::server
