#include "core/support/stop_point.h"

#include <gtest/gtest.h>

#include <numeric>
#include <vector>

#include "core/support/ordered_pipeline.h"

namespace kopi::test {
namespace {

struct Stopped {};

TEST(StopPoints, AskTheInnermostScopeAlone) {
  int asked = 0;
  const StopScope outer([&] { ++asked; });
  {
    const StopScope inner([] { throw Stopped(); });
    std::vector<int> numbers(10'000);
    std::iota(numbers.rbegin(), numbers.rend(), 0);
    EXPECT_THROW(sort_stoppably(numbers), Stopped);
  }
  stop_point();
  EXPECT_EQ(asked, 1);
}

TEST(StopPoints, EndEndlessJobsOnEveryThreadOfAPipeline) {
  for (const int threads : {1, 3}) {
    std::atomic<int> running = 0;
    const StopScope scope([&] {
      if (running == threads) throw Stopped();
    });
    const auto endless = [&](int& /*job*/) {
      for (++running;; std::this_thread::yield()) stop_point();
    };
    const OrderedPipeline<int>::Stages stages{[](int&) { return true; }, endless, [](int&) {}};
    EXPECT_THROW(OrderedPipeline<int>::run(stages, threads), Stopped);
  }
}

}  // namespace
}  // namespace kopi::test
