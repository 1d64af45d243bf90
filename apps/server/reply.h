#pragma once

#include <cstddef>
#include <exception>
#include <string>
#include <string_view>

#include "danwa/error.h"
#include "formats/format.h"

namespace danwa::server {

struct Reply {
  std::string body;
  std::string type = "application/json";
  int status = 200;
  Losses losses = {};
  std::size_t documents = 0;
};

/// A refusal that only HTTP has.
class HttpError : public Error {
 public:
  HttpError(int status, const std::string& message) : Error(message), status_(status) {}

  int status() const { return status_; }

 private:
  int status_;
};

/// {"error": message}
Reply error_reply(int status, std::string_view message);
Reply error_reply(const std::exception_ptr& error);

/// The media type for a format's name or a file's extension.
std::string media_type_of(std::string_view format);

}  // namespace danwa::server
