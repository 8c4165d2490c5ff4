#include "core/symmetry/operations.h"

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <charconv>
#include <numeric>
#include <stdexcept>
#include <utility>

#include "core/support/error.h"
#include "core/symmetry/swaps.h"

namespace kopi {
namespace {

// Follows a grid through operations and keeps those that change it.
class OperationLog {
 public:
  explicit OperationLog(const Grid& grid) : grid_(grid) { kept_.reserve(kMaxOperations); }

  void add(Operation::Kind kind, int a, int b) {
    const Operation operation{kind, static_cast<std::uint8_t>(a), static_cast<std::uint8_t>(b)};
    const Grid next = operation.apply(grid_);
    if (next == grid_) return;
    grid_ = next;
    kept_.push_back(operation);
  }

  void order_lines(const LineOrder& order, Operation::Kind triples, Operation::Kind lines) {
    for_each_swap(std::array{order[0] / 3, order[3] / 3, order[6] / 3},
                  [&](int a, int b) { add(triples, a + 1, b + 1); });
    for (int first = 0; first < kSide; first += 3) {
      for_each_swap(std::array{order[first] % 3, order[first + 1] % 3, order[first + 2] % 3},
                    [&](int a, int b) { add(lines, first + a + 1, first + b + 1); });
    }
  }

  // Goes by digit, not by cell, so that one relabelling is spelt alike for all grids. It spends no
  // step on digits that the grid lacks, but a single one has only one place to go.
  void relabel_as(const Grid& target) {
    std::array<int, kSide + 1> wanted{};
    for (int cell = 0; cell < kCells; ++cell) wanted[grid_.cells[cell]] = target.cells[cell];
    if (std::count(wanted.begin() + 1, wanted.end(), 0) == 1) {
      *std::find(wanted.begin() + 1, wanted.end(), 0) =
          kSide * (kSide + 1) / 2 - std::reduce(wanted.begin(), wanted.end());
    }
    std::array<int, kSide + 1> held{0, 1, 2, 3, 4, 5, 6, 7, 8, 9};
    for (int digit = 1; digit <= kSide; ++digit) {
      const int now = held[digit];
      if (wanted[digit] == 0 || wanted[digit] == now) continue;
      add(Operation::Kind::kDigits, std::min(now, wanted[digit]), std::max(now, wanted[digit]));
      std::ranges::replace(held, wanted[digit], now);
      held[digit] = wanted[digit];
    }
  }

  const Grid& grid() const { return grid_; }
  Operations take() { return std::move(kept_); }

 private:
  Grid grid_;
  Operations kept_;
};

void swap_rows(Grid& grid, int a, int b, int count) {
  if (a == b) return;
  std::uint8_t* cells = grid.cells.data();
  std::swap_ranges(cells + a * kSide, cells + (a + count) * kSide, cells + b * kSide);
}

void swap_columns(Grid& grid, int a, int b, int count) {
  for (int row = 0; row < kSide; ++row) {
    for (int i = 0; i < count; ++i) std::swap(grid.at(row, a + i), grid.at(row, b + i));
  }
}

std::vector<std::string_view> operation_words(std::string_view text) {
  std::vector<std::string_view> words;
  for (std::size_t start = 0; (start = text.find_first_not_of(" \t\r", start)) != text.npos;) {
    const std::size_t end = std::min(text.find_first_of(" \t\r", start), text.size());
    words.push_back(text.substr(start, end - start));
    start = end;
  }
  return words;
}

}  // namespace

Operation Operation::parse(std::string_view text, const OperationRange& range) {
  const std::vector<std::string_view> words = operation_words(text);
  if (words.size() == 1 && (words[0] == "F" || words[0] == "I"))
    return {static_cast<Kind>(words[0][0])};
  if (words.size() != 3 || words[0].size() != 1 || words[0].find_first_of("DRCrc") != 0) {
    throw InputError("not an operation; expected F, I, or one of D, R, C, r, c and two numbers");
  }
  const auto kind = static_cast<Kind>(words[0][0]);
  const int highest = kind == Kind::kBands    ? range.bands
                      : kind == Kind::kStacks ? range.stacks
                                              : range.side;
  if (highest == 0) throw InputError("irregular regions have no bands or stacks");
  const auto number = [&](std::string_view word) {
    int value = 0;
    const char* end = std::from_chars(word.data(), word.data() + word.size(), value).ptr;
    if (end != word.data() + word.size() || word[0] == '0' || value < 1 || value > highest) {
      throw InputError(fmt::format("{} takes two numbers from 1 to {}", words[0], highest));
    }
    return static_cast<std::uint8_t>(value);
  };
  const Operation operation{kind, number(words[1]), number(words[2])};
  const bool rows = kind == Kind::kRows;
  if ((rows || kind == Kind::kColumns) && !range.any_lines) {
    const int together = range.side / (rows ? range.bands : range.stacks);
    if ((operation.a - 1) / together != (operation.b - 1) / together) {
      throw InputError(fmt::format("{} {} and {} are not in one {}", rows ? "rows" : "columns",
                                   operation.a, operation.b, rows ? "band" : "stack"));
    }
  }
  return operation;
}

std::string Operation::text() const {
  const char letter = static_cast<char>(kind);
  if (kind == Kind::kTranspose || kind == Kind::kInvert) return {letter};
  if (a > 9 || b > 9) return fmt::format("{} {} {}", letter, a, b);
  return {letter, ' ', static_cast<char>('0' + a), ' ', static_cast<char>('0' + b)};
}

Grid Operation::apply(Grid grid) const {
  switch (kind) {
    case Kind::kDigits: {
      const std::uint8_t x = a;
      const std::uint8_t y = b;
      for (std::uint8_t& digit : grid.cells) digit ^= (digit == x || digit == y) ? x ^ y : 0;
      break;
    }
    case Kind::kBands:
      swap_rows(grid, 3 * (a - 1), 3 * (b - 1), 3);
      break;
    case Kind::kStacks:
      swap_columns(grid, 3 * (a - 1), 3 * (b - 1), 3);
      break;
    case Kind::kRows:
      swap_rows(grid, a - 1, b - 1, 1);
      break;
    case Kind::kColumns:
      swap_columns(grid, a - 1, b - 1, 1);
      break;
    case Kind::kInvert:
      for (std::uint8_t& digit : grid.cells) digit = digit == 0 ? 0 : kSide + 1 - digit;
      break;
    case Kind::kTranspose:
      return Transform{.transpose = true}.apply(grid);
  }
  return grid;
}

Grid replay(Grid grid, const Operations& operations) {
  for (const Operation& operation : operations) grid = operation.apply(grid);
  return grid;
}

Operations to_operations(const Transform& transform, const Grid& grid) {
  const Grid target = transform.apply(grid);
  if (target == grid) return {};
  OperationLog log(grid);
  if (transform.transpose) log.add(Operation::Kind::kTranspose, 0, 0);
  log.order_lines(transform.rows, Operation::Kind::kBands, Operation::Kind::kRows);
  log.order_lines(transform.columns, Operation::Kind::kStacks, Operation::Kind::kColumns);
  log.relabel_as(target);
  Operations operations = log.take();
  if (log.grid() != target || operations.size() > kMaxOperations) {
    throw std::logic_error("a transform did not replay");
  }
  return operations;
}

Operations to_operations(const Transform& transform) {
  // Every operation changes this grid, and it has no symmetry.
  static const Grid plain = Grid::parse(
      "12.......3456.....7.89.....1..2.3...45....6..7.8.9.1.2.3.4.5.678.9..1.2.3..4.5..6");
  return to_operations(transform, plain);
}

Transform to_transform(const Operations& operations) {
  Transform net;
  for (const Operation& operation : operations) {
    const auto swap_lines = [&](LineOrder& order, int count) {
      for (int i = 0; i < count; ++i) {
        std::swap(order[(operation.a - 1) * count + i], order[(operation.b - 1) * count + i]);
      }
    };
    using Kind = Operation::Kind;
    Transform step{.transpose = operation.kind == Kind::kTranspose};
    if (operation.kind == Kind::kBands) swap_lines(step.rows, 3);
    if (operation.kind == Kind::kRows) swap_lines(step.rows, 1);
    if (operation.kind == Kind::kStacks) swap_lines(step.columns, 3);
    if (operation.kind == Kind::kColumns) swap_lines(step.columns, 1);
    if (operation.kind == Kind::kDigits) {
      std::swap(step.digits[operation.a], step.digits[operation.b]);
    }
    if (operation.kind == Kind::kInvert) std::reverse(step.digits.begin() + 1, step.digits.end());
    net = net.then(step);
  }
  return net;
}

}  // namespace kopi
