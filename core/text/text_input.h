#pragma once

#include <cstdint>
#include <memory>
#include <string_view>

#include "core/support/bytes.h"

namespace kopi {

// Bytes of a file's decoded text, from `begin` up to `end`.
struct Span {
  std::uint64_t begin = 0;
  std::uint64_t end = 0;

  friend bool operator==(const Span&, const Span&) = default;
};

struct Line {
  std::string_view text;    // Without its line end.
  std::string_view ending;  // Empty on a last line that has none.
  std::uint64_t number = 0;
  Span span;  // With its line end.
};

// A window on a stream, which must outlive it. Views last until it next looks further ahead.
class TextInput final : public ByteSource {
 public:
  static constexpr std::size_t kMaxLine = 8 << 20;

  explicit TextInput(ByteSource& source) : source_(source) {}

  // What lies ahead: at least `wanted` bytes unless the file ends first.
  std::string_view ahead(std::size_t wanted) {
    if (window_.size() < wanted) fill(wanted);
    return window_;
  }

  // Passes bytes that ahead() has shown, among which are `lines` line ends.
  void pass(std::size_t bytes, std::uint64_t lines) {
    window_.remove_prefix(bytes);
    offset_ += bytes;
    line_ += lines;
  }

  // False at the end. Lines end in LF, CRLF or CR; throws LimitError for one over kMaxLine.
  bool next_line(Line& line);

  // Does not count lines.
  std::size_t read(std::span<char> buffer) override;

  std::uint64_t offset() const { return offset_; }
  std::uint64_t line() const { return line_; }  // Of the next byte, from 1.

 private:
  void fill(std::size_t wanted);

  ByteSource& source_;
  std::unique_ptr<char[]> buffer_;
  std::size_t capacity_ = 0;
  std::string_view window_;
  bool ended_ = false;
  std::uint64_t offset_ = 0;
  std::uint64_t line_ = 1;
};

}  // namespace kopi
