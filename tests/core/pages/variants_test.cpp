// Which rules are read from a page, and which grids are named as other variants.

#include <fmt/format.h>
#include <gmock/gmock.h>
#include <gtest/gtest.h>

#include <algorithm>
#include <string>
#include <utility>
#include <vector>

#include "book_reading.h"
#include "core/puzzle/board_solver.h"
#include "drawn_book.h"
#include "support/random_puzzles.h"

namespace kopi::test {
namespace {

using testing::ElementsAre;
using testing::ElementsAreArray;
using testing::HasSubstr;
using testing::IsEmpty;

// The grid under test has its bottom left corner at 30, 200, and cells of 25 points.
std::string shaded(const std::vector<int>& cells) {
  std::string out = "q 0.85 g ";
  for (const int cell : cells)
    out += fmt::format("{} {} 25 25 re f ", 30 + cell % 9 * 25, 400 - cell / 9 * 25);
  return out + "Q ";
}

class Variants : public testing::Test {
 protected:
  static std::string drawn(const AnyGrid& grid) { return drawn_grid(grid, 30, 200); }

  static std::string in_symbols(const Board& board, const std::string& symbols) {
    Board lines = board;
    std::ranges::fill(lines.cells, 0);
    std::string out = drawn(lines);
    for (int cell = 0; cell < std::ssize(board.cells); ++cell) {
      const int row = board.side - 1 - cell / board.side, digit = board.cells[cell];
      if (digit != 0)
        out += drawn_text(37 + cell % board.side * 25, 207 + row * 25, 16,
                          symbols.substr(digit - 1, 1));
    }
    return out;
  }

  static void expect_read(const std::string& page, const std::vector<AnyGrid>& grids) {
    const std::string pdf = pdf_of({page});
    EXPECT_THAT(read_book(pdf).grids(), ElementsAreArray(grids));
    EXPECT_THAT(read_book(picture_of(pdf)).grids(), ElementsAreArray(grids));
  }

  void expect_left_out(const std::string& page, const char* cause, bool in_picture_too) const {
    const std::string pdf = pdf_of({page + drawn_grid(classic_, 320, 550)});
    for (const std::string& file : {pdf, in_picture_too ? picture_of(pdf) : pdf}) {
      const Book book = read_book(file);
      EXPECT_THAT(book.grids(), ElementsAre(classic_));
      EXPECT_THAT(book.notices(), ElementsAre(HasSubstr(cause)));
      EXPECT_EQ(book.notes.unread_puzzles(), 1);
    }
  }

  Random random_{26};
  const Grid classic_ = random_puzzle(random_);
  const Grid open_ = random_subset(classic_, 16, random_);
  const AnyGrid diagonal_ = AnyGrid::parse(
      "57..8......1......8.......67.6..82.....2.9.....23..8.91.......7......4......6..13/diagonal");
  const std::string crossed_ = "q 0.6 w 30 200 m 255 425 l 30 425 m 255 200 l S Q ";
};

TEST_F(Variants, SizesAndRegionsAreReadFromTheLines) {
  for (const char* text :
       {"..4...1212...3..", ".....55.2.....6..31..5.....4.26.....",
        ".5.1.6.......26......54.......5.3.2./boxes=3x2",
        "3....5.14...1..........2...45.2....4/regions=aaabbbaabbccdabcccdddceefddfeeffffee"}) {
    SCOPED_TRACE(text);
    const Board board = parse_board(text);
    expect_read(drawn(board), {board});
  }
}

TEST_F(Variants, NumbersAboveNineAreReadFromPixels) {
  for (const int height : {3, 4}) {
    Board board = Board::empty({height, 4});
    for (int cell = 0; cell < std::ssize(board.cells); ++cell) {
      const int row = cell / board.side;
      if (cell % 7 != 0) board.cells[cell] = 1 + (row * 4 + row / height + cell) % board.side;
    }
    const Book book = read_book(picture_of(pdf_of({drawn(board)})));
    EXPECT_THAT(book.grids(), ElementsAre(board));
    EXPECT_EQ(book.notes.doubtful_grids, 0);
  }
}

TEST_F(Variants, DiagonalsAreReadFromLinesShadingOrTheCaption) {
  expect_read(crossed_ + drawn(diagonal_), {diagonal_});
  expect_read("q [3 2] 0 d " + crossed_ + "Q " + drawn(diagonal_), {diagonal_});
  expect_read(
      shaded({0, 10, 20, 30, 40, 50, 60, 70, 80, 8, 16, 24, 32, 48, 56, 64, 72}) + drawn(diagonal_),
      {diagonal_});
  EXPECT_THAT(read_book(pdf_of({drawn_text(30, 435, 10, "Sudoku X") + drawn(diagonal_)})).grids(),
              ElementsAre(diagonal_));
}

TEST_F(Variants, CluesOnALineAreNoEntries) {
  // With clues to spare, the rules do not bring back one that is dropped.
  Board generous = diagonal_.board();
  const Board solution = solve(generous).solution;
  for (const int cell : {10, 16, 24, 30, 50, 56, 64, 70})
    generous.cells[cell] = solution.cells[cell];
  for (const std::string style : {"", "0.6 G ", "[3 3] 0 d "}) {
    SCOPED_TRACE(style);
    expect_read("q " + style + crossed_ + "Q " + drawn(generous), {generous});
  }
}

TEST_F(Variants, CluesOnAWatermarkAreNoEntries) {
  Grid generous = random_subset(solve(classic_).solution, 15, random_);
  for (int cell = 0; cell < kCells; ++cell) generous.cells[cell] |= classic_.cells[cell];
  for (const std::string grey : {"0.9", "0.8", "0.7"}) {
    SCOPED_TRACE(grey);
    expect_read("q " + grey + " g 0.7 0.7 -0.7 0.7 70 205 cm " + drawn_text(0, 0, 70, "DRAFT") +
                    "Q " + drawn(generous),
                {generous});
  }
}

TEST_F(Variants, AGridThatBreaksTheDrawnRuleIsLeftOut) {
  ASSERT_EQ(solve(parse_board(classic_.text() + "/diagonal")).solutions, Solutions::kNone);
  expect_left_out(crossed_ + drawn(classic_), "breaks the rules", true);
}

TEST_F(Variants, ADrawnRuleThatIsNotEnoughHintsAtAnother) {
  Board sparse = diagonal_.board();
  std::fill_n(sparse.cells.begin(), 45, 0);
  expect_left_out(crossed_ + drawn(sparse), "another variant", true);
}

TEST_F(Variants, UnknownSignsMakeAnotherVariant) {
  const std::string thermometers =
      "q 0.8 G 8 w 1 J 67.5 387.5 m 142.5 387.5 l 142.5 337.5 l "
      "92.5 237.5 m 92.5 287.5 l 167.5 287.5 l S Q ";
  std::string dots = "q 6 w 1 J ", inequalities = "q 0.8 w ";
  for (int step = 0; step < 7; ++step) {
    const double x = 55 + 25 * (step * 3 % 7), y = 237.5 + 25 * step;
    dots += fmt::format("{0} {1} m {0} {1} l S ", x, y);
    inequalities += fmt::format("{0} {1} m {2} {3} l {0} {4} l S ", x - 3, y - 3, x + 3, y, y + 3);
  }
  for (const std::string& signs : {thermometers, dots + "Q ", inequalities + "Q "}) {
    SCOPED_TRACE(signs);
    for (const Grid& grid : {classic_, open_, Grid()})
      expect_left_out(signs + drawn(grid), "another variant", true);
  }
  const std::string cells = shaded({1, 12, 24, 29, 40, 52, 58, 69, 74});
  expect_left_out(cells + drawn(open_), "another variant", true);
  expect_left_out(cells + drawn(classic_), "another variant", false);
}

TEST_F(Variants, CluesOutsideMakeAnotherVariantButLabelsDoNot) {
  std::string clues, labels = drawn_text(60, 185, 12, "1   2   3   4   5   6   7   8   9");
  for (int row = 0; row < kSide; ++row) {
    clues += drawn_text(13, 409 - 25 * row, 10, std::to_string(10 + row * 7 % 11));
    labels += drawn_text(15, 409 - 25 * row, 10, std::to_string(row + 1));
  }
  expect_left_out(clues + drawn(open_), "clues outside", true);
  expect_left_out(clues + drawn(classic_), "clues outside", false);
  expect_read(labels + drawn(classic_), {classic_});
}

TEST_F(Variants, AHeadingCountsOnlyIfThePlainGridNeedsIt) {
  for (const int height : {435, 800}) {
    const std::string heading = drawn_text(30, height, 10, "Anti-knight");
    expect_left_out(heading + drawn(open_), "another variant: anti-knight", false);
    expect_read(heading + drawn(classic_), {classic_});
  }
}

TEST_F(Variants, DecorationIsNoRule) {
  std::vector<int> boxes, clues, chequers;
  for (int cell = 0; cell < kCells; ++cell) {
    if ((cell / 27 + cell % 9 / 3) % 2 == 1) boxes.push_back(cell);
    if (classic_.cells[cell] != 0) clues.push_back(cell);
    if (cell % 2 == 1) chequers.push_back(cell);
  }
  const std::string watermark =
      "q 0.88 g 0.8 0.6 -0.6 0.8 60 205 cm " + drawn_text(0, 0, 64, "SAMPLE") + "Q ";
  for (const std::string& decoration : {shaded(boxes), shaded(clues), shaded(chequers), watermark})
    expect_read(decoration + drawn(classic_), {classic_});
}

TEST_F(Variants, ASamuraiIsFiveGrids) {
  // The middle one's corner boxes are those of the others, so they are left blank.
  std::vector<AnyGrid> grids;
  std::string page = drawn_text(30, 735, 12, "Samurai");
  for (const auto& [x, y] : {std::pair{30, 500}, {330, 500}, {180, 350}, {30, 200}, {330, 200}}) {
    Grid grid = random_subset(solve(random_puzzle(random_)).solution, 45, random_);
    for (int cell = 0; cell < kCells; ++cell) {
      if (cell / 27 != 1 && cell % 9 / 3 != 1) grid.cells[cell] = 0;
    }
    grids.emplace_back(grid);
    page += drawn_grid(grid, x, y);
  }
  expect_read(page, grids);
}

TEST_F(Variants, SmallGridsThatTouchAreToldApart) {
  const Board first = parse_board(".....55.2.....6..31..5.....4.26.....");
  const Board second = parse_board("...365......2..1.31.3..6......652...");
  for (const int gap : {0, 4})
    expect_read(drawn(first) + drawn_grid(second, 180 + gap, 200), {first, second});
}

TEST_F(Variants, APartOfALargeGridIsNotPassedOverInSilence) {
  expect_left_out(drawn_grid(Board::empty({3, 4}), 30, -125), "cut off", true);
}

TEST_F(Variants, AnswersOfAnySizeAreLeftOut) {
  const Board mini = parse_board(".....55.2.....6..31..5.....4.26.....");
  const Book book = read_book(pdf_of({drawn(mini), drawn(solve(mini).solution)}));
  EXPECT_THAT(book.grids(), ElementsAre(mini));
  EXPECT_THAT(book.notices(), ElementsAre(HasSubstr("solutions")));
  EXPECT_THAT(book.notes.incomplete(), IsEmpty());
}

TEST_F(Variants, AnswersAreLeftOutThoughThePuzzleLacksASymbol) {
  Board lacking = solve(parse_board(".....55.2.....6..31..5.....4.26.....")).solution;
  const Board answer = lacking;
  std::ranges::replace(lacking.cells, 2, 0);
  const Book book =
      read_book(pdf_of({in_symbols(lacking, "#$%&?@"), in_symbols(answer, "#$%&?@")}));
  EXPECT_EQ(book.entries.size(), 1);
  EXPECT_THAT(book.notices(), ElementsAre(HasSubstr("solutions")));
}

TEST_F(Variants, LettersInAPictureAreNamedAsTheCause) {
  const Board mini = parse_board(".....55.2.....6..31..5.....4.26.....");
  const std::string page = in_symbols(mini, "ABCDEF") + drawn_grid(classic_, 320, 550);
  EXPECT_THAT(read_book(picture_of(pdf_of({page}))).notices(),
              ElementsAre(HasSubstr("only from a PDF's text")));
}

}  // namespace
}  // namespace kopi::test
