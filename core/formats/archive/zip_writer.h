// Writes a zip archive with libzip. The content waits in temporary files, not in memory.
#pragma once

#include <cstdint>
#include <functional>
#include <string>
#include <vector>

#include "core/support/file.h"
#include "core/support/sha256.h"

namespace kopi {

class ZipWriter {
 public:
  // Returns the SHA-256 of what `write` gave.
  Digest add(std::string name, const std::function<void(const ByteSink&)>& write);
  void finish(const ByteSink& out);

 private:
  struct Entry {
    std::string name;
    std::uint64_t start = 0;
    std::uint64_t size = 0;
  };

  File content_ = File::temporary();
  std::vector<Entry> entries_;
};

}  // namespace kopi
