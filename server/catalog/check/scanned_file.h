#pragma once

#include <array>
#include <cstdint>
#include <numeric>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "catalog/check/numbers.h"
#include "catalog/results.h"
#include "core/formats/reader.h"
#include "core/support/file.h"
#include "core/support/input_file.h"
#include "core/support/progress.h"
#include "core/support/read_cache.h"
#include "core/symmetry/hash.h"
#include "store/records.h"
#include "store/store.h"

namespace kopi {

// A scanned puzzle, with the key of its class.
struct KeyedOrdinal {
  Key key = 0;
  Ordinal index;

  friend auto operator<=>(const KeyedOrdinal&, const KeyedOrdinal&) = default;
};
using KeyedOrdinals = std::span<const KeyedOrdinal>;

// The puzzles of a file or a collection, or of several in turn, sorted into classes. The grids and
// their texts wait in temporary files, so memory is 16 bytes a puzzle and 4 a class. Thread-safe
// once finished.
class ScannedFile {
 public:
  ScannedFile(const InputFile& file, const ReadOptions& options, const Progress& progress,
              const Description& defaults = {});
  // Throws NotFound.
  ScannedFile(StoreReader& reader, const std::string& collection, const Progress& progress);
  // Without their texts.
  ScannedFile(std::span<const Puzzle> stored, const Progress& progress);

  // For several inputs: add each, and then finish.
  ScannedFile() = default;
  void add(const InputFile& file, const ReadOptions& options, const Description& defaults,
           const Progress& progress);
  void add(StoreReader& reader, const Collection& collection, bool with_texts,
           const Progress& progress);
  void finish(const Progress& progress);

  // The number of the input that a puzzle came from, and that input's name if it is a collection.
  std::size_t input_of(Ordinal index) const;
  std::string_view collection_of(Ordinal index) const { return collections_[input_of(index)]; }

  std::uint32_t puzzle_count() const { return static_cast<std::uint32_t>(members_.size()); }
  // The puzzles that count for a match of this side, and their pairs. See CountPairs.
  double rivals(int side) const;
  double pairs_within(int side) const { return rivals(side) * (rivals(side) - 1) / 2; }
  // Of the last file that was added.
  const ReadNotes& notes() const { return notes_; }
  // How many puzzles are not classic 9x9 grids.
  std::uint64_t others() const { return std::reduce(others_.begin(), others_.end()); }
  // Whether any puzzle stands on a page or in a picture.
  bool has_pages() const { return has_pages_; }
  // The first ReadNotes::kMaxListed puzzles with doubtful cells.
  const std::vector<Ordinal>& doubtful() const { return doubtful_; }
  // All those with cells that a person corrected.
  const std::vector<Ordinal>& corrected() const { return corrected_; }

  Puzzle puzzle(Ordinal index) const;
  struct Bytes {
    GridBytes grid;
    GridBytes form;
    std::optional<Date> published;
    bool is_described = false;  // Else puzzle() has nothing but its grid and place.
  };
  Bytes bytes(Ordinal index) const { return bytes_in(slot(index)); }
  AnyGrid grid(Ordinal index) const { return bytes(index).grid.grid(); }
  std::uint64_t position(Ordinal index) const { return slot(index).position; }
  // Only with ReadOptions::solutions.
  bool states_wrong_solution(Ordinal index) const { return slot(index).wrong_solution; }

  // Classes are numbered in the order of their keys.
  std::uint32_t class_count() const { return static_cast<std::uint32_t>(class_starts_.size() - 1); }
  // In file order.
  KeyedOrdinals members(ClassNumber class_number) const;
  const KeyedOrdinal& first(ClassNumber class_number) const {
    return members_[class_starts_[class_number]];
  }
  AnyGrid form(ClassNumber class_number) const {
    return bytes(first(class_number).index).form.grid();
  }
  // Their numbers, in the order of their first puzzles.
  std::vector<ClassNumber> classes_in_order() const;

 private:
  struct Slot {
    std::uint64_t position;
    std::uint64_t line;
    std::uint64_t texts_start;
    std::uint32_t texts_size;
    std::uint32_t boards_size;  // Unless it is 0, the grid and form come before the texts instead.
    PackedGrid grid;
    PackedGrid form;
    bool wrong_solution;
    std::uint8_t side;
    std::optional<Date> published;
  };
  struct Piece;

  void keep(Piece& piece);
  void split_by_form(std::uint32_t start, std::uint32_t end);
  Slot slot(Ordinal index) const;
  Bytes bytes_in(const Slot& found) const;

  File slots_ = File::temporary();
  File texts_ = File::temporary();
  ReadCache slots_cache_;
  ReadCache texts_cache_;
  std::uint64_t texts_size_ = 0;
  std::vector<KeyedOrdinal> members_;
  std::vector<std::uint32_t> class_starts_;  // In members_, and its size at the end.
  std::vector<std::uint32_t> input_starts_;
  std::vector<std::string> collections_;
  ReadNotes notes_;
  bool has_pages_ = false;
  std::array<std::uint64_t, kMaxSide + 1> others_{};  // By side.
  std::vector<Ordinal> doubtful_;
  std::vector<Ordinal> corrected_;
};

}  // namespace kopi
