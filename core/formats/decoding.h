#pragma once

#include <cstdint>
#include <memory>
#include <vector>

#include "core/support/bytes.h"

namespace kopi {

// A file's text: inflated if it is gzip, as UTF-8 if it is UTF-16, and without a byte-order mark.
// Other bytes pass as they are. `file` must outlive this, and is first read by the constructor.
class DecodedSource final : public ByteSource {
 public:
  // Throws LimitError once the file, after inflating, is over `max_bytes`.
  DecodedSource(ByteSource& file, std::uint64_t max_bytes);

  std::size_t read(std::span<char> buffer) override { return stages_.back()->read(buffer); }

  bool had_utf8_mark() const { return had_utf8_mark_; }

 private:
  std::vector<std::unique_ptr<ByteSource>> stages_;  // Each reads from the one before.
  bool had_utf8_mark_ = false;
};

}  // namespace kopi
