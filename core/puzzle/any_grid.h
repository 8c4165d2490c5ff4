#pragma once

#include <compare>
#include <cstdint>
#include <memory>
#include <span>
#include <string>
#include <string_view>
#include <utility>

#include "core/grid/grid.h"
#include "core/puzzle/board.h"
#include "core/puzzle/notation.h"
#include "core/support/error.h"

namespace kopi {

// The cells and rules of any puzzle, as readers, the catalog and the store pass them on. A classic
// 9x9 is always held as a Grid, so that it costs no allocation and reaches its own kernels.
class AnyGrid {
 public:
  AnyGrid() = default;
  // NOLINTBEGIN(google-explicit-constructor)
  AnyGrid(const Grid& grid) : grid_(grid) {}
  AnyGrid(Board board) {
    if (const auto grid = board.classic()) {
      grid_ = *grid;
    } else {
      board_ = std::make_shared<const Board>(std::move(board));
    }
  }
  // NOLINTEND(google-explicit-constructor)

  // Takes the notation, or the 81 cells of a classic grid. Throws InputError.
  static AnyGrid parse(std::string_view text) {
    return looks_like_board(text) ? AnyGrid(parse_board(text)) : AnyGrid(Grid::parse(text));
  }

  // Exactly one of these is null.
  const Grid* classic() const { return board_ ? nullptr : &grid_; }
  const Board* other() const { return board_.get(); }
  // For what serves no other kind. Throws InputError.
  const Grid& require_classic() const {
    if (board_) throw InputError("only a classic 9x9 grid is taken here");
    return grid_;
  }

  Board board() const { return board_ ? *board_ : Board::of(grid_); }
  int side() const { return board_ ? board_->side : kSide; }
  bool has_boxes() const { return !board_ || board_->boxes(); }
  int clues() const { return board_ ? board_->clues() : grid_.clues(); }
  std::string text() const { return board_ ? text_of(*board_) : grid_.text(); }
  // Row by row; 0 is a blank.
  std::span<const std::uint8_t> cells() const {
    return board_ ? std::span(board_->cells) : std::span(grid_.cells.data(), kCells);
  }

  friend bool operator==(const AnyGrid& a, const AnyGrid& b) {
    return a.board_ && b.board_ ? *a.board_ == *b.board_
                                : a.board_ == b.board_ && a.grid_ == b.grid_;
  }
  // Classic grids come first.
  friend std::strong_ordering operator<=>(const AnyGrid& a, const AnyGrid& b) {
    if (a.board_ && b.board_) return *a.board_ <=> *b.board_;
    return a.board_ || b.board_ ? !b.board_ <=> !a.board_ : a.grid_ <=> b.grid_;
  }

 private:
  Grid grid_;
  std::shared_ptr<const Board> board_;
};

}  // namespace kopi
