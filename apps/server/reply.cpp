#include "server/reply.h"

#include <new>

#include "base/json_string.h"
#include "formats/reading.h"

namespace danwa::server {

Reply error_reply(int status, std::string_view message) {
  return {.body = "{\"error\":" + json_string(id_from_name(message)) + "}\n", .status = status};
}

Reply error_reply(const std::exception_ptr& error) {
  try {
    std::rethrow_exception(error);
  } catch (const HttpError& refusal) {
    return error_reply(refusal.status(), refusal.what());
  } catch (const LimitError& refusal) {
    return error_reply(413, refusal.what());
  } catch (const InputError& refusal) {
    return error_reply(400, refusal.what());
  } catch (const UsageError& refusal) {
    return error_reply(400, refusal.what());
  } catch (const std::bad_alloc&) {
    return error_reply(503, "out of memory; send less at once");
  } catch (const std::exception& failure) {
    return error_reply(500, failure.what());
  }
}

std::string media_type_of(std::string_view format) {
  if (format == "json") return "application/json";
  if (format == "jsonl") return "application/x-ndjson";
  if (format == "svg") return "image/svg+xml";
  if (format == "rs3" || format == "rs4" || format == "graphml") return "application/xml";
  const std::string_view kind = format == "js"                        ? "javascript"
                                : format == "html" || format == "css" ? format
                                                                      : "plain";
  return "text/" + std::string(kind) + "; charset=utf-8";
}

}  // namespace danwa::server
