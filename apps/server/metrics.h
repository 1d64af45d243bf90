#pragma once

#include <array>
#include <cstdint>
#include <map>
#include <mutex>
#include <string>
#include <string_view>

#include "server/reply.h"

namespace danwa::server {

/// What the server has done, for Prometheus. Any number of threads may share one.
class Metrics {
 public:
  /// `path` is an endpoint's or "other", never a client's own, so the series are few.
  void count(std::string_view path, const Reply& reply, double seconds);

  /// In Prometheus's text format, version 0.0.4.
  std::string report(int queue_taken, int queue_capacity) const;

 private:
  static constexpr std::array<double, 9> bucket_seconds = {0.005, 0.02, 0.1, 0.25, 1, 2.5, 10, 60, 300};

  struct Series {
    std::map<int, std::uint64_t> by_status;
    std::array<std::uint64_t, bucket_seconds.size()> within = {};
    std::uint64_t requests = 0;
    std::uint64_t documents = 0;
    double seconds = 0;
  };

  mutable std::mutex mutex_;
  std::map<std::string, Series> by_path_;
};

}  // namespace danwa::server
