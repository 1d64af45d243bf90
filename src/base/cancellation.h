#pragma once

#include <stop_token>

#include "danwa/error.h"

namespace danwa {

/// The caller asked for the work to stop.
class Cancelled : public Error {
 public:
  Cancelled() : Error("cancelled") {}
};

/// While it lives, a stop request makes Threads::for_each on this thread, and on the threads that help it,
/// throw Cancelled before the next index.
class CancellationScope {
 public:
  explicit CancellationScope(std::stop_token stop);
  CancellationScope(const CancellationScope&) = delete;
  CancellationScope& operator=(const CancellationScope&) = delete;
  ~CancellationScope();

  /// The token of this thread's innermost scope; without one, a token that never stops.
  static std::stop_token current();

 private:
  std::stop_token outer_;
};

}  // namespace danwa
