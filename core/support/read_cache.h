#pragma once

#include <cstdint>
#include <mutex>
#include <optional>
#include <span>
#include <vector>

#include "core/support/file.h"

namespace kopi {

// Keeps 2 MiB of a file that no longer changes, so that small reads near each other share one
// system call. Thread-safe.
class ReadCache {
 public:
  // The bytes must all be in `file`, which is the same in every call.
  void read(const File& file, std::uint64_t offset, std::span<char> buffer) const;

 private:
  struct Slot {
    std::mutex mutex;
    std::optional<std::uint64_t> page;
    std::vector<char> bytes;
  };

  mutable std::vector<Slot> slots_ = std::vector<Slot>(512);
};

}  // namespace kopi
