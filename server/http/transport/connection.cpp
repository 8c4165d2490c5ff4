#include "connection.h"

#include <strings.h>
#include <sys/socket.h>

#include <algorithm>
#include <cerrno>
#include <charconv>
#include <cstring>
#include <system_error>
#include <utility>

#include "core/text/text.h"
#include "http/api/problem.h"

namespace kopi::http {
namespace {

using std::chrono::seconds;

constexpr Clock::time_point kEvicted = Clock::time_point::min();
constexpr std::uint64_t kEndless = UINT64_MAX;

// The length of the head at the start of `input`, or 0 if it is not all there.
std::size_t head_length(std::string_view input) {
  const std::size_t first_end = input.find('\n');
  if (std::min(first_end, input.size()) > 8192) {
    throw Problem(414, "the request line is longer than the limit of 8192 bytes");
  }
  if (input.front() < 'A' || input.front() > 'z') {
    throw Problem(400, "this is not an HTTP request; the server speaks plain HTTP, without TLS");
  }
  for (auto end = first_end; end != std::string_view::npos; end = input.find('\n', end + 1)) {
    if (input[end - 1] != '\r') throw Problem(400, "a line of the request does not end in CRLF");
    if (input[end - 2] == '\n') return end + 1;
  }
  return 0;
}

}  // namespace

bool Connection::is_ready(int socket, short events) {
  pollfd watched{.fd = socket, .events = events};
  return poll(&watched, 1, 0) > 0;
}

// Sends some of `out`, or receives if that is empty. Gives 0 if nothing moved within kWaitSlice,
// and -1 if there is no use in trying again.
ssize_t Connection::transfer(std::string_view out, bool may_wait) {
  if (evicted_) return -1;
  const bool overdue = timed_out() || is_aborted();
  const int flags = overdue || !may_wait ? MSG_DONTWAIT : 0;
  const Clock::time_point start = Clock::now();
  awaited_ = out.empty() ? POLLIN : POLLOUT;
  behind_since_ = start - lag_;
  const ssize_t count = out.empty() ? recv(socket_, &buffer_[end_], buffer_.size() - end_, flags)
                                    : send(socket_, out.data(), out.size(), flags);
  const bool stalled = count < 0 && (errno == EAGAIN || errno == EINTR);
  evicted_ = behind_since_.exchange(kNever) == kEvicted;
  const Duration waited = Clock::now() - start;
  lag_ += waited;
  if (!out.empty()) write_wait_ += waited;
  if (evicted_ || count <= 0) return stalled && !overdue ? 0 : -1;
  lag_ -= std::min<Duration>(lag_, Duration(seconds(1)) * count / 4096);
  return count;
}

void Connection::evict_if_behind(Clock::time_point time) {
  Clock::time_point since = behind_since_;
  // One whose socket is ready is waiting for the server.
  if (since >= time || is_ready(socket_, awaited_)) return;
  // This ends the wait but sends nothing, so that a reply cut short can still end in a reset.
  if (behind_since_.compare_exchange_strong(since, kEvicted)) shutdown(socket_, SHUT_RD);
}

// Appends at least one byte to the buffer, which must have room.
bool Connection::fill() {
  std::memmove(buffer_.data(), buffer_.data() + begin_, end_ - begin_);
  end_ -= std::exchange(begin_, 0);
  ssize_t count = 0;
  while (count == 0) count = transfer({});
  end_ += std::max<ssize_t>(count, 0);
  return count > 0;
}

bool Connection::await_request() {
  // When the server stops, a client that was busy just now may have its next request on the way.
  patience_ = {resources_.options.timeouts.idle, kWaitSlice};
  for (const Clock::time_point idle_since = Clock::now();;) {
    // Some clients send a spare line end after a body. It buys them no time.
    begin_ += std::min(buffered().find_first_not_of("\r\n"), end_ - begin_);
    if (begin_ < end_) return true;
    lag_ = Clock::now() - idle_since;
    if (timed_out() || !fill()) return false;
  }
}

void Connection::await_head() {
  const Duration patience = resources_.options.timeouts.client;
  patience_ = {patience, seconds(1)};
  lag_ = write_wait_ = {};
  chunk_left_ = kEndless;
  while ((allowed_ = head_length(buffered())) == 0) {
    if (buffered().size() == buffer_.size()) {
      throw Problem(431, "the headers are larger than the limit of 32768 bytes");
    }
    if (fill()) continue;
    if (timed_out()) throw Problem(408, "the headers did not arrive in time (--client-timeout)");
    throw Problem(400, "the request was cut off in its headers");
  }
  patience_ = {patience, patience};
  // The service ignores these, so they are renamed: the library would act on them before any
  // handler, and refuses the Accept that Java sends.
  for (std::size_t line = 0; line + 8 < allowed_; line = buffered().find('\n', line) + 1) {
    char* text = &buffer_[begin_ + line];
    for (const char* name : {"accept:", "range:", "upgrade:"}) {
      if (strncasecmp(text, name, std::strlen(name)) == 0) *text = '_';
    }
  }
}

void Connection::end_head() {
  begin_ = 0;
  end_ = allowed_ = std::string_view("\r\n").copy(buffer_.data(), 2);
}

ssize_t Connection::read(char* bytes, std::size_t size) {
  read_failed_ = allowed_ == 0 || (begin_ == end_ && !fill());
  if (read_failed_) return -1;
  const std::size_t count = buffered().copy(bytes, std::min(size, allowed_));
  begin_ += count;
  allowed_ -= count;
  return has_sound_chunk_size({bytes, count}) ? static_cast<ssize_t>(count) : -1;
}

// Before 0.43.4 the library takes "+5" and "5zz" for 5, and "-2" for a chunk without end. It reads
// such a line byte by byte.
bool Connection::has_sound_chunk_size(std::string_view bytes) {
  if (chunk_left_ > 0) {
    chunk_left_ -= std::min<std::uint64_t>(chunk_left_, bytes.size());
    return true;
  }
  if (!(size_line_ += bytes).ends_with('\n')) return true;
  const std::string line = std::exchange(size_line_, {});
  std::uint64_t size = 0;
  const auto [end, error] = std::from_chars(line.data(), line.data() + line.size(), size, 16);
  const std::string_view rest = trimmed(std::string_view(line).substr(end - line.data()), " \t");
  chunk_left_ = size == 0 ? kEndless : std::min(size, kEndless - 2) + 2;
  return error == std::errc() && (rest == "\r\n" || rest.starts_with(';'));
}

ssize_t Connection::write(const char* bytes, std::size_t size) {
  for (std::string_view rest(bytes, size); !rest.empty();) {
    if (!flush(false)) return -1;
    const bool is_slow = write_wait_ >= std::chrono::milliseconds(500);
    const ssize_t count = spool_ ? 0 : transfer(rest, !is_slow);
    if (count < 0) return -1;
    rest.remove_prefix(count);
    if (rest.empty() || !is_slow) continue;
    if (spool(rest)) break;
    write_wait_ = {};
    if (!flush()) return -1;
  }
  return static_cast<ssize_t>(size);
}

// False if the budget or the disk has no room.
bool Connection::spool(std::string_view bytes) try {
  if (!spool_) spool_.emplace(resources_.spool);
  if (!spool_->share.grow(bytes.size())) return false;
  if (!spool_->file) spool_->file = File::temporary();
  spool_->file->write(bytes);
  spool_->size += bytes.size();
  return true;
} catch (const std::system_error&) {
  return false;
}

bool Connection::flush(bool may_wait) {
  for (std::string piece; spool_ && spool_->file && spool_->sent < spool_->size;) {
    piece.resize(std::min<std::uint64_t>(spool_->size - spool_->sent, 64 << 10));
    if (spool_->file->read_at(spool_->sent, piece) < piece.size()) return false;
    const ssize_t count = transfer(piece, may_wait);
    if (count < 0 || (count == 0 && !may_wait)) return count == 0;
    spool_->sent += count;
  }
  spool_.reset();
  return true;
}

void Connection::linger() {
  shutdown(socket_, SHUT_WR);
  if (timed_out()) return;
  patience_ = {seconds(2), kWaitSlice};
  lag_ = {};
  const Duration longest = resources_.options.timeouts.client;
  for (const auto start = Clock::now();
       Clock::now() - start < (resources_.is_stopping() ? kWaitSlice : longest);) {
    begin_ = end_;
    if (!fill()) return;
  }
}

}  // namespace kopi::http
