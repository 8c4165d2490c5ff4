#pragma once

#include <algorithm>
#include <cstddef>
#include <functional>
#include <span>
#include <string_view>

namespace kopi {

// A stream of bytes that is read once, from the start.
class ByteSource {
 public:
  virtual ~ByteSource() = default;

  // Fills the front of `buffer` and returns how much: possibly less than fits, 0 only at the end.
  virtual std::size_t read(std::span<char> buffer) = 0;
};

// Reads text that the caller keeps alive.
class StringSource final : public ByteSource {
 public:
  explicit StringSource(std::string_view text) : rest_(text) {}

  std::size_t read(std::span<char> buffer) override {
    const std::size_t count = rest_.copy(buffer.data(), buffer.size());
    rest_.remove_prefix(count);
    return count;
  }

 private:
  std::string_view rest_;
};

// Takes output piece by piece, and throws to stop its writer. Pieces may be small: it buffers.
using ByteSink = std::function<void(std::string_view)>;

}  // namespace kopi
