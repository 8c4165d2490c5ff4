#include "core/grid/grid.h"

#include <gmock/gmock.h>
#include <gtest/gtest.h>

#include <string>

#include "core/support/error.h"
#include "support/random_grids.h"

namespace kopi::test {
namespace {

auto refuses(const std::string& cause) {
  return testing::ThrowsMessage<InputError>(testing::HasSubstr(cause));
}

TEST(Grid, ReadsBothBlanksAndWritesDots) {
  const Grid grid = Grid::parse("10.4" + std::string(76, '0') + "9");
  EXPECT_EQ(grid.text(), "1..4" + std::string(76, '.') + "9");
  EXPECT_EQ(grid.clues(), 3);
  EXPECT_EQ(grid.at(0, 3), 4);
  EXPECT_EQ(grid.at(8, 8), 9);
}

TEST(Grid, NamesAWrongLength) {
  for (const int length : {0, 80, 82}) {
    EXPECT_THAT([length] { Grid::parse(std::string(length, '.')); },
                refuses(std::to_string(length) + " cells, expected 81"));
  }
}

TEST(Grid, NamesACellThatIsNoDigit) {
  for (const char wrong : {'/', ':', 'x', ' ', '\0', '\xff'}) {
    std::string text(kCells, '.');
    text[11] = wrong;
    EXPECT_THAT([&] { Grid::parse(text); }, refuses("row 2, column 3"));
  }
}

TEST(Grid, PacksIntoBytesThatReadAsTheGrid) {
  PackedGrid expected{0x12, 0x03};
  expected.back() = 0x90;
  EXPECT_EQ(pack(Grid::parse("12.3" + std::string(76, '.') + "9")), expected);
}

TEST(Grid, KeepsItsValueAndOrderAsTextAndPacked) {
  Random random(1);
  Grid previous;
  for (int clues = 0; clues <= kCells; ++clues) {
    const Grid grid = random_cells(random, clues);
    EXPECT_EQ(grid.clues(), clues);
    EXPECT_EQ(Grid::parse(grid.text()), grid);
    EXPECT_EQ(unpack(pack(grid)), grid);
    EXPECT_EQ(previous < grid, previous.text() < grid.text());
    EXPECT_EQ(previous < grid, pack(previous) < pack(grid));
    previous = grid;
  }
}

}  // namespace
}  // namespace kopi::test
