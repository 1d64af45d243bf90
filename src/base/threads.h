#pragma once

#include <atomic>
#include <cstddef>
#include <functional>

namespace danwa {

/// A budget of threads that nested work shares: a loop inside a document takes on threads as the work
/// across documents leaves them idle. No thread outlives the call that started it, so a fork is safe.
class Threads {
 public:
  /// 0 is every core that the process may use.
  explicit Threads(int count = 0);

  int count() const { return count_; }

  /// Calls `body(0)` to `body(size - 1)`, in any order. Rethrows the first exception.
  void for_each(std::size_t size, const std::function<void(std::size_t)>& body);

  /// Hands a finished job's result on.
  using Delivery = std::function<void()>;
  /// Does one item's work.
  using Job = std::function<Delivery()>;

  /// Takes jobs from `next` until it returns an empty one, runs them in parallel, and runs their deliveries
  /// in the order of the jobs. Neither `next` nor a delivery runs twice at once. Only a few jobs per thread
  /// are in flight, so memory is flat. After an exception, earlier jobs are still delivered; then it is
  /// rethrown.
  void in_order(const std::function<Job()>& next);

 private:
  class Busy;

  int count_;
  std::atomic<int> busy_ = 0;
};

}  // namespace danwa
