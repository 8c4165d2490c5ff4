#include "core/formats/parse/solo_id.h"

#include <fmt/format.h>

#include <map>
#include <numeric>
#include <string>
#include <utility>
#include <vector>

#include "core/formats/parse/stated_rules.h"
#include "core/formats/parse/symbols.h"
#include "core/text/text.h"

namespace kopi {
namespace {

constexpr std::string_view kSoloCharacters = "0123456789abcdefghijklmnopqrstuvwxyz_,";

// Removes the number that `text` starts with, and returns it or 0.
int take_solo_number(std::string_view& text) {
  int number = 0;
  for (; !text.empty() && is_digit(text[0]); text.remove_prefix(1))
    number = std::min(number * 10 + text[0] - '0', 9999);
  return number;
}

// A letter is that many blanks, and "_" parts two numbers.
std::vector<int> solo_numbers(std::string_view text, int side, bool are_single = false) {
  std::vector<int> numbers;
  while (!text.empty()) {
    if (is_digit(text[0]) && are_single) {
      numbers.push_back(text[0] - '0');
      text.remove_prefix(1);
    } else if (is_digit(text[0])) {
      numbers.push_back(take_solo_number(text));
    } else {
      if (text[0] != '_') numbers.resize(numbers.size() + text[0] - 'a' + 1);
      text.remove_prefix(1);
    }
  }
  if (std::ssize(numbers) == side * side) return numbers;
  throw InputError(
      fmt::format("the game ID has {} cells, expected {}", numbers.size(), side * side));
}

// The gaps between cells are taken row by row, and then column by column. A letter is that many
// open ones and a wall, "_" is a wall, and "z" is 25 open ones. Gives each cell its area's label.
std::vector<int> solo_areas(std::string_view text, int side) {
  std::vector<int> areas(static_cast<std::size_t>(side) * side);
  std::iota(areas.begin(), areas.end(), 0);
  const int gaps = side * (side - 1);
  int gap = 0;
  for (const char c : text) {
    for (int open = std::min(c - 'a' + 1, 25); open > 0 && gap < 2 * gaps; --open, ++gap) {
      const int line = gap % gaps / (side - 1), along = gap % (side - 1);
      const int cell = gap < gaps ? line * side + along : along * side + line;
      const int from = areas[cell + (gap < gaps ? 1 : side)], to = areas[cell];
      std::ranges::replace(areas, from, to);
    }
    if (c != 'z') ++gap;
  }
  if (gap != 2 * gaps + 1) throw InputError("the game ID's outlines do not fit its grid");
  return areas;
}

std::string solo_cages(const std::vector<int>& areas, const std::vector<int>& sums) {
  std::map<int, CellGroup> cages;
  for (std::size_t cell = 0; cell < areas.size(); ++cell) {
    cages[areas[cell]].cells.push_back(cell);
    cages[areas[cell]].sum += sums[cell];
  }
  std::string parts;
  for (const auto& [area, cage] : cages) parts += part_for(cage);
  return parts;
}

}  // namespace

std::string_view find_solo_id(std::string_view text) {
  for (std::size_t colon = 0; (colon = text.find(':', colon + 1)) != text.npos;) {
    const std::size_t start = text.find_last_not_of(kSoloCharacters.substr(0, 36), colon - 1) + 1;
    std::string_view kind = text.substr(start, colon - start);
    if (take_solo_number(kind) < 2 ||
        !(kind.starts_with('j') || (kind.size() > 1 && kind[0] == 'x' && is_digit(kind[1]))))
      continue;
    const std::string_view rest = text.substr(colon + 1);
    const std::string_view own = rest.substr(0, rest.find_first_not_of(kSoloCharacters));
    // A size may also label cells that are spelt out.
    if (own.size() < 7 || std::ranges::none_of(own, is_letter) || contains(own, "00")) continue;
    const std::size_t parts = 1 + (contains(kind, 'j') ? 1 : 0) + (contains(kind, 'k') ? 2 : 0);
    const std::vector<std::string_view> given = split_words(own, ",");
    return {text.data() + start, given[std::min(parts, given.size()) - 1].end()};
  }
  return {};
}

Board read_solo_id(std::string_view id) {
  std::string_view kind = id.substr(0, id.find(':'));
  std::vector<std::string_view> parts = split_words(id.substr(kind.size() + 1), ",");
  parts.resize(4);
  Boxes boxes{take_solo_number(kind), 1};
  if (kind.starts_with('x')) boxes.width = take_solo_number(kind = kind.substr(1));
  const int side = boxes.height * boxes.width;
  if (side < kMinSide || side > kMaxSide)
    throw InputError(fmt::format("the game ID has a side of {}, expected 4 to 25", side));
  Board board = Board::empty(boxes);
  const std::vector<int> clues = solo_numbers(parts[0], side, side <= kSide);
  if (std::ranges::max(clues) > side) throw InputError("a clue of the game ID is too large");
  std::ranges::copy(clues, board.cells.begin());
  std::string rules = contains(kind, 'x') ? "/diagonal" : "";
  if (contains(kind, 'j')) {
    const std::vector<int> areas = solo_areas(parts[1], side);
    std::map<int, char> letters;
    rules += "/regions=";
    for (const int area : areas)
      rules += letters.emplace(area, 'a' + letters.size() % 26).first->second;
    parts.erase(parts.begin());
  }
  if (contains(kind, 'k'))
    rules += solo_cages(solo_areas(parts[1], side), solo_numbers(parts[2], side));
  return with_parts(board, rules);
}

}  // namespace kopi
