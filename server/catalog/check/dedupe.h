#pragma once

#include <cstdint>
#include <vector>

#include "catalog/check/scanned_file.h"

namespace kopi {

// Chooses the puzzles of a file to keep: the first of each class that no other file has.
class Deduplication {
 public:
  // `file` must outlive it.
  explicit Deduplication(const ScannedFile& file);

  void drop_classes_of(const ScannedFile& other);

  bool keeps(std::uint64_t index) const { return kept_.at(index); }
  std::uint64_t repeats() const { return file_.puzzle_count() - file_.class_count(); }
  std::uint64_t found_elsewhere() const { return found_elsewhere_; }
  std::uint64_t kept() const { return file_.class_count() - found_elsewhere_; }

 private:
  const ScannedFile& file_;
  std::vector<bool> kept_;
  std::uint64_t found_elsewhere_ = 0;
};

}  // namespace kopi
