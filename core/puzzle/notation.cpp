#include "core/puzzle/notation.h"

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <charconv>
#include <cmath>
#include <optional>
#include <utility>
#include <vector>

#include "core/support/error.h"

namespace kopi {
namespace {

constexpr std::string_view kCellSymbols = ".123456789ABCDEFGHIJKLMNOP";
// Bounds the work that one puzzle can ask for.
constexpr int kMostGroupsOfACell = 8;
// Fewer characters than this are nearer to no grid than to a 4x4.
constexpr std::size_t kFewestCellsMeant = 13;

constexpr auto kSymbolValues = [] {
  std::array<std::uint8_t, 256> values{};
  values.fill(kMaxSide + 1);
  for (int digit = 0; digit <= kMaxSide; ++digit) values[+kCellSymbols[digit]] = digit;
  return values;
}();

std::vector<CellGroup> diagonal_groups(int side) {
  std::vector<CellGroup> groups(2);
  for (int row = 0; row < side; ++row) {
    groups[0].cells.push_back(row * side + row);
    groups[1].cells.push_back(row * side + side - 1 - row);
  }
  return groups;
}

std::vector<CellGroup> window_groups() {
  std::vector<CellGroup> groups;
  for (const int corner : {10, 14, 46, 50}) {
    CellGroup& window = groups.emplace_back();
    for (int i = 0; i < kSide; ++i) window.cells.push_back(corner + i / 3 * kSide + i % 3);
  }
  return groups;
}

// Removes the text up to the first `mark`, and the mark, and returns that text.
std::string_view take_until(char mark, std::string_view& text) {
  const std::string_view head = text.substr(0, text.find(mark));
  text.remove_prefix(std::min(head.size() + 1, text.size()));
  return head;
}

int number_within(std::string_view text, int least, int most, std::string_view what) {
  int number = 0;
  const auto [end, error] = std::from_chars(text.data(), text.data() + text.size(), number);
  if (error != std::errc() || end != text.data() + text.size() || number < least || number > most)
    throw InputError(fmt::format("{} must be a number from {} to {}", what, least, most));
  return number;
}

int nearest_side(std::size_t cells) {
  return static_cast<int>(std::clamp<long>(std::lround(std::sqrt(cells)), kMinSide, kMaxSide));
}

Board parse_cells(std::string_view text) {
  const int side = nearest_side(text.size());
  if (std::cmp_not_equal(text.size(), side * side)) {
    throw InputError(side == kSide || text.size() < kFewestCellsMeant
                         ? fmt::format("{} cells, expected 81", text.size())
                         : fmt::format("{} cells, expected 81, or {} for a side of {}", text.size(),
                                       side * side, side));
  }
  Board board{side, std::vector<std::uint8_t>(text.size())};
  for (int cell = 0; cell < side * side; ++cell) {
    const std::uint8_t digit = kSymbolValues[static_cast<unsigned char>(text[cell])];
    if (digit <= side) {
      board.cells[cell] = digit;
    } else if (text[cell] != '0' || side > kSide) {  // Large grids often have 0 as a digit.
      throw InputError(fmt::format(
          "the cell in row {}, column {} is neither {}", cell / side + 1, cell % side + 1,
          side == kSide ? "a digit nor a blank"
                        : fmt::format("a digit from 1 to {} nor a dot", kCellSymbols[side])));
    }
  }
  return board;
}

std::vector<std::uint8_t> parse_boxes(std::string_view text, int side) {
  const int height = number_within(take_until('x', text), 1, side, "the height of boxes=HxW");
  const int width = number_within(text, 1, side, "the width of boxes=HxW");
  if (height * width != side)
    throw InputError(fmt::format("boxes of {}x{} do not have {} cells", height, width, side));
  return Board::empty({height, width}).regions;
}

std::vector<std::uint8_t> parse_regions(std::string_view text, int side) {
  if (std::cmp_not_equal(text.size(), side * side))
    throw InputError(fmt::format("regions has {} letters, expected {}", text.size(), side * side));
  std::array<int, 'z' + 1> sizes{};
  for (int cell = 0; cell < side * side; ++cell) {
    if (text[cell] < 'a' || text[cell] > 'z') {
      throw InputError(fmt::format("the region of row {}, column {} is not a letter from a to z",
                                   cell / side + 1, cell % side + 1));
    }
    ++sizes[+text[cell]];
  }
  for (char letter = 'a'; letter <= 'z'; ++letter) {
    if (const int size = sizes[+letter]; size != 0 && size != side)
      throw InputError(fmt::format("the size of region {} is {}, expected {}", letter, size, side));
  }
  return {text.begin(), text.end()};
}

CellGroup parse_group(std::string_view text, int side) {
  const auto size = std::ranges::count(text, '.') + 1;
  if (size > side) throw InputError(fmt::format("{} cells, expected at most {}", size, side));
  CellGroup group{std::vector<std::uint16_t>(size)};
  for (auto cell = group.cells.begin(); cell != group.cells.end(); ++cell) {
    *cell = number_within(take_until('.', text), 1, side * side, "each cell") - 1;
    if (std::find(group.cells.begin(), cell, *cell) != cell)
      throw InputError(fmt::format("cell {} is named twice", *cell + 1));
  }
  return group;
}

void add_rule(std::string_view rule, Board& board) {
  const int side = board.side;
  std::string_view value = rule;
  const std::string_view name = take_until('=', value);
  if (name == "boxes" || name == "regions") {
    if (!board.regions.empty()) throw InputError("the boxes or regions are already given");
    board.regions = name == "boxes" ? parse_boxes(value, side) : parse_regions(value, side);
  } else if (rule == "diagonal" || rule == "windows") {
    if (rule == "windows" && side != kSide) throw InputError("only a 9x9 has windows");
    for (CellGroup& group : rule == "windows" ? window_groups() : diagonal_groups(side))
      board.groups.push_back(std::move(group));
  } else if (name == "extra") {
    board.groups.push_back(parse_group(value, side));
  } else if (name == "cage") {
    const std::string_view sum = take_until(':', value);
    if (value.empty()) throw InputError("expected a sum and cells, as in cage=15:1.10");
    CellGroup& cage = board.groups.emplace_back(parse_group(value, side));
    const int size = static_cast<int>(cage.cells.size());
    cage.sum = number_within(sum, size, size * side, "the cage's sum");
  } else {
    throw InputError("expected boxes=, regions=, diagonal, windows, extra= or cage=");
  }
}

void check_overlaps(const Board& board) {
  if (board.groups.size() <= kMostGroupsOfACell) return;
  std::vector<int> counts(board.cells.size());
  for (const CellGroup& group : board.groups) {
    for (const int cell : group.cells) {
      if (++counts[cell] > kMostGroupsOfACell) {
        throw InputError(fmt::format("cell {} is in more than {} extra sets and cages", cell + 1,
                                     kMostGroupsOfACell));
      }
    }
  }
}

void write_group(const CellGroup& group, std::string& text) {
  text += group.is_cage() ? "/cage=" + std::to_string(group.sum) + ':' : "/extra=";
  for (const int cell : group.cells) (text += fmt::format_int(cell + 1).c_str()) += '.';
  text.pop_back();
}

void write_groups(const Board& board, std::string& text) {
  std::vector<CellGroup> named;
  const auto name_if_present = [&](const std::vector<CellGroup>& groups, const char* name) {
    if (!std::ranges::includes(board.groups, groups)) return;
    text += name;
    named.insert(named.end(), groups.begin(), groups.end());
  };
  name_if_present(diagonal_groups(board.side), "/diagonal");
  if (board.side == kSide) name_if_present(window_groups(), "/windows");
  for (const bool cages : {false, true}) {
    for (const CellGroup& group : board.groups) {
      if (group.is_cage() == cages && std::ranges::count(named, group) == 0)
        write_group(group, text);
    }
  }
}

}  // namespace

std::optional<Boxes> usual_boxes(int side) {
  constexpr std::array<Boxes, 10> kUsual{
      {{2, 2}, {2, 3}, {2, 4}, {3, 3}, {2, 5}, {3, 4}, {3, 5}, {4, 4}, {4, 5}, {5, 5}}};
  for (const Boxes boxes : kUsual) {
    if (boxes.height * boxes.width == side) return boxes;
  }
  return std::nullopt;
}

Board parse_board(std::string_view text) {
  const auto rules = std::ranges::count(text, '/');
  Board board = parse_cells(take_until('/', text));
  for (int rule = 1; rule <= rules; ++rule) {
    try {
      add_rule(take_until('/', text), board);
    } catch (const InputError& error) {
      throw InputError(fmt::format("rule {}: {}", rule, error.cause()));
    }
  }
  if (board.regions.empty()) {
    const std::optional<Boxes> boxes = usual_boxes(board.side);
    if (!boxes) throw InputError(fmt::format("a {0}x{0} needs boxes= or regions=", board.side));
    board.regions = Board::empty(*boxes).regions;
  }
  if (rules > 0) board.tidy();
  check_overlaps(board);
  return board;
}

std::string text_of(const Board& board) {
  std::string text(board.cells.size(), '.');
  std::ranges::transform(board.cells, text.begin(), [](int digit) { return kCellSymbols[digit]; });
  if (const std::optional<Boxes> boxes = board.boxes(); !boxes) {
    text.append("/regions=").append(board.regions.size(), 'a');
    std::transform(board.regions.rbegin(), board.regions.rend(), text.rbegin(),
                   [](int region) { return static_cast<char>('a' + region); });
  } else if (boxes != usual_boxes(board.side)) {
    text += fmt::format("/boxes={}x{}", boxes->height, boxes->width);
  }
  if (!board.groups.empty()) write_groups(board, text);
  return text;
}

bool looks_like_board(std::string_view text) {
  const std::string_view cells = take_until('/', text);
  if (cells.size() < kFewestCellsMeant ||
      cells.find_first_not_of(".0123456789ABCDEFGHIJKLMNOPQRSTUVWXYZ") != cells.npos)
    return false;
  // Slashes also part the rows of a classic grid, but no letter follows those.
  if (!text.empty()) return (text[0] | ' ') >= 'a' && (text[0] | ' ') <= 'z';
  const int side = nearest_side(cells.size());
  return side != kSide && std::cmp_equal(cells.size(), side * side);
}

}  // namespace kopi
