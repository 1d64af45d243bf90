#include "base/threads.h"

#include <sched.h>

#include <algorithm>
#include <condition_variable>
#include <exception>
#include <map>
#include <mutex>
#include <thread>
#include <utility>
#include <vector>

#include "base/cancellation.h"

namespace danwa {
namespace {

int usable_cores() {
  cpu_set_t cores;
  if (sched_getaffinity(0, sizeof cores, &cores) == 0) return CPU_COUNT(&cores);
  return std::max(1U, std::thread::hardware_concurrency());
}

// Enough that one slow document does not idle the other threads at once.
constexpr std::size_t jobs_in_flight_per_thread = 16;

}  // namespace

/// Counts the calling thread against the budget, once however deeply its work is nested.
class Threads::Busy {
 public:
  explicit Busy(Threads& threads, bool reserved = false)
      : threads_(threads), outer_(std::exchange(current, &threads)) {
    if (outer_ != &threads_ && !reserved) ++threads_.busy_;
  }
  Busy(const Busy&) = delete;
  Busy& operator=(const Busy&) = delete;
  ~Busy() {
    current = outer_;
    if (outer_ != &threads_) --threads_.busy_;
  }

 private:
  static inline thread_local const Threads* current = nullptr;
  Threads& threads_;
  const Threads* outer_;
};

Threads::Threads(int count) : count_(count > 0 ? count : usable_cores()) {}

void Threads::for_each(std::size_t size, const std::function<void(std::size_t)>& body) {
  const Busy caller(*this);
  const std::stop_token stop = CancellationScope::current();
  std::atomic<std::size_t> next = 0;
  std::once_flag failed;
  std::exception_ptr failure;
  const auto run = [&](std::size_t index) {
    try {
      if (stop.stop_requested()) throw Cancelled();
      body(index);
    } catch (...) {
      next = size;
      std::call_once(failed, [&] { failure = std::current_exception(); });
    }
  };
  {
    std::vector<std::jthread> helpers;
    for (std::size_t index; (index = next++) < size;) {
      for (int busy = busy_; busy < count_ && helpers.size() + 1 < size - index;) {
        if (!busy_.compare_exchange_weak(busy, busy + 1)) continue;
        helpers.emplace_back([&] {
          const Busy helper(*this, true);
          const CancellationScope scope(stop);
          for (std::size_t mine; (mine = next++) < size;) run(mine);
        });
        ++busy;
      }
      run(index);
    }
  }
  if (failure) std::rethrow_exception(failure);
}

void Threads::in_order(const std::function<Job()>& next) {
  std::mutex input;
  std::mutex output;
  std::condition_variable room;
  std::map<std::size_t, Delivery> finished;
  std::size_t taken = 0;
  std::size_t delivered = 0;
  bool exhausted = false;
  std::exception_ptr failure;

  // Returns no job at the end. A failure to read is delivered in its turn, like any other.
  const auto take = [&]() -> std::pair<std::size_t, Job> {
    const std::lock_guard reading(input);
    {
      std::unique_lock lock(output);
      room.wait(lock, [&] { return failure || taken < delivered + jobs_in_flight_per_thread * count_; });
      if (failure || exhausted) return {};
    }
    try {
      Job job = next();
      exhausted = !job;
      return {taken++, std::move(job)};
    } catch (...) {
      exhausted = true;
      return {taken++, [error = std::current_exception()]() -> Delivery { std::rethrow_exception(error); }};
    }
  };
  const auto deliver = [&](std::size_t turn, Delivery delivery) {
    const std::lock_guard lock(output);
    finished.emplace(turn, std::move(delivery));
    try {
      for (; !failure && finished.contains(delivered); ++delivered) {
        if (const auto due = finished.extract(delivered); due.mapped()) due.mapped()();
      }
    } catch (...) {
      failure = std::current_exception();
    }
    room.notify_all();
  };
  const auto work = [&] {
    while (true) {
      auto [turn, job] = take();
      if (!job) return;
      Delivery delivery;
      try {
        const Busy worker(*this);
        delivery = job();
      } catch (...) {
        delivery = [error = std::current_exception()] { std::rethrow_exception(error); };
      }
      deliver(turn, std::move(delivery));
    }
  };
  {
    std::vector<std::jthread> workers;
    for (int i = 1; i < count_; ++i) workers.emplace_back(work);
    work();
  }
  if (failure) std::rethrow_exception(failure);
}

}  // namespace danwa
