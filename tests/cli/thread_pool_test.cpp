#include <atomic>
#include <latch>

#include <gmock/gmock.h>

#include <isotick/cli/thread_pool.hpp>

namespace isotick::test {
namespace {

TEST(ThreadPool, RunsEachIndexOnceInNestedCallsToo) {
  const ParallelFor parallel_for = cli::thread_pool(3);

  for (std::size_t count = 0; count < 200; ++count) {
    std::vector<std::atomic<int>> calls(count);
    parallel_for(count, [&](std::size_t i) { parallel_for(2, [&](std::size_t) { ++calls[i]; }); });
    for (const auto& called : calls) ASSERT_EQ(called, 2);
  }
}

TEST(ThreadPool, RunsWorkSideBySide) {
  std::atomic<int> met{0};
  std::latch both{2};

  cli::thread_pool(2)(2, [&](std::size_t) {
    both.arrive_and_wait();
    ++met;
  });
  EXPECT_EQ(met, 2);
}

}  // namespace
}  // namespace isotick::test
