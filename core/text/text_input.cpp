#include "core/text/text_input.h"

#include <fmt/format.h>

#include <cstring>

#include "core/support/error.h"

namespace kopi {
namespace {

// Searches a stretch at a time, so that a file with only one kind of line end is not scanned to
// the end of the window for the other on every line.
std::size_t find_line_end(std::string_view text, std::size_t from) {
  constexpr std::size_t kStretch = 512;
  for (; from < text.size(); from += kStretch) {
    const std::string_view stretch = text.substr(from, kStretch);
    const std::size_t feed = stretch.find('\n');
    const std::size_t end = std::min(feed, stretch.substr(0, feed).find('\r'));
    if (end != text.npos) return from + end;
  }
  return text.size();
}

}  // namespace

bool TextInput::next_line(Line& line) {
  std::size_t length = 0;
  while (ahead(length + 1).size() > length) {
    length = find_line_end(window_, length);
    if (length > kMaxLine) {
      throw LimitError(fmt::format("the line is over the limit of {} MiB", kMaxLine >> 20), {line_},
                       "no_line_ends");
    }
    if (length < window_.size()) break;
  }
  if (window_.empty()) return false;
  const std::string_view rest = ahead(length + 3).substr(length);
  // CR CR LF is what CRLF becomes when it is written out in text mode on Windows.
  const std::size_t ending = rest.starts_with("\r\r\n") ? 3 : rest.starts_with("\r\n") ? 2 : 1;
  line = {window_.substr(0, length), rest.substr(0, ending), line_, {offset_}};
  pass(length + line.ending.size(), 1);
  line.span.end = offset_;
  return true;
}

std::size_t TextInput::read(std::span<char> buffer) {
  if (window_.empty() && !ended_) {
    const std::size_t count = source_.read(buffer);
    ended_ = count == 0;
    offset_ += count;
    return count;
  }
  const std::size_t count = window_.copy(buffer.data(), buffer.size());
  pass(count, 0);
  return count;
}

void TextInput::fill(std::size_t wanted) {
  if (ended_) return;
  constexpr std::size_t kLeastCapacity = 1 << 16;
  std::size_t size = window_.size();
  if (wanted > capacity_) {
    capacity_ = std::max({wanted, 2 * capacity_, kLeastCapacity});
    std::unique_ptr<char[]> larger(new char[capacity_]);
    window_.copy(larger.get(), size);
    buffer_ = std::move(larger);
  } else if (size != 0 && window_.data() != buffer_.get()) {
    std::memmove(buffer_.get(), window_.data(), size);
  }
  window_ = {buffer_.get(), size};
  while (size < wanted && !ended_) {
    const std::size_t count = source_.read({buffer_.get() + size, capacity_ - size});
    ended_ = count == 0;
    size += count;
    window_ = {buffer_.get(), size};
  }
}

}  // namespace kopi
