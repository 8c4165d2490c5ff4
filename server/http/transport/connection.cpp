#include "connection.h"

#include <fmt/format.h>
#include <poll.h>
#include <sys/socket.h>

#include <algorithm>
#include <cerrno>
#include <cstring>
#include <utility>

#include "http/api/problem.h"
#include "worker_pool.h"

namespace kopi::http {
namespace {

using std::chrono::milliseconds;
using std::chrono::seconds;

constexpr Clock::time_point kNotWaiting = Clock::time_point::max();
constexpr Clock::time_point kEvicted = Clock::time_point::min();

// How soon a waiting connection notices that the server is stopping.
constexpr Duration kWaitSlice = milliseconds(200);
// How long a reply's work stands still for a slow client before the rest is queued on disk.
constexpr Duration kWaitBeforeSpooling = milliseconds(500);

bool would_block() {
  return errno == EAGAIN || errno == EINTR;
}

// The length of the head at the start of `input`, or 0 if it is not all there.
std::size_t head_length(std::string_view input) {
  const std::size_t first_end = input.find('\n');
  if (std::min(first_end, input.size()) > Connection::kMaxRequestLine) {
    throw Problem(414, fmt::format("the request line is longer than the limit of {} bytes",
                                   Connection::kMaxRequestLine));
  }
  if (!input.empty() && (input.front() < 'A' || input.front() > 'z')) {
    throw Problem(400, "this is not an HTTP request; the server speaks plain HTTP, without TLS");
  }
  for (auto end = first_end; end != std::string_view::npos; end = input.find('\n', end + 1)) {
    if (input[end - 1] != '\r') throw Problem(400, "a line of the request does not end in CRLF");
    if (input[end - 2] == '\n') return end + 1;
  }
  return 0;
}

}  // namespace

Connection::Connection(Socket socket, Traffic& traffic)
    : socket_(std::move(socket)),
      traffic_(traffic),
      remote_address_(socket_.remote_address()),
      local_address_(socket_.local_address()),
      behind_since_(kNotWaiting) {
  ++traffic_.resources.connections;
}

Connection::~Connection() {
  --traffic_.resources.connections;
}

Duration Connection::patience() const {
  const bool stopping = traffic_.stopping;
  switch (phase_) {
    case Phase::kHead:
      return stopping ? seconds(1) : traffic_.timeouts.client;
    case Phase::kLinger:
      return stopping ? kWaitSlice : seconds(2);
    default:
      return traffic_.timeouts.client;
  }
}

// Waits for one slice of time at most. False if there is no use in trying again.
bool Connection::wait(short events) {
  WorkerPool::release_slot();
  const Clock::time_point since = Clock::now() - lag_;
  behind_since_ = since;
  socket_.wait_for(events, std::clamp(patience() - lag_, {}, kWaitSlice));
  if (behind_since_.exchange(kNotWaiting) == kEvicted || traffic_.aborting) broken_ = true;
  lag_ = Clock::now() - since;
  timed_out_ = lag_ >= patience();
  return !broken_ && !timed_out_;
}

void Connection::earn(std::size_t bytes) {
  lag_ -= std::min<Duration>(lag_, Duration(seconds(1)) * bytes / kLeastRate);
}

// Appends what has arrived to the buffer, which must have room. False if nothing more can come.
bool Connection::receive_some() {
  if (broken_ || traffic_.aborting) return false;
  std::memmove(buffer_.data(), buffer_.data() + begin_, end_ - begin_);
  end_ -= std::exchange(begin_, 0);
  const ssize_t count = recv(socket_.descriptor(), buffer_.data() + end_, buffer_.size() - end_, 0);
  if (count <= 0) return count < 0 && would_block();
  end_ += count;
  earn(count);
  return true;
}

// Appends at least one byte to the buffer, which must have room.
bool Connection::fill() {
  const std::size_t before = buffered().size();
  while (receive_some()) {
    if (buffered().size() > before) return true;
    if (!wait(POLLIN)) break;
  }
  return false;
}

void Connection::park() {
  if (!idle_since_) idle_since_ = Clock::now();
  behind_since_ = *idle_since_;
}

bool Connection::has_input() const {
  return socket_.wait_for(POLLIN, {});
}

bool Connection::resume() {
  return behind_since_.exchange(kNotWaiting) != kEvicted && receive_some();
}

bool Connection::begin_request() {
  // Some clients send a spare line end after a body.
  begin_ += std::min(buffered().find_first_not_of("\r\n"), buffered().size());
  if (begin_ == end_) return false;
  idle_since_.reset();
  lag_ = write_wait_ = {};
  return true;
}

std::string_view Connection::read_head() {
  phase_ = Phase::kHead;
  std::size_t length = 0;
  while ((length = head_length(buffered())) == 0) {
    if (buffered().size() == kMaxHead) {
      throw Problem(431,
                    fmt::format("the headers are larger than the limit of {} bytes", kMaxHead));
    }
    if (fill()) continue;
    if (timed_out_) throw Problem(408, "the headers did not arrive in time (--client-timeout)");
    throw Problem(400, "the request was cut off in its headers");
  }
  phase_ = Phase::kTransfer;
  const std::string_view head = buffered().substr(0, length);
  begin_ += length;
  return head;
}

std::size_t Connection::read(std::span<char> into) {
  if (begin_ == end_ && !fill()) return 0;
  const std::size_t count = buffered().copy(into.data(), into.size());
  begin_ += count;
  return count;
}

std::size_t Connection::send_some(std::string_view bytes) {
  if (broken_) return 0;
  const ssize_t count = send(socket_.descriptor(), bytes.data(), bytes.size(), MSG_NOSIGNAL);
  if (count < 0) {
    broken_ = broken_ || !would_block();
    return 0;
  }
  earn(count);
  return count;
}

// Sends as much as the client takes without waiting.
void Connection::send_spooled() {
  while (spool_ && !spool_->front().empty()) {
    const std::size_t count = send_some(spool_->front());
    if (count == 0) return;
    spool_->pop(count);
  }
}

void Connection::wait_to_send() {
  const Duration lag_before = lag_;
  if (broken_ || !wait(POLLOUT)) throw Problem(kClientGone, "the client stopped reading");
  write_wait_ += lag_ - lag_before;
}

void Connection::write(std::string_view bytes, bool may_spool) {
  if (spool_) {
    send_spooled();
    if (!broken_ && spool_->push(bytes)) return;
    flush();
  }
  for (bytes.remove_prefix(send_some(bytes)); !bytes.empty();
       bytes.remove_prefix(send_some(bytes))) {
    if (may_spool && write_wait_ >= kWaitBeforeSpooling) {
      if (spool_.emplace(traffic_.resources.spool).push(bytes)) return;
      spool_.reset();
    }
    wait_to_send();
  }
}

void Connection::flush() {
  for (send_spooled(); spool_ && !spool_->front().empty(); send_spooled()) wait_to_send();
  spool_.reset();
}

void Connection::linger() {
  shutdown(socket_.descriptor(), SHUT_WR);
  if (timed_out_) return;
  phase_ = Phase::kLinger;
  lag_ = {};
  const Clock::time_point start = Clock::now();
  do {
    begin_ = end_;
  } while (fill() &&
           Clock::now() - start < (traffic_.stopping ? kWaitSlice : traffic_.timeouts.client));
}

bool Connection::client_gone() const {
  return broken_ || socket_.wait_for(POLLRDHUP, {});
}

std::optional<Clock::time_point> Connection::behind_since() const {
  const Clock::time_point since = behind_since_;
  if (since == kNotWaiting || since == kEvicted) return std::nullopt;
  return since;
}

bool Connection::evict(Clock::time_point behind_since) {
  if (!behind_since_.compare_exchange_strong(behind_since, kEvicted)) return false;
  // Ends the wait but sends nothing, so that a reply cut short can still end in a reset.
  shutdown(socket_.descriptor(), SHUT_RD);
  return true;
}

}  // namespace kopi::http
