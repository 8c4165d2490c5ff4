// Puzzles that someone has begun: on paper, in an app, or in a PDF.

#include <fmt/format.h>
#include <gmock/gmock.h>
#include <gtest/gtest.h>

#include <fmt/ranges.h>
#include <algorithm>
#include <array>
#include <string>
#include <vector>

#include "book_reading.h"
#include "core/grid/solver.h"
#include "drawn_book.h"
#include "support/files.h"
#include "support/random_puzzles.h"

namespace kopi::test {
namespace {

using testing::ElementsAre;
using testing::Field;
using testing::IsEmpty;
using testing::Optional;

// The grid under test has its bottom left corner at 30, 200, and cells of 40 points.
const GridStyle kScreen{.cell_width = 40, .cell_height = 40, .font_size = 26};

// Draws in each cell that has a digit, with the origin at the cell's bottom left corner.
template <typename Draw>
std::string in_cells(const Grid& grid, Draw draw) {
  std::string out;
  for (int cell = 0; cell < kCells; ++cell) {
    if (grid.cells[cell] == 0) continue;
    out += fmt::format("q 1 0 0 1 {} {} cm {} Q\n", 30 + cell % 9 * 40, 520 - cell / 9 * 40,
                       draw(grid.cells[cell]));
  }
  return out;
}

std::string typed(const Grid& grid, const std::string& style, double size = 26) {
  return in_cells(grid, [&](int digit) {
    return style + drawn_text(20 - 0.28 * size, 20 - 0.35 * size, size, std::to_string(digit));
  });
}

std::string filled(const Grid& grid, const std::string& colour) {
  return in_cells(grid, [&](int) { return colour + " 0 0 40 40 re f"; });
}

// No two neighbours have the same paper, as in a photo.
std::string unevenly_lit() {
  std::string page;
  for (int cell = 0; cell < kCells; ++cell) {
    const int light = cell % kSide + cell / kSide;
    page += fmt::format("q {:.3f} g {} {} 40 40 re f Q ", 0.75 + 0.011 * light + 0.005 * (cell % 2),
                        30 + cell % kSide * 40, 520 - cell / kSide * 40);
  }
  return page;
}

class Begun : public testing::Test {
 protected:
  Grid answers(int count) {
    Grid rest = solve(puzzle_).solution;
    for (int cell = 0; cell < kCells; ++cell) rest.cells[cell] *= puzzle_.cells[cell] == 0;
    return random_subset(rest, std::min(count, rest.clues()), random_);
  }

  Grid with_more_clues(int count) {
    Grid easy = answers(count);
    for (int cell = 0; cell < kCells; ++cell) easy.cells[cell] += puzzle_.cells[cell];
    return easy;
  }

  std::string clues() const { return drawn_grid(puzzle_, 30, 200, kScreen); }

  // In black ink, each digit a little different.
  std::string penned(const Grid& grid) {
    constexpr std::array kStrokes{"5 16 m 6 12 5 5 4 0 c",
                                  "1 12 m 6 20 14 12 0 0 c 4 1 8 1 11 0 c",
                                  "1 14 m 10 19 11 10 4 9 c 13 8 10 -4 0 2 c",
                                  "3 16 m 0 6 l 11 7 l 8 13 m 7 0 l",
                                  "10 16 m 2 15 l 1 9 l 14 12 11 -4 0 1 c",
                                  "8 16 m -2 11 -1 -1 5 0 c 13 2 9 11 1 5 c",
                                  "0 15 m 10 16 l 7 10 5 5 4 0 c 2 8 m 10 8 l",
                                  "8 15 m 0 19 -1 11 5 8 c 14 1 -6 -5 2 6 c 5 9 9 12 8 15 c",
                                  "9 14 m 0 21 -3 4 9 11 c 9 15 m 9 9 8 5 6 0 c"};
    return in_cells(grid, [&](int digit) {
      const auto wobble = [&](double most) {
        return most * (random_below(random_, 201) - 100.0) / 100;
      };
      const std::array shape{1.4 + wobble(0.2),  wobble(0.15),   0.15 + wobble(0.2),
                             1.45 + wobble(0.2), 11 + wobble(3), 8 + wobble(2)};
      return fmt::format("{:.2f} cm 1 J 1 j 1.1 w {} S", fmt::join(shape, " "),
                         kStrokes[digit - 1]);
    });
  }

  void expect_clues_and(const Grid& added, const Book& book) const {
    ASSERT_THAT(book.grids(), ElementsAre(puzzle_));
    EXPECT_FALSE(is_doubtful(book.entries[0]));
    Grid listed;
    for (const auto& [row, column, digit] : book.entries[0].extras().entries)
      listed.cells[row * kSide + column] = digit;
    EXPECT_EQ(listed, added);
    EXPECT_THAT(book.notes.notices, ElementsAre(Field(&Notice::code, "entries_left_out")));
    EXPECT_THAT(book.notes.incomplete(), IsEmpty());
  }

  static Book read_picture(const std::string& page) {
    return read_book(picture_of(pdf_of({page})));
  }

  Random random_{29};
  const Grid puzzle_ = random_puzzle(random_);
};

TEST_F(Begun, EntriesInAnotherStyleAreLeftOutAndListed) {
  const Grid added = answers(20);
  const std::vector<std::string> pages{
      clues() + typed(added, "0.1 0.3 0.9 rg "),
      clues() + typed(added, "0 0 0.6 rg "),
      clues() + typed(added, "0.5 g "),
      clues() + typed(added, "", 19),
      clues() + typed(puzzle_, "1.2 w 2 Tr ") + typed(added, ""),
      filled(puzzle_, "0.85 g") + clues() + typed(added, ""),
      "0.1 g 0 0 595 842 re f 0.9 g 0.7 G " + clues() + typed(added, "0.4 0.7 1 rg ")};
  for (std::size_t index = 0; index < pages.size(); ++index) {
    SCOPED_TRACE(index);
    expect_clues_and(added, read_picture(pages[index]));
    expect_clues_and(added, read_book(pdf_of({pages[index]})));
  }
}

TEST_F(Begun, PrintThatThickensAcrossAPhotoIsNotSurelyAnotherStyle) {
  for (int trial = 0; trial < 6; ++trial) {
    const Grid easy = with_more_clues(30);
    std::string page = unevenly_lit();
    for (int cell = 0; cell < kCells; ++cell) {
      Grid one;
      one.cells[cell] = easy.cells[cell];
      const double blur = (0.1 + 0.05 * (trial % 4)) * std::max(0, cell % kSide - trial / 4);
      page += typed(one, fmt::format("{:.2f} w 2 Tr ", 0.01 + blur));
    }
    const Book book = read_picture(page + drawn_grid({}, 30, 200, kScreen));
    ASSERT_EQ(book.entries.size(), 1U);
    EXPECT_TRUE(book.grids()[0] == easy || is_doubtful(book.entries[0])) << trial;
  }
}

TEST_F(Begun, SmallPrintIsOneStyleHoweverItFallsOnThePixels) {
  std::string page;
  std::vector<AnyGrid> puzzles;
  for (int place = 0; place < 24; ++place) {
    const Grid easy = with_more_clues(place);
    const int row = place / 4;
    const double size = 9.1 + 0.23 * place;
    page += drawn_grid(easy, 15 + place % 4 * 142, 690 - row * 135,
                       {.cell_width = size, .cell_height = size, .font_size = 0.55 * size});
    puzzles.emplace_back(easy);
  }
  const Book book = read_book(pdf_of({page}));
  EXPECT_THAT(book.grids(), testing::UnorderedElementsAreArray(puzzles));
}

TEST_F(Begun, HeavyLinesAroundSmallShadedCellsAreNoDiscs) {
  for (const double size : {8.8, 9.2, 10.0}) {
    const std::string page = fmt::format("{0:.4f} 0 0 {0:.4f} 0 0 cm ", size / 40) +
                             filled(puzzle_, "0.8 g") +
                             drawn_grid(puzzle_, 30, 200, {40, 40, 30, 2.6, 10});
    EXPECT_THAT(read_book(pdf_of({page})).grids(), ElementsAre(puzzle_)) << size;
  }
}

TEST_F(Begun, TheEdgeOfAShadowMakesNoSureEntries) {
  const Grid easy = with_more_clues(20);
  for (const int edge : {47, 131, 212, 295}) {
    const std::string page =
        unevenly_lit() +
        fmt::format("q 0.35 g {0} 190 m {1} 570 l 20 570 l 20 190 l f Q ", edge, edge + 50) +
        drawn_grid(easy, 30, 200, kScreen);
    const Book book = read_picture(page);
    ASSERT_EQ(book.entries.size(), 1U) << edge;
    Grid mended = *book.grids()[0].classic();
    for (const auto [row, column] : book.entries[0].extras().doubtful.value())
      mended.at(row, column) = easy.at(row, column);
    EXPECT_EQ(mended.text(), easy.text()) << edge;
  }
}

TEST_F(Begun, AFinishedGridGivesItsClues) {
  const Grid added = answers(kCells);
  expect_clues_and(added, read_picture(clues() + typed(added, "0.1 0.3 0.9 rg ")));
}

TEST_F(Begun, HighlightsAndCandidatesAreNeitherCluesNorRules) {
  const std::string cross = "q 0.85 0.9 1 rg 30 360 360 40 re 110 200 40 360 re f Q ";
  const Grid noted = answers(15);
  const std::string notes = in_cells(noted, [](int) {
    return "0.4 g " + drawn_text(4, 29, 10, "1  2") + drawn_text(29, 4, 10, "9");
  });
  const Book book = read_picture(cross + clues() + notes);
  expect_clues_and({}, book);
  EXPECT_EQ(book.entries.at(0).extras().entries.size(), 15);
  EXPECT_THAT(read_picture(cross + clues()).notices(), IsEmpty());
}

TEST_F(Begun, HandwritingIsLeftOut) {
  for (const int count : {2, 25, kCells}) {
    const Book book = read_picture(clues() + penned(answers(count)));
    ASSERT_THAT(book.grids(), ElementsAre(puzzle_)) << count;
    EXPECT_EQ(book.entries[0].extras().entries.size(), std::min(count, kCells - puzzle_.clues()));
  }
}

TEST_F(Begun, APuzzleThatIsAllHandwrittenIsDoubtful) {
  const Book book = read_picture(drawn_grid({}, 30, 200, kScreen) + penned(puzzle_));
  ASSERT_THAT(book.grids(), ElementsAre(puzzle_));
  EXPECT_TRUE(is_doubtful(book.entries[0]));
}

TEST_F(Begun, ACellWhoseStyleIsHiddenIsDoubtful) {
  const Grid added = answers(12), cursor = random_subset(added, 1, random_);
  const Book book = read_picture(clues() + typed(added, "0 0 1 rg ") +
                                 filled(cursor, "0 0 0.8 rg") + typed(cursor, "1 g "));
  EXPECT_THAT(book.entries.at(0).extras().doubtful, Optional(testing::SizeIs(1)));
}

TEST_F(Begun, ACursorThatGivesAnEntryTheColourOfTheCluesIsDoubtful) {
  const Grid added = answers(12), cursor = random_subset(added, 1, random_);
  const Book book =
      read_picture("0.1 g 0 0 595 842 re f 1 g 0.7 G " + clues() + typed(added, "0.4 0.7 1 rg ") +
                   filled(cursor, "0.15 0.4 1 rg") + typed(cursor, "1 g "));
  EXPECT_THAT(book.entries.at(0).extras().doubtful, Optional(testing::SizeIs(1)));
}

TEST_F(Begun, ItalicEntriesAreLeftOutButDoubtful) {
  const Book book = read_picture(clues() + typed(answers(20), "1 0 0.25 1 -5 0 cm "));
  ASSERT_THAT(book.grids(), ElementsAre(puzzle_));
  EXPECT_TRUE(is_doubtful(book.entries[0]));
}

TEST_F(Begun, ACalendarBesideThePuzzleIsNoMissedPuzzle) {
  std::string calendar;
  for (int day = 0; day < 28; ++day) {
    const int x = 30 + day % 7 * 40, y = 125 - day / 7 * 40;
    calendar += fmt::format("0.5 w {} {} 40 40 re S ", x, y) +
                drawn_text(x + 10, y + 12, 20, std::to_string(day + 1));
  }
  const Book book = read_picture(clues() + calendar);
  EXPECT_THAT(book.grids(), ElementsAre(puzzle_));
  EXPECT_THAT(book.notices(), IsEmpty());
}

TEST_F(Begun, ShadedCellsThatMakeNoPuzzleAreEntries) {
  const Grid added = answers(14);
  EXPECT_THAT(read_picture(filled(added, "1 0.95 0.7 rg") + clues() + typed(added, "")).grids(),
              ElementsAre(puzzle_));
}

TEST_F(Begun, OfTwoStylesThatMakeAPuzzleTheSparseOneIsTheClues) {
  EXPECT_THAT(read_picture("q 0 0.4 0.8 rg " + clues() + "Q " + typed(answers(42), "")).grids(),
              ElementsAre(puzzle_));
}

TEST_F(Begun, AGreyLetterIsNoDigit) {
  for (const char* letter : {"B", "S", "Z", "G", "I", "A"}) {
    const std::string letters =
        in_cells(answers(3), [&](int) { return "0.55 g " + drawn_text(12, 11, 26, letter); });
    EXPECT_THAT(read_picture(clues() + letters).grids(), ElementsAre(puzzle_)) << letter;
  }
}

TEST_F(Begun, ASolutionWithItsCluesInBoldIsStillASolution) {
  const std::string solution = clues() + typed(puzzle_, "1.2 w 2 Tr ") + typed(answers(kCells), "");
  const Book book =
      read_picture("q 0.7 0 0 0.7 0 400 cm " + clues() + "Q 0.7 0 0 0.7 0 0 cm " + solution);
  EXPECT_THAT(book.grids(), ElementsAre(puzzle_));
  EXPECT_THAT(book.notes.notices, ElementsAre(Field(&Notice::code, "solutions_left_out")));
}

TEST_F(Begun, AnnotationsAreEntriesUnlessTheyMakeThePuzzle) {
  const Grid added = answers(20);
  expect_clues_and(added, read_book(pdf_of({clues()}, typed(added, ""))));
  const std::string lines = drawn_grid({}, 30, 200, kScreen);
  EXPECT_THAT(read_book(pdf_of({lines}, typed(puzzle_, ""))).grids(), ElementsAre(puzzle_));
  EXPECT_THAT(read_book(pdf_of({""}, clues())).grids(), ElementsAre(puzzle_));
}

TEST(PhotoCorpora, StartedPuzzlesKeptOutOfTrainingAreReadAndNeverWronglySure) {
  const PhotoScore score = score_started_photos();
  if (score.photos == 0) GTEST_SKIP() << "../shared/started-photos is absent";
  EXPECT_GE(score.right, 0.85 * score.photos);
  EXPECT_EQ(score.wrong_but_sure, 0);
}

}  // namespace
}  // namespace kopi::test
