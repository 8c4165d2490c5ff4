#pragma once

#include <cstdint>
#include <span>
#include <string>
#include <string_view>
#include <vector>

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

// The puzzles of a file or a collection, or of several in turn, sorted into classes. The grids and
// their texts wait in temporary files, so memory is 16 bytes a puzzle and 4 a class. Thread-safe
// once finished.
class ScannedFile {
 public:
  using Index = std::uint32_t;  // Of a puzzle in the file, from 0, or of a class.

  struct Member {
    Key key = 0;
    Index index = 0;

    friend auto operator<=>(const Member&, const Member&) = default;
  };

  using Members = std::span<const Member>;

  ScannedFile(const InputFile& file, const ReadOptions& options, const Progress& progress,
              const Description& defaults = {});
  // Throws NotFound.
  ScannedFile(StoreReader& reader, const std::string& collection, const Progress& progress);

  // For several inputs: add each, and then finish.
  ScannedFile() = default;
  void add(const InputFile& file, const ReadOptions& options, const Description& defaults,
           const Progress& progress);
  void add(StoreReader& reader, const Collection& collection, bool with_texts,
           const Progress& progress);
  void finish(const Progress& progress);

  // The number of the input that a puzzle came from, and that input's name if it is a collection.
  std::size_t input_of(Index index) const;
  std::string_view collection_of(Index index) const { return collections_[input_of(index)]; }

  Index puzzle_count() const { return static_cast<Index>(members_.size()); }
  // Of the last file that was added.
  const ReadNotes& notes() const { return notes_; }
  // Whether any puzzle stands on a page or in a picture.
  bool has_pages() const { return has_pages_; }
  // The first ReadNotes::kMaxListed puzzles with doubtful cells.
  const std::vector<Index>& doubtful() const { return doubtful_; }

  Puzzle puzzle(Index index) const;
  Grid grid(Index index) const { return unpack(record(index).grid); }
  PackedGrid packed_form(const Member& member) const { return record(member.index).form; }
  std::uint64_t position(Index index) const { return record(index).position; }
  // Only with ReadOptions::solutions.
  bool states_wrong_solution(Index index) const { return record(index).wrong_solution; }

  // Classes are numbered in the order of their keys.
  Index class_count() const { return static_cast<Index>(class_starts_.size() - 1); }
  // In file order.
  Members members(Index class_number) const;
  const Member& first(Index class_number) const { return members_[class_starts_[class_number]]; }
  Grid form(Index class_number) const { return unpack(packed_form(first(class_number))); }
  // Their numbers, in the order of their first puzzles.
  std::vector<Index> classes_in_order() const;

 private:
  struct Record {
    std::uint64_t position;
    std::uint64_t line;
    std::uint64_t texts_start;
    std::uint32_t texts_size;
    PackedGrid grid;
    PackedGrid form;
    bool wrong_solution;
  };
  struct Piece;

  void keep(Piece& piece);
  void split_by_form(Index start, Index end);
  Record record(Index index) const;

  File records_ = File::temporary();
  File texts_ = File::temporary();
  ReadCache records_cache_;
  ReadCache texts_cache_;
  std::uint64_t texts_size_ = 0;
  std::vector<Member> members_;
  std::vector<Index> class_starts_;  // In members_, and its size at the end.
  std::vector<Index> input_starts_;
  std::vector<std::string> collections_;
  ReadNotes notes_;
  bool has_pages_ = false;
  std::vector<Index> doubtful_;
};

}  // namespace kopi
