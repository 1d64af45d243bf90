#include "server/work_queue.h"

#include <utility>

namespace danwa::server {

WorkQueue::WorkQueue(Threads& threads, int waiting)
    : threads_(threads), capacity_(threads.count() + waiting) {
  for (int i = 0; i < threads.count(); ++i)
    workers_.emplace_back([this](const std::stop_token& stop) { work(stop); });
}

void WorkQueue::work(const std::stop_token& stop) {
  while (true) {
    std::unique_lock lock(mutex_);
    if (!arrived_.wait(lock, stop, [&] { return !jobs_.empty(); })) return;
    std::packaged_task<Reply()> job = std::move(jobs_.front());
    jobs_.pop_front();
    lock.unlock();
    // A loop of one counts this worker against the budget, so a request takes on idle threads only.
    threads_.for_each(1, [&](std::size_t /*index*/) { job(); });
  }
}

WorkQueue::Place::Place(WorkQueue& queue) : queue_(queue) {
  int taken = queue.taken_;
  do {
    if (taken >= queue.capacity_) throw HttpError(429, "the server's queue is full; try again in a moment");
  } while (!queue.taken_.compare_exchange_weak(taken, taken + 1));
}

Reply WorkQueue::Place::run(const std::function<Reply()>& job) {
  std::packaged_task<Reply()> task(job);
  std::future<Reply> reply = task.get_future();
  {
    const std::lock_guard lock(queue_.mutex_);
    queue_.jobs_.push_back(std::move(task));
  }
  queue_.arrived_.notify_one();
  return reply.get();
}

}  // namespace danwa::server
