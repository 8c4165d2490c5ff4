#pragma once

#include <cstddef>
#include <string>
#include <string_view>
#include <vector>

#include "core/puzzle/board.h"
#include "core/symmetry/general/board_transform.h"
#include "core/symmetry/operations.h"

// The operations of operations.h on any board. They move its regions and groups with its cells.
namespace kopi {

// `operation` must be one that the board allows.
BoardTransform to_transform(const Operation& operation, const Board& board);
Board after(const Operation& operation, const Board& board);

// Writes what `transform` does to `board` as operations, each of which changes the board. The list
// has been replayed before it is returned.
Operations to_operations(const BoardTransform& transform, const Board& board);

// Replays a user's steps, one at a time: which are allowed depends on where the last one led.
class StepFollower {
 public:
  StepFollower(Board from, Board to);

  // Throws InputError for anything that is not an allowed operation.
  Operation follow(std::string_view step);
  const Board& board() const { return board_; }
  bool has_arrived() const { return board_ == to_; }
  // The board after each step, as text.
  const std::vector<std::string>& trail() const { return trail_; }

 private:
  Board board_;
  Board to_;
  // Shuffled boxes are irregular regions, so a way to or from those may pass through boxes.
  bool any_lines_;
  std::vector<std::string> trail_;
  std::size_t trail_bytes_ = 0;
};

}  // namespace kopi
