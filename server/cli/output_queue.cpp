#include "cli/output_queue.h"

#include <poll.h>
#include <sys/stat.h>

#include <algorithm>
#include <climits>
#include <string>
#include <system_error>

namespace kopi::cli {
namespace {

bool has_a_reader(const File& output) {
  struct stat status {};
  return fstat(output.descriptor(), &status) == 0 && !S_ISREG(status.st_mode);
}

}  // namespace

OutputQueue::OutputQueue(File& output) : output_(output), may_queue_(has_a_reader(output)) {}

void OutputQueue::write(std::string_view bytes) {
  if (may_queue_) {
    bytes = write_while_patient(bytes);
    if (bytes.empty()) return;
    try {
      if (!queue_) queue_ = File::temporary();
      queue_->write(bytes);
      queued_ += bytes.size();
      return;
    } catch (const std::system_error&) {
      may_queue_ = false;
    }
    flush();
  }
  output_.write(bytes);
}

std::string_view OutputQueue::write_while_patient(std::string_view bytes) {
  while (!bytes.empty() && patience_.count() > 0) {
    pollfd room{output_.descriptor(), POLLOUT, 0};
    if (poll(&room, 1, 0) <= 0) {
      const auto began = std::chrono::steady_clock::now();
      poll(&room, 1, 100);
      patience_ -= std::chrono::steady_clock::now() - began;
      continue;
    }
    // More might block.
    const std::string_view piece = bytes.substr(0, PIPE_BUF);
    output_.write(piece);
    bytes.remove_prefix(piece.size());
  }
  return bytes;
}

void OutputQueue::flush() {
  std::string piece;
  for (std::uint64_t sent = 0; queue_ && sent < queued_; sent += piece.size()) {
    piece.resize(std::min<std::uint64_t>(1 << 16, queued_ - sent));
    queue_->read_at(sent, piece);
    output_.write(piece);
  }
  queue_.reset();
  queued_ = 0;
}

}  // namespace kopi::cli
