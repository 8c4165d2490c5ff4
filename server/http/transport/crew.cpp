#include "http/transport/crew.h"

#include <exception>
#include <utility>

namespace kopi::http {
namespace {

// A job holds its post for one to two of these at most.
constexpr Duration kWatchInterval = std::chrono::milliseconds(2);

}  // namespace

thread_local Crew::Duty Crew::duty_;

Crew::Crew(std::size_t posts, std::function<Job()> await_job)
    : await_job_(std::move(await_job)), posts_(posts) {
  for (Post& post : posts_) vacant_.push_back(&post);
  threads_.emplace_back([this] { work(); });
}

Crew::~Crew() {
  const std::lock_guard lock(mutex_);
  disbanded_ = true;
  called_.notify_all();
}

bool Crew::watch(Duration longest, const std::stop_token& stop) {
  // Set before the posts are looked at, so that no job can begin unnoticed by both sides.
  dozing_ = true;
  const bool busy = relieve_slow_jobs();
  std::unique_lock lock(mutex_);
  call_spares();
  if (!busy && vacant_.empty()) {
    roused_.wait_for(lock, stop, longest, [&] { return !dozing_; });
    return true;
  }
  dozing_ = false;
  const bool staffed = spares_ > 0 || vacant_.size() < posts_.size();
  lock.unlock();
  std::this_thread::sleep_for(kWatchInterval);
  return staffed;
}

void Crew::step_aside() {
  const Duty duty = std::exchange(duty_, {});
  if (duty.crew != nullptr) duty.crew->relieve(*duty.post, duty.ticket);
}

void Crew::work() {
  std::unique_lock lock(mutex_);
  while (true) {
    called_.wait(lock, [&] { return disbanded_ || !vacant_.empty(); });
    if (disbanded_) return;
    Post& post = *vacant_.back();
    vacant_.pop_back();
    --spares_;
    lock.unlock();
    if (!hold(post)) return;
    lock.lock();
    ++spares_;
  }
}

// Runs jobs until the post is lost. False if there are no more.
bool Crew::hold(Post& post) {
  while (const Job job = await_job_()) {
    const std::uint64_t ticket = ++post.ticket;
    if (dozing_ && dozing_.exchange(false)) {
      const std::lock_guard lock(mutex_);
      roused_.notify_one();
    }
    duty_ = {this, &post, ticket};
    job();
    duty_ = {};
    if (!post.end(ticket)) return true;
  }
  return false;
}

void Crew::relieve(Post& post, std::uint64_t ticket) {
  if (!post.end(ticket)) return;
  const std::lock_guard lock(mutex_);
  vacant_.push_back(&post);
  call_spares();
}

// False if no post has seen a job since the last time.
bool Crew::relieve_slow_jobs() {
  bool busy = false;
  for (Post& post : posts_) {
    const std::uint64_t ticket = post.ticket;
    if (ticket != std::exchange(post.watched_ticket, ticket)) {
      busy = true;
    } else if (ticket % 2 == 1) {
      relieve(post, ticket);
    }
  }
  return busy;
}

// With the mutex held.
void Crew::call_spares() {
  if (disbanded_ || vacant_.empty()) return;
  called_.notify_one();
  try {
    for (; spares_ < vacant_.size(); ++spares_) threads_.emplace_back([this] { work(); });
  } catch (const std::exception&) {
    // The post goes to the next thread that finishes, or to one that a later watch can start.
  }
}

}  // namespace kopi::http
