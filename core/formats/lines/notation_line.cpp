#include "core/formats/lines/notation_line.h"

#include <algorithm>

#include "core/grid/grid.h"
#include "core/puzzle/notation.h"
#include "core/support/error.h"

namespace kopi {

bool resembles_notation(std::string_view line) {
  const std::string_view cells = line.substr(0, line.find('/'));
  return line.size() != kCells && cells.size() >= kMinSide * kMinSide &&
         (cells.find('.') != cells.npos ||
          (cells.size() <= kCells && cells.find('0') != cells.npos)) &&
         std::ranges::any_of(cells, [](char c) { return c >= '1' && c <= '9'; });
}

std::optional<Board> read_notation(std::string_view line) try {
  if (!resembles_notation(line)) return std::nullopt;
  Board board = parse_board(line);
  if (!board.obeys_rules()) return std::nullopt;
  return board;
} catch (const InputError&) {
  return std::nullopt;
}

}  // namespace kopi
