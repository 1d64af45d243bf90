#include "base/cancellation.h"

#include <gtest/gtest.h>

#include <atomic>
#include <latch>

#include "base/threads.h"

namespace danwa {
namespace {

TEST(Cancellation, StopsNestedLoopsOnEveryThreadAndEndsWithItsScope) {
  Threads threads(2);
  std::stop_source source;
  std::atomic<int> calls = 0;
  const auto count = [&](std::size_t) { ++calls; };
  {
    const CancellationScope scope(source.get_token());
    std::latch both_started(2);
    const auto stop_then_count = [&](std::size_t) {
      both_started.arrive_and_wait();
      source.request_stop();
      threads.for_each(10, count);
    };
    EXPECT_THROW(threads.for_each(2, stop_then_count), Cancelled);
    EXPECT_EQ(calls, 0);
  }
  threads.for_each(10, count);
  EXPECT_EQ(calls, 10);
}

}  // namespace
}  // namespace danwa
