#pragma once

#include <cstdint>
#include <functional>
#include <map>
#include <string>
#include <string_view>

namespace danwa {

struct HttpRequest {
  std::string url;
  std::string token = {};     ///< Sent to the host and port of `url` only.
  long timeout_seconds = 60;  ///< Of silence.
};

struct HttpReply {
  long status = 0;                                  ///< 0 if no reply came.
  std::map<std::string, std::string> headers = {};  ///< By lower-case name.
  std::string failure = {};                         ///< Empty if the whole reply came and is no error.
  bool range_refused = false;

  std::string header(const std::string& name) const;
};

/// Follows redirects within the host only, as those to a file's store carry its name and size.
HttpReply http_head(HttpRequest request);

/// Hands the body from byte `from` on to `receive`, whose exceptions pass through.
HttpReply http_get(const HttpRequest& request, std::uint64_t from,
                   const std::function<void(std::string_view)>& receive);

/// Sends JSON, and follows no redirect. The time-out is for the whole exchange. An error's body is handed on
/// too, and is no `failure`.
HttpReply http_post(const HttpRequest& request, const std::string& json,
                    const std::function<void(std::string_view)>& receive);

}  // namespace danwa
