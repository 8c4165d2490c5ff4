#include "core/pages/engine/grid_reading.h"

#include <fmt/format.h>

#include <algorithm>
#include <cstdint>
#include <numeric>
#include <utility>

#include "core/pages/engine/drawn_rules.h"
#include "core/pages/engine/entries.h"
#include "core/pages/engine/grid_choice.h"
#include "core/pages/engine/grid_finder.h"
#include "core/pages/engine/large_numbers.h"
#include "core/puzzle/board_solver.h"

namespace kopi::pages {
namespace {

constexpr const char* kUnknownSigns = "it is another variant, with signs that kopi does not know";
constexpr const char* kNotText =
    "it has pencil marks, or sums or symbols, which are read only from a PDF's text";

// Whether the picture has a part of the lattice, less a margin. All are in cells.
bool is_shown(const Picture& picture, const Lattice& lattice, cv::Rect2f part, float margin) {
  for (const float row : {part.y + margin, part.br().y - margin}) {
    for (const float column : {part.x + margin, part.br().x - margin}) {
      if (!picture.contains(lattice.at(row, column))) return false;
    }
  }
  return true;
}

bool has_too_few_clues(const Board& board) {
  return board.clues() < std::min(board.side - 1, 8) && !board.has_cages();
}

// A finding, with what is needed to choose between two of the same table.
struct Reading : Finding {
  Solutions solutions = Solutions::kNone;

  bool is_proper() const { return puzzle && solutions == Solutions::kOne; }
  int doubts() const { return puzzle && puzzle->doubtful ? puzzle->doubtful->size() : 0; }
};

Reading without_boxes(const Lattice& lattice) {
  return {{lattice, {}, fmt::format("it is {0}×{0}, and shows no boxes", lattice.rows())}};
}

// Gives `puzzle`, unless what is drawn shows that it would be taken for something that it is not.
// It is `typeset` if a text layer has its clues, so that the page is most likely free of noise.
Reading judged(const Lattice& lattice, const Markings& markings, const PageGrid& puzzle,
               bool typeset, bool begun = false) {
  const Board board = puzzle.grid.board();
  Reading reading{{lattice, puzzle}, solve(board).solutions};
  if (reading.is_proper() && begun) return reading;  // Marks are the solver's.
  const bool proper = reading.is_proper() || reading.solutions == Solutions::kUnknown;
  // Most likely an answer, though a table of figures is none.
  if (board.clues() == std::ssize(board.cells) && (proper || board.side == kSide)) return reading;
  if (!proper && board.side != kSide && !drawn_regions(markings)) return without_boxes(lattice);
  if (!proper && board.groups.empty() && has_other_heavy_lines(markings, board))
    return {{lattice, {}, "its heavy lines mark out neither boxes nor regions"}};
  // A puzzle that needs no further rule gets the benefit of the doubt. So does a doubtful reading,
  // where shadows and a missed clue are the likelier cause.
  const bool clear = typeset || board.clues() < 2 * board.side - 1 ||
                     (reading.solutions != Solutions::kNone && reading.doubts() <= 1);
  const Signs telling =
      proper ? (typeset ? Signs::kClear : Signs::kSure) : (clear ? Signs::kFew : Signs::kMany);
  Board shown = board;
  for (const auto& [row, column, digit] : puzzle.entries)
    shown.cells[row * board.side + column] = digit;
  if (unknown_signs(markings, shown) >= telling) return {{lattice, {}, kUnknownSigns}};
  if (reading.solutions == Solutions::kMany && !board.groups.empty())
    return {{lattice, {}, "it may be another variant, as its drawn rules leave many solutions"}};
  if (has_too_few_clues(board)) return {{lattice, {}, kEmpty}};
  if (reading.solutions == Solutions::kNone && !board.classic())
    return {{lattice, {}, "it breaks the rules that its lines suggest, as another variant would"}};
  return reading;
}

// The rules that are drawn, but for cages and the lines of diagonals.
std::optional<Board> rules_of(const Markings& markings) {
  std::optional<Board> rules = drawn_regions(markings);
  if (!rules) rules = likeliest_boxes(markings);
  if (rules) add_outlined_sets(markings, *rules);
  return rules;
}

// Reads digits up to 9 with the network, and the text layer's as a second opinion.
Reading read_pixels(const Picture& picture, Lattice lattice, Markings markings,
                    const std::vector<Word>& words, CellClassifier& classifier) {
  const int side = lattice.rows();
  const cv::Point2f corner = lattice.nodes(0, 0);
  GridChances chances = classifier.read(picture, lattice);
  if (lattice.nodes(0, 0) != corner) markings = Markings(picture, lattice);
  std::optional<Board> text = rules_of(markings);
  if (!text) return without_boxes(lattice);
  const std::vector<std::string> written = digits_by_cell(words, lattice);
  if (add_lined_diagonals(markings, *text)) {
    auto [cleaned, within] = markings.without_diagonals();
    const GridChances unlined = classifier.read(cleaned, within);
    for (int cell = 0; cell < side * side; ++cell) {
      if (!is_in_group(*text, cell)) continue;
      // Part of a digit may go with the line. Then the first reading or the text knows better.
      const float spoilt = unlined[cell][0] < 0.1 ? 0.9F * unlined[cell][kOtherMarks] : 0;
      const CellChances lined = std::exchange(chances[cell], unlined[cell]);
      for (int digit = 0; digit <= kOtherMarks; ++digit)
        chances[cell][digit] += spoilt * (lined[digit] - chances[cell][digit]);
      if (written[cell].empty() || !markings.is_clean()) continue;
      chances[cell] = {};
      chances[cell][written[cell][0] - '0'] = 1;
    }
  }
  text->tidy();
  const Entries entries = take_out_entries(picture, lattice, *text, chances);
  int marked = 0, marked_in_text = 0, small = 0, letters = 0;
  for (int cell = 0; cell < side * side; ++cell) {
    const std::string& digits = written[cell];
    std::uint8_t& digit = text->cells[cell];
    // Bold type may be one digit printed twice.
    if (!digits.empty() && digits.find_first_not_of(digits[0]) == digits.npos &&
        digits[0] - '0' <= side) {
      digit = digits[0] - '0';
    }
    const float* too_high = chances[cell].data() + side + 1;
    letters += std::accumulate(too_high, too_high + kOtherMarks - side, 0.0F) > 0.5;
    if (*std::max_element(too_high, too_high + kOtherMarks - side) > 0.9) {
      ++marked;
      small += chances[cell].small_print > 0.5;
      marked_in_text += !digits.empty() && (digit == 0 || chances[cell][digit] < 1e-4);
    }
    if (!is_shown(picture, lattice, cv::Rect2f(cv::Rect(cell % side, cell / side, 1, 1)), 0.25)) {
      for (float& chance : chances[cell]) chance = 0.9F * chance + 0.1F / (kOtherMarks + 1);
    }
  }
  const PageGrid puzzle = entries.added_to(choose_with_text(chances, *text));
  const bool typeset = 5 * text->clues() > 4 * puzzle.grid.clues();
  Reading reading =
      judged(lattice, markings, puzzle, typeset, entries.are_plain && !puzzle.entries.empty());
  // Letters and sums pass for signs too, but do not run from cell to cell.
  const bool is_written =
      small >= 3 || (letters >= 3 && 2 * letters > puzzle.grid.clues() &&
                     unknown_signs(markings, puzzle.grid.board()) < Signs::kSure);
  if (!reading.puzzle && is_written) return {{lattice, {}, kNotText}};
  if (!reading.puzzle && reading.fault != kEmpty) return reading;
  // Ink over a sound text layer is a watermark or a stamp, and only makes its cells doubtful.
  if (marked_in_text > 0 || (marked >= 3 && !(reading.is_proper() && puzzle.grid == *text)))
    return {{lattice, {}, kNotText}};
  return reading;
}

Reading read_pixels_or_mirror(const Picture& picture, const Lattice& lattice,
                              const Markings& markings, const std::vector<Word>& words,
                              CellClassifier& classifier) {
  Reading direct = read_pixels(picture, lattice, markings, words, classifier);
  if (direct.is_proper() || direct.fault == kEmpty || (direct.puzzle && direct.doubts() <= 1))
    return direct;
  const Lattice mirror = lattice.mirrored();
  Reading mirrored = read_pixels(picture, mirror, Markings(picture, mirror), words, classifier);
  return mirrored.is_proper() && mirrored.doubts() <= 3 ? mirrored : direct;
}

// Takes the text layer at its word, for what the network cannot read: cages, and other symbols.
std::optional<Reading> read_text(const Lattice& lattice, const Markings& markings,
                                 Writing writing) {
  const std::optional<Board> rules = rules_of(markings);
  if (!rules) return std::nullopt;
  Board board = *rules;
  const bool caged = writing.count_sums() > 0 && add_cages(markings, writing.sums, board);
  for (int cell = 0; cell < std::ssize(board.cells); ++cell) {
    if (!markings.is_inked(cell)) writing.symbols[cell].clear();  // Hidden text is not a clue.
  }
  const bool digits = writing.has_only_digits() && board.side <= kSide;
  const std::optional<std::vector<std::uint8_t>> cells = values_of(writing.symbols, board.side);
  if (!cells || (writing.count_sums() > 0 && !caged)) return std::nullopt;
  board.cells = *cells;
  // A misread digit would spoil a full grid, so one that obeys the rules needs no second look.
  if (digits && !caged && board.clues() < std::ssize(board.cells)) return std::nullopt;
  int untold = 0;  // Cells that show something of which the text says nothing.
  for (int cell = 0; cell < std::ssize(board.cells); ++cell)
    untold += board.cells[cell] == 0 && markings.is_inked(cell, 0.33);
  if (!add_lined_diagonals(markings, board) && !caged && untold > 0 &&
      untold + board.clues() < std::ssize(board.cells)) {
    return std::nullopt;
  }
  board.tidy();
  Reading reading = judged(lattice, markings, {.grid = board}, true);
  // A table of words, or a scan's text layer with an error, is left to the network.
  if (has_too_few_clues(board) || (reading.puzzle && reading.solutions == Solutions::kNone))
    return std::nullopt;
  return reading;
}

Finding read_square(const Picture& picture, const Lattice& lattice, const std::vector<Word>& words,
                    CellClassifier& classifier) {
  const int side = lattice.rows();
  if (!is_shown(picture, lattice, cv::Rect2f(0, 0, side, side), 0.45))
    return {lattice, {}, kCutOff};
  const Lattice even = words.empty() ? lattice : lattice.evened();
  const Writing writing = writing_in(words, even);
  if (writing.on_lines >= 2 && side <= kSide) return {lattice, {}, kUnknownSigns};
  // The outlines of cages draw the crossings aside, and the frame's least of all.
  for (const Lattice& redrawn : {even, lattice.outline().divided(side)}) {
    if (writing.count_sums() == 0) break;
    const std::optional<Reading> killer = read_text(redrawn, Markings(picture, redrawn), writing);
    if (killer) return *killer;
  }
  const Markings markings(picture, lattice);
  const std::optional<Reading> text = read_text(lattice, markings, writing);
  if (side > kSide) {
    if (text) return *text;
    std::optional<Board> rules = drawn_regions(markings);
    if (!rules) return without_boxes(lattice);
    add_outlined_sets(markings, *rules);
    add_lined_diagonals(markings, *rules);
    rules->tidy();
    if (const auto puzzle = read_large_numbers(picture, lattice, *rules, classifier)) {
      Reading numbers = judged(lattice, markings, *puzzle, false);
      if (numbers.is_proper() || numbers.fault == kEmpty) return numbers;
    }
    return {lattice,
            {},
            fmt::format("it is {0}×{0}, and is no valid grid of numbers; other symbols are read "
                        "only from a PDF's text",
                        side)};
  }
  if (text && writing.has_only_digits()) return *text;
  // A font may give digits the codes of other symbols.
  const Reading pixels = read_pixels_or_mirror(picture, lattice, markings, words, classifier);
  return text && !(pixels.is_proper() && pixels.doubts() <= 2) ? *text : pixels;
}

}  // namespace

Finding examine(const Picture& picture, const Lattice& lattice, const std::vector<Word>& words,
                CellClassifier& classifier) {
  const int rows = lattice.rows(), columns = lattice.columns();
  if (rows == 3 && columns == 3) {
    // Perhaps the boxes of a grid whose thin lines are too faint to follow.
    Finding boxes = read_square(picture, lattice.divided(3), words, classifier);
    const bool is_grid = boxes.puzzle && boxes.puzzle->grid.clues() >= 17;
    return is_grid || writing_in(words, boxes.lattice).count_sums() >= 17 ? boxes
                                                                          : Finding{lattice};
  }
  const double shape = cv::norm(lattice.rightward()) / cv::norm(lattice.downward());
  const bool is_squat = shape < 0.6 || shape > 1.7;
  if (rows == columns && rows <= kMaxSide) {
    Finding square = read_square(picture, lattice, words, classifier);
    const bool is_other = rows != kSide && !square.puzzle && is_squat;
    return is_other ? Finding{lattice} : square;
  }
  const bool at_edge = !is_shown(picture, lattice, cv::Rect2f(0, 0, columns, rows), -0.7);
  const int longer = std::max(rows, columns);
  if (is_squat) return {lattice};
  const bool is_cut =
      longer == kSide || (longer < kSide && at_edge) || is_part_of_grid(picture, lattice);
  return {lattice, {}, is_cut ? kCutOff : ""};
}

std::vector<Lattice> tiles_of(const Picture& picture, const Lattice& table) {
  const int rows = table.rows(), columns = table.columns();
  if (rows == columns && rows > kSide && rows <= kMaxSide) {
    const Markings whole(picture, table);
    const std::optional<Board> regions = drawn_regions(whole);
    if (regions && !has_other_heavy_lines(whole, *regions)) return {};
  }
  for (int side = std::max(rows, columns) / 2; side >= kMinSide; --side) {
    if (rows % side != 0 || columns % side != 0) continue;
    std::vector<Lattice> tiles;
    for (int row = 0; row < rows; row += side) {
      for (int column = 0; column < columns; column += side)
        tiles.push_back(table.part(row, column, side, side));
    }
    const auto has_regions = [&](const Lattice& tile) {
      return drawn_regions(Markings(picture, tile)).has_value();
    };
    if (std::ranges::all_of(tiles, has_regions)) return tiles;
  }
  return {};
}

}  // namespace kopi::pages
