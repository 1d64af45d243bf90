#pragma once

#include <cstdint>
#include <functional>
#include <map>
#include <string>
#include <string_view>

namespace danwa {

struct HubRequest {
  std::string url;
  std::string token = {};     ///< Sent to the host and port of `url` only.
  long timeout_seconds = 60;  ///< Of silence.
};

struct HubReply {
  long status = 0;                                  ///< 0 if no reply came.
  std::map<std::string, std::string> headers = {};  ///< By lower-case name.
  std::string failure = {};                         ///< Empty if the whole reply came and is no error.
  bool range_refused = false;

  std::string header(const std::string& name) const;
};

/// Follows redirects within the host only, as those to a file's store carry its name and size.
HubReply http_head(HubRequest request);

/// Hands the body from byte `from` on to `receive`, whose exceptions pass through.
HubReply http_get(const HubRequest& request, std::uint64_t from,
                  const std::function<void(std::string_view)>& receive);

/// Sends JSON, and follows no redirect. The time-out is for the whole exchange. An error's body is handed on
/// too, and is no `failure`.
HubReply http_post(const HubRequest& request, const std::string& json,
                   const std::function<void(std::string_view)>& receive);

/// The variable's value; `absent` if it is unset or empty.
std::string environment(const char* name, const std::string& absent = {});

}  // namespace danwa
