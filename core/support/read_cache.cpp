#include "core/support/read_cache.h"

#include <algorithm>

namespace kopi {

void ReadCache::read(const File& file, std::uint64_t offset, std::span<char> buffer) const {
  constexpr std::size_t kPageBytes = 4096;
  while (!buffer.empty()) {
    const std::uint64_t page = offset / kPageBytes;
    Slot& slot = slots_[page % slots_.size()];
    const std::lock_guard lock(slot.mutex);
    if (slot.page != page) {
      slot.page.reset();  // In case the read fails.
      slot.bytes.resize(kPageBytes);
      file.read_at(page * kPageBytes, slot.bytes);
      slot.page = page;
    }
    const std::size_t count = std::min(buffer.size(), kPageBytes - offset % kPageBytes);
    std::copy_n(&slot.bytes[offset % kPageBytes], count, buffer.data());
    buffer = buffer.subspan(count);
    offset += count;
  }
}

}  // namespace kopi
