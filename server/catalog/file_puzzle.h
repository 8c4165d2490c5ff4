#pragma once

#include <cstdint>
#include <optional>
#include <string>

#include "core/formats/reader.h"
#include "store/records.h"

namespace kopi {

// What the database itself recorded of a puzzle.
struct Receipt {
  PuzzleId id = 0;
  Timestamp at = 0;
  bool origin_changed = false;  // Its author or a date is not as it was then.

  static Receipt of(const Puzzle& puzzle) {
    return {puzzle.id, puzzle.received_at,
            !puzzle.history.empty() && !changes_of_origin(puzzle.about, puzzle.history).empty()};
  }
};

// A puzzle of a file that is read but not stored, or of a collection that is taken as a file.
struct FilePuzzle {
  std::uint64_t position = 0;  // From 1.
  std::uint64_t line = 0;      // 0 on a page or in a picture.
  Description about;
  Grid grid;
  Origin origin;
  std::string crop;  // A JPEG of the grid on its page, if ReadOptions::crops asked for one.
  std::optional<Receipt> receipt;

  static FilePuzzle of(const Entry& entry) {
    return {entry.position, entry.line,        entry.described(),
            entry.grid,     Origin::of(entry), entry.extras().crop};
  }
};

}  // namespace kopi
