#include "reply_spool.h"

#include <algorithm>
#include <system_error>

namespace kopi::http {

bool ReplySpool::push(std::string_view bytes) {
  full_ = full_ || !share_.grow(bytes.size());
  if (full_) return false;
  try {
    if (!file_) file_ = File::temporary();
    file_->write(bytes);
    written_ += bytes.size();
  } catch (const std::system_error&) {
    full_ = true;
  }
  return !full_;
}

std::string_view ReplySpool::front() {
  constexpr std::uint64_t kPiece = 64 << 10;
  if (front_.empty() && file_ && loaded_ < written_) {
    front_.resize(std::min(kPiece, written_ - loaded_));
    loaded_ += file_->read_at(loaded_, front_);
  }
  return front_;
}

}  // namespace kopi::http
