#pragma once

#include <atomic>
#include <condition_variable>
#include <deque>
#include <functional>
#include <future>
#include <mutex>
#include <thread>
#include <vector>

#include "base/threads.h"
#include "server/reply.h"

namespace danwa::server {

/// Runs requests in order of arrival on one worker a thread, so that memory and the use of cores do not grow
/// with the number of connections.
class WorkQueue {
 public:
  /// `waiting` requests may wait while all workers are busy.
  WorkQueue(Threads& threads, int waiting);

  /// A request's place in the queue, taken before its body is read.
  class Place {
   public:
    /// Throws HttpError (429) if there is none.
    explicit Place(WorkQueue& queue);
    Place(const Place&) = delete;
    Place& operator=(const Place&) = delete;
    ~Place() { --queue_.taken_; }

    /// Waits for a worker to do the job, whose exceptions pass through.
    Reply run(const std::function<Reply()>& job);

   private:
    WorkQueue& queue_;
  };

  int taken() const { return taken_; }
  int capacity() const { return capacity_; }

 private:
  void work(const std::stop_token& stop);

  Threads& threads_;
  int capacity_;
  std::atomic<int> taken_ = 0;
  std::mutex mutex_;
  std::condition_variable_any arrived_;
  std::deque<std::packaged_task<Reply()>> jobs_;
  std::vector<std::jthread> workers_;
};

}  // namespace danwa::server
