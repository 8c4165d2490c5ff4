// What is read from books and pictures.

#include <fmt/format.h>
#include <gmock/gmock.h>
#include <gtest/gtest.h>

#include <filesystem>

#include "book_reading.h"
#include "core/grid/solver.h"
#include "drawn_book.h"
#include "support/files.h"
#include "support/process.h"
#include "support/random_puzzles.h"

namespace kopi::test {
namespace {

using testing::AllOf;
using testing::Contains;
using testing::ElementsAre;
using testing::HasSubstr;
using testing::IsEmpty;
using testing::StartsWith;

std::string sample(const std::string& name) {
  return read_file(source_path("tests/data/books") / name);
}

class SampleBook : public testing::TestWithParam<std::string> {};

TEST_P(SampleBook, GivesItsPuzzlesWithNoDoubt) {
  const Book book = read_book(sample(GetParam()));
  std::string list;
  for (const AnyGrid& grid : book.grids()) list += grid.text() + '\n';
  EXPECT_EQ(list, sample(GetParam() + ".expected"));
  EXPECT_EQ(book.notes.doubtful_grids, 0);
}

INSTANTIATE_TEST_SUITE_P(Books, SampleBook,
                         testing::Values("dark-screenshot.png", "digits-as-outlines.pdf",
                                         "empty-edges.pdf", "fax.tif", "latex-table.pdf",
                                         "latex-two-columns.pdf", "libreoffice.pdf",
                                         "no-outer-frame.pdf", "opens-without-password.pdf",
                                         "other-sizes-too.pdf", "printed-web-page.pdf",
                                         "scanned-page.jpg", "scanned.pdf",
                                         "shaded-large-print.pdf", "solo-print.pdf",
                                         "turned-pages.pdf", "with-answers.pdf"));

INSTANTIATE_TEST_SUITE_P(Awkward, SampleBook,
                         testing::Values("answers-in-form-fields.pdf", "japanese-font.pdf",
                                         "line-before-header.pdf", "mirrored-by-tag.jpg",
                                         "screenshot.heic", "screenshot.webp", "transparent.tif",
                                         "turned-by-tag.tif", "unusual-sampling.jpg",
                                         "very-long-screenshot.png", "with-thumbnail.tif"));

INSTANTIATE_TEST_SUITE_P(OtherRules, SampleBook,
                         testing::Values("letters-book.pdf", "mixed-book.pdf", "mixed-scan.jpg",
                                         "other-numerals.pdf", "solo-variants.pdf"));

class Books : public testing::Test {
 protected:
  Random random_{14};
  const Grid first_ = random_puzzle(random_);
  const Grid second_ = random_puzzle(random_);
};

TEST_F(Books, TheExampleHasPagesTitlesAndSolutionsAtTheBack) {
  const Book book = read_book(read_file(source_path("examples/rival-book.pdf")));
  ASSERT_EQ(book.entries.size(), 8);
  EXPECT_EQ(book.titles()[5], "Puzzle 6");
  EXPECT_EQ(book.entries[5].extras(), Extras{{{.page = 3}}});
  EXPECT_THAT(book.notices(), ElementsAre(AllOf(StartsWith("page 4"), HasSubstr("solutions"))));
  EXPECT_THAT(book.notes.pages_without_grid, ElementsAre(Part{.page = 1}));
  EXPECT_THAT(book.notes.incomplete(), IsEmpty());
}

TEST_F(Books, OnlyAPictureOfSeveralPagesHasPageNumbers) {
  EXPECT_EQ(read_book(sample("fax.tif")).entries.back().extras().part.page, 3);
  const Extras extras = read_book(sample("dark-screenshot.png")).entries[0].extras();
  EXPECT_EQ(extras.part.page, 0);
  EXPECT_THAT(extras.doubtful, testing::Optional(IsEmpty()));
}

TEST_F(Books, ACropIsASmallUprightPictureOfItsGrid) {
  const Entry entry = read_book(sample("turned-pages.pdf"), {.crops = true}).entries[1];
  EXPECT_LT(entry.extras().crop.size(), 25'000);
  EXPECT_THAT(read_book(entry.extras().crop).grids(), ElementsAre(entry.grid));
}

TEST_F(Books, EveryStyleIsReadFromTextAndFromPixels) {
  const std::vector<std::pair<std::string, GridStyle>> styles{
      {"", {.cell_width = 40, .cell_height = 22}},
      {"", {.cell_width = 20, .cell_height = 30}},
      {"", {.cell_width = 12, .cell_height = 12, .font_size = 9, .thin = 0.2, .heavy = 1}},
      {"", {.cell_width = 58, .cell_height = 58, .font_size = 60, .heavy = 5}},
      {"", {.frame = false}},
      {"", {.dashes = "1 2"}},
      {"0 0 595 842 re f 1 g 1 G ", {}},
      {"1 0.9 0.6 rg 0 0 595 842 re f 0.8 0 0 rg 0.3 0.5 1 RG ", {}}};
  for (const auto& [colours, style] : styles) {
    const std::string pdf = pdf_of({colours + drawn_grid(first_, 30, 200, style)});
    SCOPED_TRACE(pdf.substr(0, 500));
    const Book book = read_book(pdf);
    EXPECT_THAT(book.grids(), ElementsAre(first_));
    EXPECT_FALSE(book.entries[0].extras().doubtful);
    EXPECT_THAT(read_book(picture_of(pdf)).grids(), ElementsAre(first_));
  }
}

TEST_F(Books, ReadingOrderFollowsTheDigitsInAnyOrientation) {
  const std::string pair = drawn_grid(first_, -240, -100) + drawn_grid(second_, 15, -100);
  for (const char* turn : {"1 0 0 1", "0 1 -1 0", "-1 0 0 -1", "0 -1 1 0", "0.95 0.3 -0.2 0.9",
                           "-1 0 0 1", "0 1 1 0"}) {
    const std::string pdf = pdf_of({fmt::format("{} 300 420 cm {}", turn, pair)});
    EXPECT_THAT(read_book(pdf).grids(), ElementsAre(first_, second_)) << turn;
    EXPECT_THAT(read_book(picture_of(pdf, {"-jpeg"})).grids(), ElementsAre(first_, second_))
        << turn;
  }
}

TEST_F(Books, AShearedGridHalfwayBetweenOrientationsIsRead) {
  for (const char* turn : {"0.6 0.8 -0.6 0.8", "0.8 0.6 -0.8 0.6"}) {
    const std::string pdf =
        pdf_of({fmt::format("{} 300 200 cm {}", turn, drawn_grid(first_, 0, 0))});
    EXPECT_THAT(read_book(picture_of(pdf)).grids(), ElementsAre(first_)) << turn;
  }
}

TEST_F(Books, PicturesForPrintAreRead) {
  const std::string pdf = pdf_of({drawn_grid(first_, 30, 200)});
  EXPECT_THAT(read_book(picture_of(pdf, {"-jpegcmyk"})).grids(), ElementsAre(first_));
  EXPECT_THAT(read_book(picture_of(pdf, {"-tiff", "-tiffcompression", "lzw"})).grids(),
              ElementsAre(first_));
}

TEST_F(Books, OlderKindsOfPicturesAreRead) {
  const std::string png = picture_of(pdf_of({drawn_grid(first_, 30, 200)}));
  for (const char* format : {"bmp:-", "gif:-"}) {
    const Book book = read_book(run({{"gm", "convert", "png:-", format}, png}).out);
    EXPECT_THAT(book.grids(), ElementsAre(first_)) << format;
    EXPECT_THAT(book.notices(), IsEmpty());
  }
  const TempDirectory folder;
  const std::string frame = folder.write("frame.png", png);
  EXPECT_THAT(read_book(run({{"gm", "convert", frame, frame, "gif:-"}}).out).notes.incomplete(),
              ElementsAre(testing::Field(&Notice::code, "further_frames")));
}

TEST_F(Books, ADamagedPageIsLeftOutAndTheOthersAreRead) {
  std::string spoilt = drawn_grid(second_, 30, 200);
  spoilt.replace(spoilt.rfind(" Tj"), 3, " Qq");
  const Book book =
      read_book(pdf_of({drawn_grid(first_, 30, 200), spoilt, drawn_grid(first_, 30, 200)}));
  EXPECT_THAT(book.grids(), ElementsAre(first_, first_));
  EXPECT_THAT(book.notices(), ElementsAre("page 2: the page is damaged, and was left out"));
  EXPECT_EQ(book.notes.incomplete().size(), 1);
}

TEST_F(Books, TheRulesAreNotATitle) {
  for (const char* rest : {"holds the digits 1 to 9.", "1 to 9.", "1-9 once"}) {
    const Book book =
        read_book(pdf_of({drawn_text(30, 470, 14, "Sunday") +
                          drawn_text(30, 450, 10, "Fill the grid so that each row and box") +
                          drawn_text(30, 436, 10, rest) + drawn_grid(first_, 30, 200)}));
    EXPECT_THAT(book.titles(), ElementsAre("Sunday")) << rest;
  }
}

TEST_F(Books, ARefusalIsAboutTheMainGrid) {
  const std::string page = drawn_grid(first_, 30, 700) + drawn_grid({}, 185, 310);
  EXPECT_THAT([&] { read_book(picture_of(pdf_of({page}))); },
              testing::ThrowsMessage<InputError>(HasSubstr("it is empty")));
}

TEST_F(Books, GridsThatTouchAreToldApart) {
  for (const int gap : {0, 3, 5, 7, 12, 25}) {
    const std::string pdf =
        pdf_of({drawn_grid(first_, 30, 200) + drawn_grid(second_, 255 + gap, 200)});
    EXPECT_THAT(read_book(pdf).grids(), ElementsAre(first_, second_)) << gap;
  }
}

TEST_F(Books, CaptionsMayStandBelow) {
  const Book book =
      read_book(pdf_of({drawn_text(30, 800, 12, "Sudoku for 2025") + drawn_grid(first_, 30, 540) +
                        drawn_text(30, 526, 10, "Easy 1") + drawn_grid(second_, 30, 270) +
                        drawn_text(30, 256, 10, "Easy 2")}));
  EXPECT_THAT(book.titles(), ElementsAre("Easy 1", "Easy 2"));
}

TEST_F(Books, ACaptionBetweenTwoGridsFollowsTheHabitOfThePage) {
  const Book book =
      read_book(pdf_of({drawn_text(30, 790, 10, "No. 1") + drawn_grid(first_, 30, 540) +
                        drawn_text(30, 520, 10, "No. 2") + drawn_grid(second_, 30, 270) +
                        drawn_text(140, 240, 10, "7")}));
  EXPECT_THAT(book.titles(), ElementsAre("No. 1", "No. 2"));
}

TEST_F(Books, ATextLayerThatDisagreesWithTheDrawingLoses) {
  // As in a scan whose text layer is a poor guess: one 8 is given as a 3.
  std::string page = drawn_grid(first_, 30, 200);
  const std::size_t eight = page.find("(8) Tj");
  ASSERT_NE(eight, std::string::npos);
  const Book book =
      read_book(pdf_of({page.replace(eight, 6, "/Span<</ActualText(3)>>BDC (8) Tj EMC")}));
  ASSERT_THAT(book.grids(), ElementsAre(first_));
  EXPECT_THAT(book.entries[0].extras().doubtful, testing::Optional(testing::SizeIs(1)));
}

TEST_F(Books, HiddenTextIsNotRead) {
  const std::string hidden = drawn_grid(solve(second_).solution, 30, 200, {.text_mode = 3});
  const Book book = read_book(pdf_of({hidden + drawn_grid(first_, 30, 200)}));
  EXPECT_THAT(book.grids(), ElementsAre(first_));
}

TEST_F(Books, AGridFromPixelsWithoutOneSolutionIsNeverSure) {
  const Grid open = random_subset(first_, 16, random_);
  Grid broken = random_subset(solve(first_).solution, 40, random_);
  broken.cells[0] = broken.cells[1] = 7;
  const std::string pdf = pdf_of({drawn_grid(open, 30, 200) + drawn_grid(broken, 300, 200)});
  EXPECT_EQ(read_book(pdf).notes.doubtful_grids, 0);
  // The rules may not mend what is clearly printed.
  const Book book = read_book(picture_of(pdf));
  ASSERT_THAT(book.grids(), ElementsAre(open, broken));
  EXPECT_TRUE(is_doubtful(book.entries[0]));
  EXPECT_THAT(book.entries[1].extras().doubtful,
              testing::Optional(testing::IsSupersetOf({CellPosition{0, 0}, CellPosition{0, 1}})));
}

TEST_F(Books, ABlottedCellIsDoubtful) {
  // Without the blotted clue the rest still has one solution, so the rules see nothing amiss.
  Grid grid = first_;
  grid.cells[0] = solve(first_).solution.cells[0];
  for (const std::string blot :
       {"35 404 15 17 re f", "30 400 25 25 re f", "0.4 g 33 403 19 19 re f"}) {
    const Book book = read_book(picture_of(pdf_of({drawn_grid(grid, 30, 200) + blot})));
    EXPECT_THAT(book.entries.at(0).extras().doubtful,
                testing::Optional(Contains(CellPosition{0, 0})))
        << blot;
  }
}

TEST_F(Books, OnlyAGridThatSolvesAnEarlierPuzzleIsASolution) {
  const Grid solution = solve(first_).solution, stranger = solve(second_).solution;
  Grid rest = solution;
  for (int cell = 0; cell < kCells; ++cell) rest.cells[cell] *= first_.cells[cell] == 0;
  const Book book = read_book(pdf_of({drawn_grid(first_, 30, 500) + drawn_grid(solution, 300, 500) +
                                      drawn_grid(rest, 30, 200) + drawn_grid(stranger, 300, 200)}));
  EXPECT_THAT(book.grids(), ElementsAre(first_, stranger));
  EXPECT_THAT(book.notices(), ElementsAre(HasSubstr("page 1 (first of 2): solutions")));
}

TEST_F(Books, WhatIsNoPlainPuzzleIsNamedAndTheRestIsRead) {
  // With several solutions, the small print may be what settles it.
  std::string pencilled = drawn_grid(random_subset(second_, 16, random_), 30, 200);
  for (int row = 0; row < kSide; ++row) {
    if (second_.at(row, 0) == 0) pencilled += drawn_text(33, 417 - 25 * row, 6, "149");
  }
  const Book book = read_book(
      pdf_of({drawn_text(30, 430, 10, "Puzzle 1") + pencilled, drawn_grid(second_, 30, -80),
              drawn_grid({}, 30, 200), drawn_grid(first_, 30, 200)}));
  EXPECT_THAT(book.grids(), ElementsAre(first_));
  EXPECT_THAT(book.notices(),
              ElementsAre(StartsWith("page 1: the grid \"Puzzle 1\" was left out: it has pencil"),
                          "page 2: a grid was left out: it is cut off",
                          StartsWith("page 3: a grid was left out: it is empty")));
  EXPECT_EQ(book.notes.unread_puzzles(), 2);
}

TEST_F(Books, APuzzleTypedWithoutLinesIsNotPassedOverInSilence) {
  const auto unread_beside = [&](const Grid& typed) {
    std::string page = drawn_grid(first_, 30, 500);
    for (int row = 0; row < kSide; ++row)
      page += drawn_text(30, 400 - 14 * row, 12, typed.text().substr(row * kSide, kSide));
    return read_book(pdf_of({page})).notes.incomplete();
  };
  EXPECT_THAT(unread_beside(second_), ElementsAre(testing::Field(&Notice::code, "unknown_layout")));
  EXPECT_THAT(unread_beside(solve(first_).solution), IsEmpty());
}

TEST_F(Books, OnlyACoverMayLackAGridAmongOtherFiles) {
  const auto unread_with = [&](const std::string& name) {
    const TempDirectory folder;
    folder.write("list.txt", first_.text());
    folder.write(name, picture_of(pdf_of({drawn_text(30, 400, 40, "Sudoku")})));
    const InputFile input = InputFile::open(folder.path());
    PuzzleReader reader(input, {});
    for (std::vector<Entry> entries; reader.read(entries, 10);) continue;
    return reader.notes().incomplete();
  };
  EXPECT_THAT(unread_with("IMG_1.png"),
              ElementsAre(testing::Field(&Notice::code, "no_readable_grid")));
  EXPECT_THAT(unread_with("front-cover.png"), IsEmpty());
}

TEST(PhotoCorpora, ThoseKeptOutOfTrainingAreReadAndNeverWronglySure) {
  const PhotoScore score = score_photos(true);
  if (score.photos == 0) GTEST_SKIP() << "../shared/photos is absent";
  EXPECT_GE(score.right, 0.95 * score.photos);
  EXPECT_LE(score.right_but_doubtful, score.right / 5);
  EXPECT_EQ(score.wrong_but_sure, 0);
}

}  // namespace
}  // namespace kopi::test
