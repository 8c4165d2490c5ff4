#pragma once

#include <cstdint>
#include <string>

#include "core/formats/reader.h"
#include "store/origin.h"

namespace kopi {

// A puzzle of a file that is read but not stored.
struct FilePuzzle {
  std::uint64_t position = 0;  // From 1.
  std::uint64_t line = 0;      // 0 on a page or in a picture.
  Description about;
  Grid grid;
  Origin origin;
  std::string crop;  // A JPEG of the grid on its page, if ReadOptions::crops asked for one.

  static FilePuzzle of(const Entry& entry) {
    return {entry.position, entry.line,        entry.described(),
            entry.grid,     Origin::of(entry), entry.extras().crop};
  }
};

}  // namespace kopi
