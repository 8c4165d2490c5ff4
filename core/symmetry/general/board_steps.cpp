#include "core/symmetry/general/board_steps.h"

#include <algorithm>
#include <optional>
#include <stdexcept>
#include <utility>
#include <vector>

#include "core/puzzle/notation.h"
#include "core/support/error.h"
#include "core/symmetry/swaps.h"

namespace kopi {
namespace {

// Follows a board through operations and keeps those that change it.
struct BoardLog {
  using Kind = Operation::Kind;

  void add(Kind kind, int a = 0, int b = 0) {
    const Operation operation{kind, static_cast<std::uint8_t>(a), static_cast<std::uint8_t>(b)};
    Board next = after(operation, board);
    if (next == board) return;
    board = std::move(next);
    kept.push_back(operation);
  }

  // `order` keeps each run of `together` lines together.
  void order_lines(const BoardTransform::Order& order, int together, Kind runs, Kind lines) {
    std::vector<int> run_order;
    for (int first = 0; first < board.side; first += together)
      run_order.push_back(order[first] / together);
    for_each_swap(run_order, [&](int a, int b) { add(runs, a + 1, b + 1); });
    for (int first = 0; first < board.side; first += together) {
      std::vector<int> within(together);
      for (int i = 0; i < together; ++i) within[i] = order[first + i] % together;
      for_each_swap(within, [&](int a, int b) { add(lines, first + a + 1, first + b + 1); });
    }
  }

  // Spends no step on digits that the board lacks.
  void relabel_as(const Board& target) {
    for (int digit = 1; digit <= board.side; ++digit) {
      const auto cell = std::ranges::find(target.cells, digit);
      if (cell == target.cells.end()) continue;
      const int now = board.cells[cell - target.cells.begin()];
      if (now != digit) add(Kind::kDigits, std::min(now, digit), std::max(now, digit));
    }
  }

  Board board;
  Operations kept;
};

}  // namespace

BoardTransform to_transform(const Operation& operation, const Board& board) {
  BoardTransform step;
  const auto swap_lines = [&](BoardTransform::Order& order, int count) {
    for (int i = 0; i < count; ++i)
      std::swap(order[(operation.a - 1) * count + i], order[(operation.b - 1) * count + i]);
  };
  switch (operation.kind) {
    case Operation::Kind::kDigits:
      std::swap(step.digits[operation.a], step.digits[operation.b]);
      break;
    case Operation::Kind::kBands:
      swap_lines(step.rows, board.boxes().value().height);
      break;
    case Operation::Kind::kStacks:
      swap_lines(step.columns, board.boxes().value().width);
      break;
    case Operation::Kind::kRows:
      swap_lines(step.rows, 1);
      break;
    case Operation::Kind::kColumns:
      swap_lines(step.columns, 1);
      break;
    case Operation::Kind::kTranspose:
      step.transpose = true;
      break;
    case Operation::Kind::kInvert:
      step = BoardTransform::inversion(board.side);
      break;
  }
  return step;
}

Board after(const Operation& operation, const Board& board) {
  return to_transform(operation, board).apply(board);
}

Operations to_operations(const BoardTransform& transform, const Board& board) {
  using Kind = Operation::Kind;
  const Board target = transform.apply(board);
  if (target == board) return {};
  if (const std::optional<Grid> grid = board.classic(); grid && target.classic()) {
    // The same steps as between classic grids anywhere else.
    Transform classic{transform.transpose};
    std::copy_n(transform.rows.begin(), classic.rows.size(), classic.rows.begin());
    std::copy_n(transform.columns.begin(), classic.columns.size(), classic.columns.begin());
    std::copy_n(transform.digits.begin(), classic.digits.size(), classic.digits.begin());
    return to_operations(classic, *grid);
  }
  BoardLog log{board};
  if (transform.transpose) log.add(Kind::kTranspose);
  const Boxes whole{board.side, board.side};
  const Boxes runs = board.boxes() ? target.boxes().value_or(whole) : whole;
  log.order_lines(transform.rows, runs.height, Kind::kBands, Kind::kRows);
  log.order_lines(transform.columns, runs.width, Kind::kStacks, Kind::kColumns);
  if (!board.has_cages()) {
    log.relabel_as(target);
  } else if (transform.inverts_cages()) {
    log.add(Kind::kInvert);
  }
  if (log.board != target) throw std::logic_error("a transform did not replay");
  return std::move(log.kept);
}

StepFollower::StepFollower(Board from, Board to)
    : board_(std::move(from)),
      to_(std::move(to)),
      any_lines_(!board_.boxes() || (to_.side == board_.side && !to_.boxes())) {}

Operation StepFollower::follow(std::string_view step) {
  // Boxes that are w wide make w bands.
  const Boxes boxes = board_.boxes().value_or(Boxes());
  const Operation operation =
      Operation::parse(step, {board_.side, boxes.width, boxes.height, any_lines_});
  if (operation.kind == Operation::Kind::kDigits && board_.has_cages())
    throw InputError("with cages, the only relabelling is I");
  board_ = after(operation, board_);
  // A step is a few bytes, and a large board is thousands.
  constexpr std::size_t kMostTrailBytes = 16 << 20;
  trail_bytes_ += trail_.emplace_back(text_of(board_)).size();
  if (trail_bytes_ > kMostTrailBytes) throw LimitError("the grids after the steps exceed 16 MiB");
  return operation;
}

}  // namespace kopi
