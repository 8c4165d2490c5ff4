#include "http/transport/crew.h"

#include <gtest/gtest.h>

#include "support/server.h"

namespace kopi::test {
namespace {

// Hands out one job a given number of times, to a crew that a thread of its own watches.
class Workshop {
 public:
  Workshop(std::size_t posts, http::Crew::Job job)
      : job_(std::move(job)), crew_(posts, [this] { return next(); }) {}

  ~Workshop() {
    const std::lock_guard lock(mutex_);
    closed_ = true;
    ordered_.notify_all();
  }

  void order(int jobs) {
    const std::lock_guard lock(mutex_);
    orders_ += jobs;
    ordered_.notify_all();
  }
  void watch_once() { crew_.watch({}, {}); }
  // A watch that dozes for so long has to be woken by the jobs.
  void keep_watch() {
    watch_ = std::jthread([this](const std::stop_token& stop) {
      while (!stop.stop_requested()) crew_.watch(std::chrono::hours(1), stop);
    });
  }
  int waiting() const { return waiting_; }

 private:
  http::Crew::Job next() {
    std::unique_lock lock(mutex_);
    ++waiting_;
    ordered_.wait(lock, [&] { return closed_ || orders_ > 0; });
    --waiting_;
    --orders_;
    return closed_ ? nullptr : job_;
  }

  http::Crew::Job job_;
  std::mutex mutex_;
  std::condition_variable ordered_;
  int orders_ = 0;
  bool closed_ = false;
  std::atomic<int> waiting_ = 0;
  http::Crew crew_;
  std::jthread watch_;
};

TEST(Crew, JobsThatAreSlowWithoutWarningDoNotHoldUpOthers) {
  constexpr int kJobs = 12;
  std::atomic<int> begun = 0;
  std::atomic<int> met = 0;
  Workshop workshop(2, [&] {
    const int round_end = (begun++ / kJobs + 1) * kJobs;
    if (eventually([&] { return begun >= round_end; })) ++met;
  });
  workshop.keep_watch();
  for (const int round : {1, 2, 3}) {
    workshop.order(kJobs);
    ASSERT_TRUE(eventually([&] { return met == round * kJobs; }));
    // The others have become spares.
    EXPECT_TRUE(eventually([&] { return workshop.waiting() == 2; }));
    std::this_thread::sleep_for(std::chrono::milliseconds(20));
  }
}

TEST(Crew, AJobThatStepsAsideIsReplacedOnceAndWithoutTheWatch) {
  constexpr int kJobs = 5;
  std::atomic<int> begun = 0;
  std::atomic<int> met = 0;
  Workshop workshop(1, [&] {
    http::Crew::step_aside();
    http::Crew::step_aside();
    ++begun;
    if (eventually([&] { return begun == kJobs; })) ++met;
  });
  workshop.watch_once();
  workshop.order(kJobs);
  ASSERT_TRUE(eventually([&] { return met == kJobs; }));
  EXPECT_TRUE(eventually([&] { return workshop.waiting() == 1; }));
}

TEST(Crew, JobsThatKeepTheirPostRunOnOneThread) {
  std::mutex mutex;
  std::vector<std::thread::id> threads;
  std::atomic<int> done = 0;
  Workshop workshop(1, [&] {
    const std::lock_guard lock(mutex);
    threads.push_back(std::this_thread::get_id());
    ++done;
  });
  workshop.watch_once();
  workshop.order(100);
  ASSERT_TRUE(eventually([&] { return done == 100; }));
  EXPECT_EQ(threads, std::vector(100, threads.front()));
}

}  // namespace
}  // namespace kopi::test
