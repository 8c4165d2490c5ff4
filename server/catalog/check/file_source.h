#pragma once

#include <cstdint>
#include <functional>
#include <span>
#include <vector>

#include "catalog/check/scanned_file.h"
#include "store/store.h"

namespace kopi {

// A file as a source of matches, but for its index entries. A class's key here is its number, and a
// puzzle's id is its index, which is also its age. Thread-safe.
class FileSource : public ClassSource {
 public:
  // The puzzles of a class that it gives as matches.
  enum class Given : std::uint8_t { kFirst, kAll };

  FileSource(const ScannedFile& file, Given given) : file_(file), given_(given) {}

  const ScannedFile& file() const { return file_; }

  void visit_members(std::span<const Key> class_keys,
                     const std::function<void(const Member&)>& visit) final;
  std::vector<Key> class_keys(IndexTable /*index*/, std::span<const Key> shortened) final {
    return {shortened.begin(), shortened.end()};
  }
  int class_shift(IndexTable /*index*/) const final { return 0; }

 protected:
  Given given() const { return given_; }

 private:
  const ScannedFile& file_;
  Given given_;
};

}  // namespace kopi
