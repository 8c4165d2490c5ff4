#pragma once

#include <cstdint>

namespace kopi {

// A number from 0 that can be used as any other, but only on purpose be given for one of its kind.
template <typename Kind>
class Numbered {
 public:
  Numbered() = default;
  explicit Numbered(std::uint64_t value) : value_(static_cast<std::uint32_t>(value)) {}

  operator std::uint32_t() const { return value_; }  // NOLINT(google-explicit-constructor)
  void operator++() { ++value_; }

 private:
  std::uint32_t value_ = 0;
};

// Of a puzzle among those that were scanned. Its position, which users see, also counts the rows
// that were skipped.
using Ordinal = Numbered<struct PuzzleOfAScan>;
// Of a class among those that were scanned, in the order of their keys.
using ClassNumber = Numbered<struct ClassOfAScan>;

}  // namespace kopi
