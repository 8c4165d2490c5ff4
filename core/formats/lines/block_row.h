#pragma once

#include <cstdint>
#include <string>
#include <string_view>

namespace kopi {

// One line of a grid drawn in text.
struct BlockRow {
  enum class Kind : std::uint8_t {
    kText,          // Not part of a grid.
    kFrame,         // A border or a rule.
    kFrameOrBlank,  // Such as nine dashes: an empty row if its grid marks blanks that way.
    kRow,           // Nine for each grid on the line.
    kFaulty,        // Meant as cells, but not readable as such.
  };

  Kind kind = Kind::kText;
  std::string cells;            // One character each, as typed.
  std::size_t width = 0;        // How many cells the line seems to have.
  std::string fault;            // For kFaulty, where there is more to say than the width.
  bool labelled = false;        // It starts with a name such as "A" or "r1".
  bool may_be_caption = false;  // It has words or marks that a row would not usually have.
};

BlockRow read_block_row(std::string_view line);

}  // namespace kopi
