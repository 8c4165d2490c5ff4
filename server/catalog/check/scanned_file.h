#pragma once

#include <cstdint>
#include <span>
#include <vector>

#include "catalog/file_puzzle.h"
#include "core/formats/reader.h"
#include "core/support/file.h"
#include "core/support/input_file.h"
#include "core/support/progress.h"
#include "core/symmetry/hash.h"

namespace kopi {

// A file's puzzles, sorted into classes. The grids and their texts wait in temporary files, so
// memory is 16 bytes a puzzle and 4 a class. Thread-safe once made.
class ScannedFile {
 public:
  using Index = std::uint32_t;  // Of a puzzle in the file, from 0, or of a class.

  struct Member {
    Key key = 0;
    Index index = 0;

    friend auto operator<=>(const Member&, const Member&) = default;
  };

  ScannedFile(const InputFile& file, const ReadOptions& options, const Progress& progress);

  Index puzzle_count() const { return static_cast<Index>(members_.size()); }
  const ReadNotes& notes() const { return notes_; }
  // Whether any puzzle stands on a page or in a picture.
  bool has_pages() const { return has_pages_; }
  // The first ReadNotes::kMaxListed puzzles with doubtful cells.
  const std::vector<Index>& doubtful() const { return doubtful_; }

  FilePuzzle puzzle(Index index) const;
  Grid grid(Index index) const { return unpack(record(index).grid); }

  // Classes are numbered in the order of their keys.
  Index class_count() const { return static_cast<Index>(class_starts_.size() - 1); }
  // In file order.
  std::span<const Member> members(Index class_number) const;
  const Member& first(Index class_number) const { return members_[class_starts_[class_number]]; }
  Grid form(Index class_number) const { return unpack(record(first(class_number).index).form); }

 private:
  struct Record {
    std::uint64_t position;
    std::uint64_t line;
    std::uint64_t texts_start;
    std::uint32_t texts_size;
    PackedGrid grid;
    PackedGrid form;
  };
  struct Piece;

  static void scan(std::span<const Entry> entries, std::uint64_t first, Piece& piece);
  void keep(Piece& piece);
  void find_classes(const Progress& progress);
  void split_by_form(Index start, Index end);
  Record record(Index index) const;

  File records_ = File::temporary();
  File texts_ = File::temporary();
  std::uint64_t texts_size_ = 0;
  std::vector<Member> members_;
  std::vector<Index> class_starts_;  // In members_, and its size at the end.
  ReadNotes notes_;
  bool has_pages_ = false;
  std::vector<Index> doubtful_;
};

}  // namespace kopi
