#include "render/step_words.h"

#include <fmt/format.h>

#include <array>
#include <cmath>
#include <string_view>
#include <utility>

namespace kopi::render {
namespace {

struct PlainMotion {
  bool transpose;
  bool reverse_rows;
  bool reverse_columns;
  std::string_view name;

  Grid apply(const Grid& grid) const {
    constexpr LineOrder kReversed{8, 7, 6, 5, 4, 3, 2, 1, 0};
    Transform transform{.transpose = transpose};
    if (reverse_rows) transform.rows = kReversed;
    if (reverse_columns) transform.columns = kReversed;
    return transform.apply(grid);
  }
};

constexpr std::array<PlainMotion, 7> kPlainMotions{{
    {true, false, true, "a quarter turn clockwise"},
    {false, true, true, "a half turn"},
    {true, true, false, "a quarter turn anticlockwise"},
    {false, false, true, "a mirror image, left to right"},
    {false, true, false, "a mirror image, top to bottom"},
    {true, false, false, "a mirror image in the diagonal from the top left"},
    {true, true, true, "a mirror image in the diagonal from the top right"},
}};

bool same_but_for_labels(const Grid& a, const Grid& b) {
  std::array<int, kSide + 1> forward{};
  std::array<int, kSide + 1> backward{};
  for (int cell = 0; cell < kCells; ++cell) {
    const int x = a.cells[cell];
    const int y = b.cells[cell];
    if (forward[x] == 0 && backward[y] == 0 && x != 0 && y != 0) {
      forward[x] = y;
      backward[y] = x;
    }
    if (forward[x] != y || backward[y] != x) return false;
  }
  return true;
}

std::string triple_words(std::string_view lines, int a, int b) {
  return fmt::format("Swap {0} {1}–{2} with {0} {3}–{4}", lines, 3 * a - 2, 3 * a, 3 * b - 2,
                     3 * b);
}

std::string clue_list_words(std::string_view verb, const std::vector<Clue>& clues, bool present) {
  std::string words(verb);
  for (const Clue& clue : clues) {
    const std::string_view article = present ? "the" : clue.digit == 8 ? "an" : "a";
    words += fmt::format("{} {} {} in row {}, column {}", &clue == clues.data() ? "" : ";", article,
                         clue.digit, clue.row, clue.column);
  }
  return words;
}

// Two significant digits: the model behind the figure supports no more.
std::string frequency_words(double chance) {
  if (chance > 0.5) return "more often than not";
  if (chance <= 1e-12) return "less than 1 time in a trillion";
  const double unit = std::pow(10, std::max(0.0, std::floor(std::log10(1 / chance)) - 1));
  const double odds = std::round(1 / chance / unit) * unit;
  for (const auto& [size, name] :
       {std::pair{1e12, "trillion"}, std::pair{1e9, "billion"}, std::pair{1e6, "million"}}) {
    if (odds >= size) return fmt::format("about 1 time in {:g} {}", odds / size, name);
  }
  const auto whole = static_cast<int>(odds);
  return whole < 1000 ? fmt::format("about 1 time in {}", whole)
                      : fmt::format("about 1 time in {},{:03}", whole / 1000, whole % 1000);
}

}  // namespace

std::string step_words(const Operation& operation) {
  const int a = operation.a;
  const int b = operation.b;
  switch (operation.kind) {
    case Operation::Kind::kDigits:
      return fmt::format("Swap the digits {} and {}", a, b);
    case Operation::Kind::kBands:
      return triple_words("rows", a, b);
    case Operation::Kind::kStacks:
      return triple_words("columns", a, b);
    case Operation::Kind::kRows:
      return fmt::format("Swap rows {} and {}", a, b);
    case Operation::Kind::kColumns:
      return fmt::format("Swap columns {} and {}", a, b);
    case Operation::Kind::kTranspose:
      break;
  }
  return "Turn the rows into columns";
}

std::vector<std::string> edit_words(const Explanation& explanation) {
  std::vector<std::string> words;
  if (!explanation.removed.empty()) {
    words.push_back(clue_list_words("Remove", explanation.removed, true));
  }
  if (!explanation.added.empty()) words.push_back(clue_list_words("Add", explanation.added, false));
  return words;
}

std::optional<std::string> plain_motion(const Grid& from, const Grid& to) {
  if (from == to) return std::nullopt;
  for (const PlainMotion& motion : kPlainMotions) {
    if (motion.apply(from) == to) return std::string(motion.name);
  }
  if (same_but_for_labels(from, to)) return "a relabelling of the digits";
  for (const PlainMotion& motion : kPlainMotions) {
    if (same_but_for_labels(motion.apply(from), to)) {
      return fmt::format("{}, with the digits relabelled", motion.name);
    }
  }
  return std::nullopt;
}

std::string chance_words(double chance) {
  constexpr double kCommonplace = 0.001;
  return fmt::format(
      "Two unrelated puzzles on this solution would share this many clues {}. {}",
      frequency_words(chance),
      chance >= kCommonplace
          ? "That can well be coincidence, and many generators use one solution for all their "
            "puzzles."
          : "That is rare for one pair, but a search tries many pairs, and the figure is not the "
            "probability that anyone copied.");
}

}  // namespace kopi::render
