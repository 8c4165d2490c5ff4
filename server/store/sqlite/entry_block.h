#pragma once

#include <array>
#include <cstdint>
#include <span>
#include <vector>

#include "store/indexes.h"

// How an index's entries are packed. Databases hold this, so it never changes.
//
// An entry's *place* is the first 40 bits of its key and then the first 24 of its class, so that
// even a crowd under one key is spread over many places. A row holds a run of entries, and has the
// place of the last as its id. No place is split between rows. The row's bits are, lowest first:
//
//   count (32), four widths (7 each), and for each entry from the last to the first:
//   the step down to its place | the rest of its class, then of its key | payload 0 | payload 1
namespace kopi::sqlite {

// A class's *stem* is the first 32 bits of its key. Only the index of solutions keeps more.
inline constexpr int kStemShift = 32;
inline Key stem_of(Key class_key) {
  return class_key >> kStemShift;
}

struct PackedEntry {
  std::int64_t place = 0;
  std::array<std::uint64_t, 3> rest{};

  // The bits of the class that are not stored come back as 0.
  static PackedEntry of(const IndexDefinition& index, const IndexEntry& entry);
  IndexEntry unpacked(const IndexDefinition& index) const;

  friend auto operator<=>(const PackedEntry&, const PackedEntry&) = default;
};

struct PlaceRange {
  std::int64_t first = 0;
  std::int64_t last = 0;

  static PlaceRange of_key(Key key);
};

// `entries` ascend, and are not empty.
std::vector<std::uint8_t> encode_block(std::span<const PackedEntry> entries);

// One row, whose entries are unpacked only as they are asked for.
class EntryBlock {
 public:
  // Throws StoreError if the row is damaged.
  void load(std::int64_t place, std::span<const std::uint8_t> bytes);

  // Of its entries, ascending.
  std::span<const std::int64_t> places() const { return places_; }
  PackedEntry entry(std::size_t index) const;

 private:
  std::uint64_t bits_at(std::size_t position, int width) const;

  std::vector<std::uint8_t> bytes_;  // With room to read past the last entry.
  std::array<int, 4> widths_{};
  std::size_t stride_ = 0;
  std::vector<std::int64_t> places_;
};

}  // namespace kopi::sqlite
