#pragma once

#include <cstdint>
#include <functional>
#include <span>
#include <vector>

#include "core/formats/lines/block_row.h"
#include "core/formats/parse/grid_sequence.h"

namespace kopi {

// Gathers rows that no caption interrupts and divides them into grids. The frames and empty lines
// between rows show where a grid ends, so a lost row spoils only its own grid.
class BlockRun {
 public:
  // Gets each group of grids, without its description.
  using Consumer = std::function<void(GridGroup)>;

  BlockRun(ParseOutput& output, Consumer consumer)
      : output_(output), consume_(std::move(consumer)) {}

  // `span` includes the caption and frame that lead up to the row.
  void add(BlockRow row, std::uint64_t line, Span span);
  // Gives the frame or empty line that ends at `end` to the row before.
  void extend(std::uint64_t end) { rows_.back().span.end = end; }
  void finish() { divide(true); }

  bool empty() const { return rows_.empty(); }

 private:
  struct Row : BlockRow {
    std::uint64_t line = 0;
    Span span;
  };
  using Rows = std::span<const Row>;

  void divide(bool at_end);
  void settle_frames(bool at_end);
  void drop_coordinates();
  void drop_captions();
  std::uint64_t gap_before(std::size_t row) const;
  bool is_grid_at(std::size_t first) const;
  std::size_t end_of_broken_grid(std::size_t first) const;
  void refuse(std::size_t first, std::size_t end);
  void emit(std::size_t first);

  ParseOutput& output_;
  Consumer consume_;
  std::vector<Row> rows_;
};

}  // namespace kopi
