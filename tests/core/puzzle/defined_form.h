#pragma once

#include "core/puzzle/board.h"

namespace kopi::test {

// The form as docs/other-sizes.md defines it, by walking the whole tree of choices. Not for a board
// with many symmetries, or one that is equivalent to a classic grid.
Board defined_form(const Board& board);

// The smallest of all the board's disguises, by trying each. For a side of 4 or 5.
Board smallest_disguise(const Board& board);

}  // namespace kopi::test
