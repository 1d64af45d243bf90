#pragma once

#include <functional>
#include <string>
#include <vector>

#include "server/endpoints.h"

namespace danwa::server {

struct ServerOptions {
  std::string host = "127.0.0.1";
  int port = 8750;  ///< 0 is any free one.
  std::vector<std::string> allowed_hosts = {};
  int queue = 64;
  int max_body_bytes = 8 << 20;
};

/// Serves until SIGINT or SIGTERM, then answers the requests that it has taken and returns; a second signal
/// ends the process at once. `listening` hears the port. Throws FileError if the address cannot be had.
void serve(const Models& models, const ServerOptions& options,
           const std::function<void(int port)>& listening);

}  // namespace danwa::server
