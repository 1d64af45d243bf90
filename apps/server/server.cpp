#include "server/server.h"

#include <fmt/core.h>
#include <httplib.h>

#include <algorithm>
#include <chrono>
#include <csignal>
#include <optional>
#include <utility>

#include "server/assets.h"
#include "server/guard.h"
#include "server/metrics.h"
#include "server/work_queue.h"

namespace danwa::server {
namespace {

using httplib::Request;
using httplib::Response;
using Handling = httplib::Server::HandlerResponse;

// A refused body is read and dropped up to this size, as a client that is still sending would miss the reply.
constexpr std::size_t max_dropped_bytes = std::size_t{256} << 20;
constexpr std::size_t max_losses_bytes = 1000;
// Each connection holds a thread, idle or not. These are for health checks and for saying 429.
constexpr int spare_connections = 128;
// An idle connection delays the shutdown by this much.
constexpr int keep_alive_seconds = 2;

const Endpoint* endpoint_at(const std::string& path) {
  const auto found = std::ranges::find(endpoints(), path, &Endpoint::path);
  return found == endpoints().end() ? nullptr : &*found;
}

std::string losses_header(const Losses& losses) {
  std::string header;
  for (const std::string& loss : losses) {
    if (header.size() > max_losses_bytes) return header + "; and more";
    (header += header.empty() ? "" : "; ") += loss.substr(0, max_losses_bytes);
    std::ranges::replace_if(
        header, [](char letter) { return letter < ' ' || letter > '~'; }, '?');
  }
  return header;
}

/// With `then_close` the connection ends, so that an unread body is never taken for the next request.
void send(Reply reply, Response& response, bool then_close = false) {
  response.status = reply.status;
  if (reply.status == 429) response.set_header("Retry-After", "1");
  if (!reply.losses.empty()) response.set_header("Danwa-Losses", losses_header(reply.losses));
  if (!then_close) {
    response.set_header("Content-Type", reply.type);
    response.body = std::move(reply.body);
    return;
  }
  response.set_header("Connection", "close");
  // A provider that fails is the one way to have cpp-httplib close a connection.
  response.set_content_provider(reply.body.size(), reply.type,
                                [body = reply.body](std::size_t, std::size_t, httplib::DataSink& sink) {
                                  sink.write(body.data(), body.size());
                                  return false;
                                });
}

/// cpp-httplib would spend longer on Brotli than danwa on parsing, and no reply is served in parts.
void ask_for_plain_reply(const Request& request) {
  auto& own = const_cast<Request&>(request);  // NOLINT(*-const-cast): the object itself is not const
  own.headers.erase("Accept-Encoding");
  own.ranges.clear();
}

bool has_body(const Request& request) {
  return request.has_header("Transfer-Encoding") ||
         request.get_header_value<std::uint64_t>("Content-Length") > 0;
}

class Server : public httplib::Server {
 public:
  Server(const Models& models, const ServerOptions& options)
      : models_(models),
        options_(options),
        guard_(host_names()),
        queue_(models.parser.threads(), options.queue) {
    new_task_queue = [this] { return new httplib::ThreadPool(queue_.capacity() + spare_connections); };
    // The default is SO_REUSEPORT, with which a second server would silently take half the requests.
    set_socket_options([](socket_t socket) {
      const int on = 1;
      ::setsockopt(socket, SOL_SOCKET, SO_REUSEADDR, &on, sizeof on);
    });
    set_tcp_nodelay(true);
    set_keep_alive_max_count(1000);
    set_keep_alive_timeout(keep_alive_seconds);
    set_write_timeout(30);
    set_default_headers(
        {{"Content-Security-Policy", "default-src 'self'; base-uri 'none'; frame-ancestors 'none'"},
         {"X-Content-Type-Options", "nosniff"},
         {"Cache-Control", "no-store"}});
    route();
  }

  int open_port() {
    const int port = options_.port == 0                           ? bind_to_any_port(options_.host)
                     : bind_to_port(options_.host, options_.port) ? options_.port
                                                                  : -1;
    if (port < 0) {
      throw FileError(
          fmt::format("cannot listen on {} port {}: it is in use, or no address of this machine; choose "
                      "another --port or --host",
                      options_.host, options_.port));
    }
    ::listen(svr_sock_, SOMAXCONN);  // cpp-httplib's backlog of five stalls clients that arrive together.
    return port;
  }

 private:
  std::vector<std::string> host_names() const {
    std::vector<std::string> names = options_.allowed_hosts;
    names.push_back(options_.host);
    return names;
  }

  void route() {
    set_pre_routing_handler([this](const Request& request, Response& response) {
      ask_for_plain_reply(request);
      if (request.method == "POST" && has_body(request) && !request.is_multipart_form_data()) {
        return Handling::Unhandled;
      }
      send(measured(request, [&] { return answer_unread(request, response); }), response, has_body(request));
      return Handling::Handled;
    });
    Post("[^]*", [this](const Request& request, Response& response, const httplib::ContentReader& read) {
      bool whole = false;
      Reply reply = measured(request, [&] { return answer_post(request, response, read, whole); });
      send(std::move(reply), response, !whole);
    });
    // What cpp-httplib refuses by itself, after which the stream cannot be trusted.
    set_error_handler(HandlerWithResponse([](const Request& request, Response& response) {
      if (response.has_header("Content-Type")) return Handling::Unhandled;
      ask_for_plain_reply(request);
      send(error_reply(response.status, "the request is not valid HTTP/1.1, or its head is too long"),
           response, true);
      return Handling::Handled;
    }));
  }

  Reply measured(const Request& request, const std::function<Reply()>& answer) {
    const auto start = std::chrono::steady_clock::now();
    Reply reply;
    try {
      reply = answer();
    } catch (...) {
      reply = error_reply(std::current_exception());
    }
    const std::chrono::duration<double> taken = std::chrono::steady_clock::now() - start;
    metrics_.count(endpoint_at(request.path) != nullptr ? request.path : "other", reply, taken.count());
    return reply;
  }

  /// The endpoint asked for, or null for a page. Throws HttpError.
  const Endpoint* admit(const Request& request, Response& response) const {
    guard_.check(request.get_header_value("Host"), request.get_header_value("Origin"));
    const Endpoint* endpoint = endpoint_at(request.path);
    if (endpoint == nullptr && !page_at(request.path))
      throw HttpError(404, "no such path; see /openapi.json");
    const std::string method = endpoint != nullptr ? "POST" : "GET";
    if ((request.method == "HEAD" ? "GET" : request.method) != method) {
      response.set_header("Allow", method);
      throw HttpError(405, fmt::format("this path takes {}; see /openapi.json", method));
    }
    return endpoint;
  }

  /// What makes the page, if there is one.
  std::function<Reply()> page_at(const std::string& path) const {
    if (path == "/health") return [] { return Reply{R"({"status":"ok","version":")" DANWA_VERSION "\"}\n"}; };
    if (path == "/metrics") {
      return [this] {
        return Reply{metrics_.report(queue_.taken(), queue_.capacity()),
                     "text/plain; version=0.0.4; charset=utf-8"};
      };
    }
    for (const Asset& asset : assets()) {
      if ((path == "/" ? "/index.html" : path) != fmt::format("/{}", asset.name)) continue;
      return [&] {
        return Reply{std::string(asset.bytes), media_type_of(asset.name.substr(asset.name.rfind('.') + 1))};
      };
    }
    return {};
  }

  Reply answer_unread(const Request& request, Response& response) {
    const Endpoint* endpoint = admit(request, response);
    if (endpoint == nullptr) return page_at(request.path)();
    if (has_body(request)) throw HttpError(415, "forms are not read; send the file itself as the body");
    WorkQueue::Place place(queue_);
    return run(place, *endpoint, request, "");
  }

  Reply answer_post(const Request& request, Response& response, const httplib::ContentReader& read,
                    bool& whole) {
    const auto limit = static_cast<std::size_t>(options_.max_body_bytes);
    const auto check_size = [&](std::size_t size) {
      if (size <= limit) return;
      throw LimitError(
          fmt::format("the body is larger than the limit of {} bytes; split it, or start the server with a "
                      "larger --max-body",
                      limit));
    };
    const Endpoint* endpoint = nullptr;
    std::optional<WorkQueue::Place> place;
    std::exception_ptr refusal;
    const auto announced = request.get_header_value<std::uint64_t>("Content-Length");
    try {
      endpoint = admit(request, response);
      check_size(announced);
      place.emplace(queue_);
    } catch (const Error&) {
      if (announced > max_dropped_bytes) throw;
      refusal = std::current_exception();
    }
    // The bytes are counted here, as a chunked or compressed body does not announce them.
    std::string body;
    std::size_t size = 0;
    whole = read([&](const char* bytes, std::size_t count) {
      size += count;
      if (place && size <= limit) body.append(bytes, count);
      return size <= std::max(limit, max_dropped_bytes);
    });
    if (refusal) std::rethrow_exception(refusal);
    check_size(size);
    if (!whole) throw HttpError(400, "the body was cut off or badly encoded; send it again");
    return run(*place, *endpoint, request, std::move(body));
  }

  Reply run(WorkQueue::Place& place, const Endpoint& endpoint, const Request& request,
            std::string body) const {
    return place.run([&] {
      Call call(request.params, request.get_header_value("Content-Type"), std::move(body));
      return endpoint.answer(call, models_);
    });
  }

  const Models& models_;
  const ServerOptions& options_;
  Guard guard_;
  WorkQueue queue_;
  Metrics metrics_;
};

}  // namespace

void serve(const Models& models, const ServerOptions& options, const std::function<void(int)>& listening) {
  // Blocked before any thread starts, so that only sigtimedwait() below receives them.
  sigset_t stops;
  sigemptyset(&stops);
  sigaddset(&stops, SIGINT);
  sigaddset(&stops, SIGTERM);
  pthread_sigmask(SIG_BLOCK, &stops, nullptr);

  Server server(models, options);
  listening(server.open_port());
  std::future<bool> served = std::async(std::launch::async, [&] { return server.listen_after_bind(); });
  const auto has_ended = [&](std::chrono::milliseconds wait) {
    return served.wait_for(wait) == std::future_status::ready;
  };
  const timespec second = {.tv_sec = 1, .tv_nsec = 0};
  while (sigtimedwait(&stops, nullptr, &second) < 0 && !has_ended({})) {
  }
  pthread_sigmask(SIG_UNBLOCK, &stops, nullptr);
  // Before the server runs, stop() does nothing.
  while (!server.is_running() && !has_ended(std::chrono::milliseconds(1))) {
  }
  if (!has_ended({})) server.stop();
  if (!served.get()) throw FileError("the server can no longer accept connections; start it again");
}

}  // namespace danwa::server
