#include "server/metrics.h"

#include <fmt/core.h>
#include <unistd.h>

#include <fstream>

namespace danwa::server {
namespace {

std::uint64_t resident_bytes() {
  std::uint64_t size = 0;
  std::uint64_t resident = 0;
  std::ifstream("/proc/self/statm") >> size >> resident;
  return resident * ::sysconf(_SC_PAGESIZE);
}

std::string family(std::string_view name, std::string_view type, std::string_view help) {
  return fmt::format("# HELP {0} {2}\n# TYPE {0} {1}\n", name, type, help);
}

std::string gauge(std::string_view name, std::string_view help, std::uint64_t value) {
  return family(name, "gauge", help) + fmt::format("{} {}\n", name, value);
}

}  // namespace

void Metrics::count(std::string_view path, const Reply& reply, double seconds) {
  const std::lock_guard lock(mutex_);
  Series& series = by_path_[std::string(path)];
  ++series.by_status[reply.status];
  ++series.requests;
  series.documents += reply.documents;
  series.seconds += seconds;
  for (std::size_t i = 0; i < bucket_seconds.size(); ++i)
    series.within[i] += seconds <= bucket_seconds[i] ? 1 : 0;
}

std::string Metrics::report(int queue_taken, int queue_capacity) const {
  std::string requests = family("danwa_requests_total", "counter", "Requests answered.");
  std::string documents = family("danwa_documents_total", "counter", "Documents in requests that succeeded.");
  std::string times = family("danwa_request_seconds", "histogram", "From a request's headers to its reply.");
  const std::lock_guard lock(mutex_);
  for (const auto& [path, series] : by_path_) {
    const std::string label = fmt::format("path=\"{}\"", path);
    for (const auto& [status, count] : series.by_status) {
      requests += fmt::format("danwa_requests_total{{{},status=\"{}\"}} {}\n", label, status, count);
    }
    documents += fmt::format("danwa_documents_total{{{}}} {}\n", label, series.documents);
    for (std::size_t i = 0; i < bucket_seconds.size(); ++i) {
      times += fmt::format("danwa_request_seconds_bucket{{{},le=\"{}\"}} {}\n", label, bucket_seconds[i],
                           series.within[i]);
    }
    times += fmt::format(
        "danwa_request_seconds_bucket{{{0},le=\"+Inf\"}} {1}\n"
        "danwa_request_seconds_sum{{{0}}} {2}\n"
        "danwa_request_seconds_count{{{0}}} {1}\n",
        label, series.requests, series.seconds);
  }
  return requests + documents + times +
         gauge("danwa_queue_requests", "Requests running or waiting.", queue_taken) +
         gauge("danwa_queue_capacity", "The most requests that may run or wait.", queue_capacity) +
         gauge("process_resident_memory_bytes", "Resident memory.", resident_bytes());
}

}  // namespace danwa::server
