#pragma once

#include <atomic>
#include <condition_variable>
#include <cstddef>
#include <cstdint>
#include <functional>
#include <mutex>
#include <stop_token>
#include <thread>
#include <vector>

#include "http/options.h"

namespace kopi::http {

// Runs jobs at a few posts. A thread that goes from job to job without sleeping keeps its caches
// warm, so quick jobs stay on as many threads as there are posts. A thread whose job is slow loses
// its post to a spare one, finishes the job, and becomes a spare itself.
class Crew {
 public:
  using Job = std::function<void()>;

  // `await_job` runs on the crew's threads; an empty job ends the thread. Neither may throw.
  // Starts the first thread, or throws std::system_error.
  Crew(std::size_t posts, std::function<Job()> await_job);
  // Waits for the jobs in hand. From now on `await_job` must not block.
  ~Crew();

  // Fills vacant posts, and those whose job has been running since the call before. Returns after a
  // moment, or after `longest` at most if there is nothing to do. Call it over and over, from one
  // thread. False if no post is held, because the system allows no more threads.
  bool watch(Duration longest, const std::stop_token& stop);

  // Gives up the calling thread's post, if it has one, because its job is about to be slow.
  static void step_aside();

 private:
  // On a cache line of its own, as one thread writes it for every job.
  struct alignas(64) Post {
    // Grows when a job begins and when it leaves the post, so it is odd during a job.
    std::atomic<std::uint64_t> ticket = 0;
    std::uint64_t watched_ticket = 0;

    // True for only one of those who try with the same ticket.
    bool end(std::uint64_t job) { return ticket.compare_exchange_strong(job, job + 1); }
  };

  struct Duty {
    Crew* crew = nullptr;
    Post* post = nullptr;
    std::uint64_t ticket = 0;
  };

  void work();
  bool hold(Post& post);
  void relieve(Post& post, std::uint64_t ticket);
  bool relieve_slow_jobs();
  void call_spares();

  static thread_local Duty duty_;

  const std::function<Job()> await_job_;
  std::vector<Post> posts_;
  std::atomic<bool> dozing_ = false;  // The next job has to wake the watch.

  std::mutex mutex_;
  std::condition_variable called_;
  std::condition_variable_any roused_;
  std::vector<Post*> vacant_;
  std::size_t spares_ = 1;
  bool disbanded_ = false;
  std::vector<std::jthread> threads_;  // Last, so that they are joined first.
};

}  // namespace kopi::http
