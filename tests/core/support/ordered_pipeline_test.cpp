#include "core/support/ordered_pipeline.h"

#include <gtest/gtest.h>

#include <atomic>
#include <chrono>
#include <set>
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

TEST(OrderedPipeline, WorksOnAsManyThreadsAsAskedForAndTheCallerIsOne) {
  constexpr int kThreads = 3;
  const auto deadline = std::chrono::steady_clock::now() + std::chrono::minutes(1);
  int filled = 0;
  std::atomic<int> begun = 0;
  std::set<std::thread::id> workers;
  const auto fill = [&](std::thread::id& /*job*/) { return filled++ < 100; };
  // The first jobs end only once all of them have begun.
  const auto work = [&](std::thread::id& job) {
    job = std::this_thread::get_id();
    for (++begun; begun < kThreads && std::chrono::steady_clock::now() < deadline;) {
      std::this_thread::yield();
    }
  };
  const auto drain = [&](std::thread::id& job) { workers.insert(job); };
  OrderedPipeline<std::thread::id>::run({fill, work, drain}, kThreads);
  EXPECT_EQ(workers.size(), std::size_t{kThreads});
  EXPECT_TRUE(workers.contains(std::this_thread::get_id()));
}

}  // namespace
}  // namespace kopi::test
