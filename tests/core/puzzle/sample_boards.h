#pragma once

#include <string>
#include <vector>

#include "core/puzzle/board.h"
#include "core/symmetry/general/board_transform.h"
#include "support/random_grids.h"

// Boards for tests and benchmarks. The random ones are seeded, and have no regard for the rules.
namespace kopi::test {

// The lines of tests/data/boards.txt: real puzzles of every kind.
std::vector<std::string> published_boards();

// Any boxes or regions, perhaps with extra sets and cages, and from no clue to all.
Board random_board(Random& random, int side);
// The same with few digits, and clues and groups that some transform leaves in place.
Board symmetric_board(Random& random, int side);
// With a small change to its clues, regions or groups, which may leave it equivalent.
Board near_miss(Board board, Random& random);

// One that keeps boxes whole, unless `shuffle_boxes`.
BoardTransform random_transform(const Board& board, Random& random, bool shuffle_boxes = false);
Board disguise(const Board& board, Random& random, bool shuffle_boxes = false);

// Empty and full boards with many symmetries, or with none that colours can see.
std::vector<Board> awkward_boards(int side);

}  // namespace kopi::test
