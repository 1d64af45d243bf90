#include "base/threads.h"

#include <latch>
#include <numeric>

#include "support/support.h"

namespace danwa {
namespace {

TEST(Threads, NestedLoopsVisitEveryIndexOnceWithinTheBudget) {
  Threads threads(3);
  std::vector<std::atomic<int>> visits(50 * 40);
  std::atomic<int> running = 0;
  std::atomic<bool> too_many = false;
  threads.for_each(50, [&](std::size_t i) {
    threads.for_each(40, [&](std::size_t j) {
      if (++running > 3) too_many = true;
      ++visits[i * 40 + j];
      --running;
    });
  });
  EXPECT_TRUE(std::ranges::all_of(visits, [](int count) { return count == 1; }));
  EXPECT_FALSE(too_many);
}

TEST(Threads, OneJobTakesOnTheIdleThreads) {
  Threads threads(3);
  std::latch together(3);  // Passing it takes three threads at once.
  int jobs = 0;
  bool delivered = false;
  threads.in_order([&]() -> Threads::Job {
    if (jobs++ > 0) return {};
    return [&]() -> Threads::Delivery {
      threads.for_each(3, [&](std::size_t) { together.arrive_and_wait(); });
      return [&] { delivered = true; };
    };
  });
  EXPECT_TRUE(delivered);
}

TEST(Threads, ALoopRethrows) {
  Threads threads(4);
  EXPECT_THROW(threads.for_each(100,
                                [](std::size_t i) {
                                  if (i == 37) throw InputError("37");
                                }),
               InputError);
}

TEST(Threads, DeliveriesKeepTheirOrderAndStopAtAFailure) {
  Threads threads(4);
  int next = 0;
  std::vector<int> delivered;
  std::atomic<int> done = 0;
  const auto jobs = [&]() -> Threads::Job {
    EXPECT_LE(next - done, 64);
    return [&, number = next++]() -> Threads::Delivery {
      if (number == 1000) throw InputError("1000");
      return [&, number] {
        delivered.push_back(number);
        ++done;
      };
    };
  };
  EXPECT_EQ(testing::message_of([&] { threads.in_order(jobs); }), "1000");
  std::vector<int> expected(1000);
  std::iota(expected.begin(), expected.end(), 0);
  EXPECT_EQ(delivered, expected);
}

}  // namespace
}  // namespace danwa
