#include "base/http.h"

#include <curl/curl.h>

#include <algorithm>
#include <array>
#include <cctype>
#include <exception>
#include <memory>

#include "base/environment.h"
#include "base/unicode.h"
#include "danwa/error.h"

namespace danwa {
namespace {

constexpr long max_redirects = 10;

/// One request. libcurl's callbacks point at it, so it stays where it is.
class Transfer {
 public:
  explicit Transfer(const HttpRequest& request) {
    static const CURLcode started = curl_global_init(CURL_GLOBAL_DEFAULT);
    if (started == CURLE_OK) handle_.reset(curl_easy_init());
    if (!handle_) throw FileError("libcurl cannot start; reinstall it");
    set(CURLOPT_URL, request.url.c_str());
    set(CURLOPT_USERAGENT, "danwa/" DANWA_VERSION);
    set(CURLOPT_NOSIGNAL, 1L);
    set(CURLOPT_FAILONERROR, 1L);
    set(CURLOPT_ERRORBUFFER, error_.data());
    set(CURLOPT_CONNECTTIMEOUT, std::min(request.timeout_seconds, 15L));
    set(CURLOPT_LOW_SPEED_LIMIT, 1L);
    set(CURLOPT_LOW_SPEED_TIME, request.timeout_seconds);
    set(CURLOPT_HEADERFUNCTION, &Transfer::on_header);
    set(CURLOPT_HEADERDATA, this);
    set(CURLOPT_WRITEFUNCTION, &Transfer::on_body);
    set(CURLOPT_WRITEDATA, this);
    const bool plain = request.url.starts_with("http://");
#if CURL_AT_LEAST_VERSION(7, 85, 0)
    set(CURLOPT_PROTOCOLS_STR, plain ? "http,https" : "https");
#else
    set(CURLOPT_PROTOCOLS, static_cast<long>(CURLPROTO_HTTPS | (plain ? CURLPROTO_HTTP : 0)));
#endif
    const std::string authorities = environment("CURL_CA_BUNDLE", environment("SSL_CERT_FILE"));
    if (!authorities.empty()) set(CURLOPT_CAINFO, authorities.c_str());
    if (request.token.empty()) return;
    // libcurl drops this header when a redirect changes the host, port or scheme.
    add_header("Authorization: Bearer " + request.token);
  }
  Transfer(const Transfer&) = delete;
  Transfer& operator=(const Transfer&) = delete;

  template <class Value>
  void set(CURLoption option, Value value) {
    curl_easy_setopt(handle_.get(), option, value);
  }

  void add_header(const std::string& line) {
    headers_.reset(curl_slist_append(headers_.release(), line.c_str()));
    set(CURLOPT_HTTPHEADER, headers_.get());
  }

  HttpReply perform(std::function<void(std::string_view)> receive) {
    receive_ = std::move(receive);
    const CURLcode code = curl_easy_perform(handle_.get());
    if (thrown_) std::rethrow_exception(thrown_);
    curl_easy_getinfo(handle_.get(), CURLINFO_RESPONSE_CODE, &reply_.status);
    if (code != CURLE_OK) reply_.failure = error_[0] != '\0' ? error_.data() : curl_easy_strerror(code);
    reply_.range_refused = code == CURLE_RANGE_ERROR || reply_.status == 416;
    return reply_;
  }

 private:
  static std::size_t on_header(char* bytes, std::size_t /*one*/, std::size_t size, void* self) {
    const std::string_view line(bytes, size);
    if (const std::size_t colon = line.find(':'); colon != std::string_view::npos) {
      std::string name(line.substr(0, colon));
      for (char& letter : name) letter = static_cast<char>(std::tolower(static_cast<unsigned char>(letter)));
      static_cast<Transfer*>(self)->reply_.headers[name] = trim(line.substr(colon + 1));
    }
    return size;
  }

  static std::size_t on_body(char* bytes, std::size_t /*one*/, std::size_t size, void* self) {
    auto& transfer = *static_cast<Transfer*>(self);
    try {
      transfer.receive_({bytes, size});
      return size;
    } catch (...) {
      transfer.thrown_ = std::current_exception();
      return 0;
    }
  }

  std::array<char, CURL_ERROR_SIZE> error_ = {};
  std::unique_ptr<curl_slist, decltype(&curl_slist_free_all)> headers_{nullptr, curl_slist_free_all};
  std::function<void(std::string_view)> receive_;
  HttpReply reply_;
  std::exception_ptr thrown_;
  std::unique_ptr<CURL, decltype(&curl_easy_cleanup)> handle_{nullptr, curl_easy_cleanup};
};

}  // namespace

std::string HttpReply::header(const std::string& name) const {
  const auto found = headers.find(name);
  return found == headers.end() ? "" : found->second;
}

HttpReply http_head(HttpRequest request) {
  const std::string origin = request.url.substr(0, request.url.find('/', request.url.find("//") + 2));
  for (long redirects = 0;; ++redirects) {
    Transfer transfer(request);
    transfer.set(CURLOPT_NOBODY, 1L);
    HttpReply reply = transfer.perform([](std::string_view /*body*/) {});
    std::string location = reply.header("location");
    if (location.starts_with('/') && !location.starts_with("//")) location.insert(0, origin);
    if (reply.status / 100 != 3 || !location.starts_with(origin + '/') || redirects == max_redirects ||
        reply.headers.contains("x-linked-size")) {
      return reply;
    }
    request.url = location;
  }
}

HttpReply http_get(const HttpRequest& request, std::uint64_t from,
                   const std::function<void(std::string_view)>& receive) {
  Transfer transfer(request);
  transfer.set(CURLOPT_FOLLOWLOCATION, 1L);
  transfer.set(CURLOPT_MAXREDIRS, max_redirects);
  transfer.set(CURLOPT_BUFFERSIZE, 512L << 10);
  transfer.set(CURLOPT_RESUME_FROM_LARGE, static_cast<curl_off_t>(from));
  HttpReply reply = transfer.perform(receive);
  if (reply.failure.empty() && reply.status / 100 != 2) reply.failure = "the server sent no file";
  return reply;
}

HttpReply http_post(const HttpRequest& request, const std::string& json,
                    const std::function<void(std::string_view)>& receive) {
  Transfer transfer(request);
  transfer.add_header("Content-Type: application/json");
  transfer.set(CURLOPT_POSTFIELDS, json.c_str());
  transfer.set(CURLOPT_FAILONERROR, 0L);
  transfer.set(CURLOPT_TIMEOUT, request.timeout_seconds);
  return transfer.perform(receive);
}

}  // namespace danwa
