#include "puzzle/sample_boards.h"

#include <algorithm>
#include <cstdint>
#include <numeric>
#include <sstream>
#include <utility>

#include "support/files.h"

namespace kopi::test {
namespace {

std::vector<Boxes> shapes_of(int side) {
  std::vector<Boxes> shapes;
  for (int height = 1; height <= side; ++height) {
    if (side % height == 0) shapes.push_back({height, side / height});
  }
  return shapes;
}

Board random_empty(Random& random, int side) {
  const std::vector<Boxes> shapes = shapes_of(side);
  return Board::empty(shapes[random_below(random, static_cast<int>(shapes.size()))]);
}

void swap_any_two(std::vector<std::uint8_t>& values, Random& random) {
  const int first = random_below(random, static_cast<int>(values.size()));
  std::swap(values[first], values[random_below(random, static_cast<int>(values.size()))]);
}

void add_random_groups(Board& board, int count, bool cages, Random& random) {
  std::vector<std::uint16_t> cells(board.cells.size());
  std::iota(cells.begin(), cells.end(), 0);
  std::shuffle(cells.begin(), cells.end(), random);
  for (int i = 0; i < count; ++i) {
    const int size = 1 + random_below(random, cages ? 3 : board.side);
    // Sums near the middle are the ones that the inversion confuses.
    const int sum = cages ? size * (board.side + 1) / 2 + random_below(random, 2) : 0;
    board.groups.push_back({{cells.end() - size, cells.end()}, sum});
    cells.resize(cells.size() - size);
  }
}

void shuffle_in_runs(BoardTransform::Order& order, int side, int together, Random& random) {
  std::vector<int> runs(side / together);
  std::iota(runs.begin(), runs.end(), 0);
  std::shuffle(runs.begin(), runs.end(), random);
  for (int first = 0; first < side; first += together) {
    std::iota(&order[first], &order[first + together], runs[first / together] * together);
    std::shuffle(&order[first], &order[first + together], random);
  }
}

// The table of addition of numbers written in `base`, with no carry.
int add_without_carry(int a, int b, int base) {
  return a + b == 0 ? 0 : (a + b) % base + base * add_without_carry(a / base, b / base, base);
}

}  // namespace

std::vector<std::string> published_boards() {
  std::istringstream file(read_file(source_path("tests/data/boards.txt")));
  std::vector<std::string> lines;
  for (std::string line; file >> line;) lines.push_back(line);
  return lines;
}

Board random_board(Random& random, int side) {
  Board board = random_empty(random, side);
  if (random_below(random, 3) == 0) {
    for (int i = random_below(random, 2 * side); i >= 0; --i) swap_any_two(board.regions, random);
  }
  for (const bool cages : {false, true}) {
    if (random_below(random, 3) == 0)
      add_random_groups(board, 1 + random_below(random, side), cages, random);
  }
  const int density = random_below(random, 11);
  const int digits = random_below(random, 2) == 0 ? side : 1 + random_below(random, side);
  for (std::uint8_t& cell : board.cells) {
    if (random_below(random, 100) < density * density) cell = 1 + random_below(random, digits);
  }
  board.tidy();
  return board;
}

Board symmetric_board(Random& random, int side) {
  Board board = random_empty(random, side);
  BoardTransform motion = random_transform(board, random);
  motion.digits = BoardTransform::kInOrder;
  for (int i = random_below(random, 3); i > 0; --i) motion = motion.then(motion).then(motion);
  const int kind = random_below(random, 4);
  for (int orbit = random_below(random, 4); orbit >= 0; --orbit) {
    Board seed{side, std::vector<std::uint8_t>(side * side), board.regions};
    seed.cells[random_below(random, side * side)] = 1 + random_below(random, 2);
    if (orbit == 0 && kind < 2) add_random_groups(seed, 1, kind == 0, random);
    for (int turn = 0; turn < 4 * side; ++turn, seed = motion.apply(seed)) {
      for (int cell = 0; cell < side * side; ++cell)
        board.cells[cell] = std::max(board.cells[cell], seed.cells[cell]);
      if (turn < 6) board.groups.insert(board.groups.end(), seed.groups.begin(), seed.groups.end());
    }
  }
  board.tidy();
  return board;
}

Board near_miss(Board board, Random& random) {
  const int change = random_below(random, board.groups.empty() ? 3 : 5);
  const int cell = random_below(random, board.side * board.side);
  if (change == 0) swap_any_two(board.cells, random);
  if (change == 1) swap_any_two(board.regions, random);
  if (change == 2) board.cells[cell] = random_below(random, board.side + 1);
  if (change >= 3) {
    CellGroup& group = board.groups[random_below(random, static_cast<int>(board.groups.size()))];
    if (change == 3 && group.is_cage()) {
      group.sum = group.inverted_sum(board.side);
    } else if (std::ranges::count(group.cells, cell) == 0) {
      group.cells[0] = cell;
    }
  }
  board.tidy();
  return board;
}

BoardTransform random_transform(const Board& board, Random& random, bool shuffle_boxes) {
  const int side = board.side;
  BoardTransform transform;
  if (!board.has_cages()) {
    std::shuffle(transform.digits.begin() + 1, transform.digits.begin() + 1 + side, random);
  } else if (random_below(random, 2) == 0) {
    transform = BoardTransform::inversion(side);
  }
  const Boxes runs = shuffle_boxes ? Boxes{1, 1} : board.boxes().value_or(Boxes{1, 1});
  shuffle_in_runs(transform.rows, side, runs.height, random);
  shuffle_in_runs(transform.columns, side, runs.width, random);
  return transform.then({random_below(random, 2) == 0});
}

Board disguise(const Board& board, Random& random, bool shuffle_boxes) {
  return random_transform(board, random, shuffle_boxes).apply(board);
}

std::vector<Board> awkward_boards(int side) {
  int prime = 2;
  while (side % prime != 0) ++prime;
  int power = prime;
  while (power < side) power *= prime;
  std::vector<Board> boards;
  for (const Boxes boxes : shapes_of(side)) {
    if (boxes.height > boxes.width) break;
    const auto add = [&](auto digit_at) {
      Board& board = boards.emplace_back(Board::empty(boxes));
      for (int cell = 0; cell < side * side; ++cell)
        board.cells[cell] = digit_at(cell / side, cell % side);
    };
    add([](int, int) { return 0; });
    add([](int row, int column) { return row == column ? 1 : 0; });
    add([](int row, int column) { return row == column ? row + 1 : 0; });
    add([](int row, int column) { return row / 2 == column / 2 ? 1 + (row + column) % 2 : 0; });
    for (const int base : {side, power == side ? prime : side}) {
      add([&](int row, int column) {
        const int shift = row % boxes.height * boxes.width + row / boxes.height;
        return 1 + add_without_carry(shift, column, base);
      });
      // The full grid's digits, as the regions of an empty one.
      boards.push_back({side, std::vector<std::uint8_t>(side * side), boards.back().cells});
      boards.back().tidy();
      // And as its extra sets.
      Board sets = Board::empty(boxes);
      sets.groups.resize(side);
      for (int cell = 0; cell < side * side; ++cell)
        sets.groups[boards.back().regions[cell]].cells.push_back(cell);
      boards.push_back(sets);
    }
  }
  std::ranges::sort(boards);
  boards.erase(std::unique(boards.begin(), boards.end()), boards.end());
  return boards;
}

}  // namespace kopi::test
