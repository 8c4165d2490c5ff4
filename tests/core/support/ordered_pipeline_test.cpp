#include "core/support/ordered_pipeline.h"

#include <gtest/gtest.h>

#include <stdexcept>

namespace kopi::test {
namespace {

enum class Failing { kNone, kFill, kWork, kDrain };

// Squares 0 to 499, failing at 300 in one stage, and returns what was drained.
std::vector<int> drained_squares(int threads, Failing failing, bool& threw) {
  const auto maybe_fail = [&](Failing stage, bool there) {
    if (stage == failing && there) throw std::runtime_error("planted");
  };
  int next = 0;
  std::vector<int> drained;
  const auto fill = [&](int& job) {
    job = next++;
    maybe_fail(Failing::kFill, job == 300);
    return job < 500;
  };
  const auto work = [&](int& job) {
    if (job % 7 == 0) std::this_thread::yield();
    maybe_fail(Failing::kWork, job == 300);
    job *= job;
  };
  const auto drain = [&](int& job) {
    maybe_fail(Failing::kDrain, job == 300 * 300);
    drained.push_back(job);
  };
  try {
    OrderedPipeline<int>::run({fill, work, drain}, threads);
  } catch (const std::runtime_error&) {
    threw = true;
  }
  return drained;
}

TEST(OrderedPipeline, KeepsOrderAndReportsAFailureAfterTheJobsBeforeIt) {
  for (const int threads : {1, 2, 5}) {
    for (const Failing failing :
         {Failing::kNone, Failing::kFill, Failing::kWork, Failing::kDrain}) {
      std::vector<int> expected(failing == Failing::kNone ? 500 : 300);
      for (int i = 0; i < static_cast<int>(expected.size()); ++i) expected[i] = i * i;
      bool threw = false;
      EXPECT_EQ(drained_squares(threads, failing, threw), expected);
      EXPECT_EQ(threw, failing != Failing::kNone);
    }
  }
}

}  // namespace
}  // namespace kopi::test
