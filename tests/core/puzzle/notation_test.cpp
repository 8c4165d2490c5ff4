#include "core/puzzle/notation.h"

#include <gmock/gmock.h>
#include <gtest/gtest.h>

#include <string>
#include <utility>
#include <vector>

#include "core/support/error.h"
#include "puzzle/sample_boards.h"

namespace kopi::test {
namespace {

std::string blanks(int side) {
  std::string cells(side * side, '.');
  return cells;
}

TEST(Notation, WritesWhatItRead) {
  const std::vector<std::string> lines = published_boards();
  ASSERT_EQ(lines.size(), 292);
  for (const std::string& line : lines) EXPECT_EQ(text_of(parse_board(line)), line);
  Random random(1);
  for (int round = 0; round < 440; ++round) {
    const Board board = random_board(random, kMinSide + round % 22);
    ASSERT_EQ(parse_board(text_of(board)), board) << text_of(board);
  }
}

TEST(Notation, WritesRulesInOneOrderAndByTheirShortestNames) {
  const std::pair<const char*, const char*> cases[] = {
      {"/boxes=2x2", ""},
      {"/regions=zzxxzzxxaabbaabb", ""},
      {"/regions=abcdabcdabcdabcd", "/boxes=4x1"},
      {"/regions=dddcdccbacbbaaab", "/regions=aaababbcdbccdddc"},
      {"/extra=13.10.7.4/extra=1.6.11.16", "/diagonal"},
      {"/extra=1.6.11.16", "/extra=1.6.11.16"},
      {"/cage=3:10.9/extra=5.2/cage=7:2.1/diagonal/extra=2.5/boxes=1x4",
       "/boxes=1x4/diagonal/extra=2.5/cage=7:1.2/cage=3:9.10"},
      {"/cage=10:1.6.11.16/extra=4.7.10.13", "/extra=4.7.10.13/cage=10:1.6.11.16"}};
  for (const auto& [given, written] : cases)
    EXPECT_EQ(text_of(parse_board(blanks(4) + given)), blanks(4) + written);
  EXPECT_EQ(text_of(parse_board(blanks(9) + "/windows/extra=11.12.13.20.21.22.29.30.31/diagonal")),
            blanks(9) + "/diagonal/windows");
  EXPECT_EQ(parse_board(std::string(81, '0') + "/boxes=3x3").classic(), Grid());
}

TEST(Notation, NamesTheFaultAndItsPlace) {
  std::string crowded = blanks(4);
  for (int cell = 2; cell <= 10; ++cell) crowded += "/extra=1." + std::to_string(cell);
  const std::pair<std::string, const char*> cases[] = {
      {"", "0 cells, expected 81"},
      {std::string(35, '.'), "35 cells, expected 81, or 36 for a side of 6"},
      {blanks(26), "676 cells, expected 81, or 625 for a side of 25"},
      {blanks(7), "a 7x7 needs boxes= or regions="},
      {"....5...........", "the cell in row 2, column 1 is neither a digit from 1 to 4 nor a dot"},
      {std::string(256, '0'), "row 1, column 1 is neither a digit from 1 to G nor a dot"},
      {"\xff...............", "row 1, column 1 is neither"},
      {blanks(4) + "/", "rule 1: expected boxes=, regions=, diagonal, windows, extra= or cage="},
      {blanks(4) + "/diagonal/antiknight", "rule 2: expected boxes="},
      {blanks(4) + "/diagonal=1", "rule 1: expected boxes="},
      {blanks(4) + "/windows", "rule 1: only a 9x9 has windows"},
      {blanks(6) + "/boxes=2x2", "boxes of 2x2 do not have 6 cells"},
      {blanks(6) + "/boxes=2", "the width of boxes=HxW must be a number from 1 to 6"},
      {blanks(6) + "/boxes=2x3/boxes=3x2", "rule 2: the boxes or regions are already given"},
      {blanks(4) + "/regions=aabb", "regions has 4 letters, expected 16"},
      {blanks(4) + "/regions=aabbaabbccddccd1", "row 4, column 4 is not a letter from a to z"},
      {blanks(4) + "/regions=aabbaabbccddccda", "the size of region a is 5, expected 4"},
      {blanks(4) + "/extra=1.17", "each cell must be a number from 1 to 16"},
      {blanks(4) + "/extra=1.", "each cell must be a number from 1 to 16"},
      {blanks(4) + "/extra=99999999999", "each cell must be a number from 1 to 16"},
      {blanks(4) + "/extra=1.2.1", "cell 1 is named twice"},
      {blanks(4) + "/extra=1.2.3.4.5", "5 cells, expected at most 4"},
      {blanks(4) + "/cage=1.2", "expected a sum and cells, as in cage=15:1.10"},
      {blanks(4) + "/cage=9:1.2", "the cage's sum must be a number from 2 to 8"},
      {crowded, "cell 1 is in more than 8 extra sets and cages"}};
  for (const auto& bad : cases) {
    EXPECT_THAT([&] { parse_board(bad.first); },
                testing::ThrowsMessage<InputError>(testing::HasSubstr(bad.second)))
        << bad.first;
  }
}

TEST(Notation, IsToldFromOtherWaysToWriteAClassicGrid) {
  for (const std::string& text :
       {blanks(4), blanks(7), blanks(9) + "/thermo", blanks(9) + "./cage"})
    EXPECT_TRUE(looks_like_board(text)) << text;
  for (const std::string& text : {blanks(9), std::string(80, '.'), blanks(9) + "/123",
                                  std::string("../books/a.pdf"), std::string("puzzles-2024.txt")})
    EXPECT_FALSE(looks_like_board(text)) << text;
}

}  // namespace
}  // namespace kopi::test
