#pragma once

#include <cstdint>
#include <memory>
#include <vector>

#include "core/support/bytes.h"

namespace kopi {

// A file's text: inflated if it is gzip, as UTF-8 if it is UTF-16, and without a byte-order mark.
// Other bytes pass as they are. `file` must outlive this.
class DecodedSource final : public ByteSource {
 public:
  // Throws LimitError once the file, after inflating, is over `max_bytes`.
  DecodedSource(ByteSource& file, std::uint64_t max_bytes) : file_(file), max_bytes_(max_bytes) {}

  std::size_t read(std::span<char> buffer) override { return text().read(buffer); }

  bool had_utf8_mark() {
    text();
    return had_utf8_mark_;
  }

 private:
  // Looks at the start of the file on the first call.
  ByteSource& text();

  ByteSource& file_;
  std::uint64_t max_bytes_;
  std::vector<std::unique_ptr<ByteSource>> stages_;  // Each reads from the one before.
  bool had_utf8_mark_ = false;
};

}  // namespace kopi
