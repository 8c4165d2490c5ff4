#include "core/symmetry/general/board_form.h"

#include <gmock/gmock.h>
#include <gtest/gtest.h>

#include <algorithm>
#include <bit>
#include <functional>
#include <map>
#include <set>
#include <sstream>
#include <string>
#include <tuple>
#include <vector>

#include "core/puzzle/board_solver.h"
#include "core/puzzle/notation.h"
#include "core/support/error.h"
#include "core/symmetry/canonical.h"
#include "core/symmetry/general/board_steps.h"
#include "core/symmetry/hash.h"
#include "puzzle/defined_form.h"
#include "puzzle/nauty_graph.h"
#include "puzzle/sample_boards.h"
#include "support/files.h"

namespace kopi::test {
namespace {

Board checked_form(const Board& board) {
  const CanonicalBoard canonical = canonicalize(board);
  EXPECT_EQ(canonical.transform.apply(board), canonical.form) << text_of(board);
  for (const BoardTransform& symmetry : canonical.symmetries)
    EXPECT_EQ(symmetry.apply(board), board) << text_of(board);
  return canonical.form;
}

// Expects the forms to divide the boards into the same classes as `oracle` does.
template <typename Oracle>
std::size_t count_agreed_classes(const std::vector<Board>& boards, Oracle oracle) {
  using Answer = decltype(oracle(boards[0]));
  std::map<Board, Answer> answers;
  std::map<Answer, Board> forms;
  for (const Board& board : boards) {
    const Board form = checked_form(board);
    const Answer answer = oracle(board);
    EXPECT_TRUE(answers.emplace(form, answer).first->second == answer) << text_of(board);
    EXPECT_TRUE(forms.emplace(answer, form).first->second == form) << text_of(board);
  }
  return forms.size();
}

void add_with_kin(const Board& board, Random& random, std::vector<Board>& boards) {
  const Board missed = near_miss(board, random);
  boards.insert(boards.end(), {board, disguise(board, random, true), missed,
                               disguise(missed, random), near_miss(board, random)});
}

std::vector<Board> mixed_boards(int rounds, int side) {
  Random random(side);
  std::vector<Board> boards;
  for (int round = 0; round < rounds; ++round) {
    add_with_kin(random_board(random, side), random, boards);
    add_with_kin(symmetric_board(random, side), random, boards);
  }
  return boards;
}

// Visits the completions of a board that has boxes and no other rule.
void for_each_completion(Board& board, int cell, const std::function<void()>& visit) {
  const int side = board.side;
  if (cell == side * side) return visit();
  if (board.cells[cell] != 0) return for_each_completion(board, cell + 1, visit);
  unsigned taken = 0;
  for (int other = 0; other < side * side; ++other) {
    if (other / side == cell / side || other % side == cell % side ||
        board.regions[other] == board.regions[cell])
      taken |= 1U << board.cells[other];
  }
  for (board.cells[cell] = side; board.cells[cell] > 0; --board.cells[cell]) {
    if ((taken >> board.cells[cell] & 1) == 0) for_each_completion(board, cell + 1, visit);
  }
}

TEST(BoardForm, IsThePinnedOne) {
  std::istringstream vectors(read_file(source_path("tests/data/board-forms.tsv")));
  int count = 0;
  for (std::string board, form, hash; vectors >> board >> form >> hash; ++count) {
    EXPECT_EQ(text_of(checked_form(parse_board(board))), form) << board;
    EXPECT_EQ(to_hex(hash_of(parse_board(form))), hash);
  }
  EXPECT_EQ(count, 233);
}

TEST(BoardForm, IsTheOneThatTheManualDefines) {
  std::vector<Board> boards = mixed_boards(15, 4);
  Random random(1);
  for (const std::string& line : published_boards()) boards.push_back(parse_board(line));
  for (const int side : {4, 5}) {
    for (const Board& board : awkward_boards(side)) {
      if (side == 4 || board.clues() > side) boards.push_back(disguise(board, random));
    }
  }
  for (int i = 6; i < 60; i += 6)
    boards.push_back(solve(parse_board(published_boards()[i])).solution);
  for (const Board& board : boards) {
    if (!board.classic()) {
      ASSERT_EQ(text_of(checked_form(board)), text_of(defined_form(board))) << text_of(board);
    }
  }
}

TEST(BoardForm, OfAClassicGridIsItsMinlexFormEvenWithShuffledBoxes) {
  Random random(2);
  for (int clues = 0; clues <= kCells; ++clues) {
    const Grid grid = random_cells(random, clues);
    for (const Board& board : {Board::of(grid), disguise(Board::of(grid), random, true)}) {
      const Board form = checked_form(board);
      ASSERT_EQ(text_of(form), canonical_form(grid).text());
      ASSERT_EQ(hash_of(form), hash_of(canonical_form(grid)));
    }
  }
}

TEST(BoardForm, GivesTheKnownCountsOfFullGrids) {
  // In the 6x6, the labels and the order of the lines are partly fixed, which loses no class.
  const std::tuple<std::string, int, std::size_t> cases[] = {
      {"................", 288, 2}, {"123456..............................", 39168, 49}};
  for (const auto& [start, grids, classes] : cases) {
    Board board = parse_board(start);
    std::set<Board> forms;
    int count = 0;
    for_each_completion(board, 0, [&] {
      ++count;
      const auto& c = board.cells;
      if (board.side == 4 || (c[12] < c[18] && c[24] < c[30] && c[12] < c[24]))
        forms.insert(canonicalize(board).form);
    });
    EXPECT_EQ(count, grids);
    EXPECT_EQ(forms.size(), classes);
  }
}

TEST(BoardForm, GivesThe13PuzzlesOfFourCluesOn4x4) {
  std::set<Board> forms;
  for (const char* solution : {"1234341221434321", "1234341223414123"}) {
    for (unsigned kept = 0; kept < 1U << 16; ++kept) {
      if (std::popcount(kept) != 4) continue;
      Board board = parse_board(solution);
      for (int cell = 0; cell < 16; ++cell) board.cells[cell] *= kept >> cell & 1;
      if (solve(board).solutions == Solutions::kOne) forms.insert(canonicalize(board).form);
    }
  }
  EXPECT_EQ(forms.size(), 13);
}

TEST(BoardForm, AgreesWithBruteForce) {
  EXPECT_GT(count_agreed_classes(mixed_boards(25, 4), smallest_disguise), 100);
  EXPECT_GT(count_agreed_classes(mixed_boards(4, 5), smallest_disguise), 8);
}

TEST(BoardForm, AgreesWithNautyOnRandomSymmetricAndNearlyEqualBoards) {
  for (int side = kMinSide; side <= kMaxSide; ++side) {
    const int rounds = side <= 6 ? 100 : side <= 10 ? 20 : 1;
    EXPECT_GT(count_agreed_classes(mixed_boards(rounds, side), nauty_certificate), 2 * rounds);
  }
}

TEST(BoardForm, AgreesWithNautyOnPublishedAndAwkwardBoards) {
  Random random(3);
  std::vector<Board> boards;
  for (const std::string& line : published_boards())
    add_with_kin(parse_board(line), random, boards);
  for (int side = kMinSide; side <= 10; ++side) {
    for (const Board& board : awkward_boards(side)) add_with_kin(board, random, boards);
  }
  EXPECT_GT(count_agreed_classes(boards, nauty_certificate), 800);
}

TEST(BoardForm, OfALargeAwkwardBoardIsThatOfItsDisguise) {
  Random random(4);
  for (const int side : {16, 24, 25}) {
    for (const Board& board : awkward_boards(side))
      EXPECT_EQ(checked_form(board), checked_form(disguise(board, random, true))) << text_of(board);
  }
}

TEST(BoardSteps, LeadFromABoardToItsDisguiseAndAreAllAllowed) {
  Random random(5);
  for (int round = 0; round < 400; ++round) {
    const Board board = random_board(random, round % 50 == 0 ? kMaxSide : 4 + round % 9);
    const Board from = disguise(board, random, round % 5 == 1);
    const Board to = disguise(board, random, round % 7 == 1);
    StepFollower follower(from, to);
    for (const Operation& operation :
         to_operations(transform_between(canonicalize(from), canonicalize(to)), from)) {
      const Board before = follower.board();
      ASSERT_EQ(follower.follow(operation.text()), operation);
      ASSERT_NE(follower.board(), before);
    }
    ASSERT_EQ(follower.board(), to) << text_of(from);
  }
}

TEST(BoardSteps, MoveTheRulesWithTheCells) {
  const std::string rest(30, '.');
  const std::tuple<std::string, const char*, std::string> cases[] = {
      {"12..............", "D 2 4", "14.............."},
      {"12............../diagonal", "r 1 2", "....12........../extra=2.5.11.16/extra=3.8.10.13"},
      {"1.............../cage=3:1.2", "I", "4.............../cage=7:1.2"},
      {"1.............../cage=3:1.2", "R 1 2", "........1......./cage=3:9.10"},
      {"1.....X", "C 1 2", "...1..X"},
      {"1.....X", "F", "1.....X/boxes=3x2"},
      {"1.....X/boxes=3x2", "C 1 3", "....1.X/boxes=3x2"},
      {"1.............../regions=aaababbcdbccdddc", "c 1 4",
       "...1............/regions=abbbcaabcacdcddd"}};
  const auto parsed = [&](std::string text) {
    return parse_board(text[6] == 'X' ? text.replace(6, 1, rest) : text);
  };
  for (const auto& [from, step, to] : cases) {
    StepFollower follower(parsed(from), parsed(to));
    follower.follow(step);
    EXPECT_EQ(text_of(follower.board()), text_of(parsed(to))) << step;
  }
  Random random(6);
  const Grid grid = random_cells(random, 40);
  const Operation invert = Operation::parse("I");
  EXPECT_EQ(after(invert, Board::of(grid)).classic(), invert.apply(grid));
  EXPECT_EQ(to_transform({invert}).apply(grid), invert.apply(grid));
}

TEST(BoardSteps, AreRefusedWhereTheBoardDoesNotAllowThem) {
  const std::string six(36, '.');
  const std::tuple<std::string, const char*, const char*> cases[] = {
      {six, "D 1 7", "D takes two numbers from 1 to 6"},
      {six, "C 1 3", "C takes two numbers from 1 to 2"},
      {six, "r 2 3", "rows 2 and 3 are not in one band"},
      {six, "c 3 4", "columns 3 and 4 are not in one stack"},
      {six + "/cage=3:1.2", "D 1 2", "with cages, the only relabelling is I"},
      {"................/regions=aaababbcdbccdddc", "R 1 2", "no bands or stacks"}};
  for (const auto& bad : cases) {
    const Board board = parse_board(std::get<0>(bad));
    EXPECT_THAT([&] { StepFollower(board, board).follow(std::get<1>(bad)); },
                testing::ThrowsMessage<InputError>(testing::HasSubstr(std::get<2>(bad))));
  }
}

}  // namespace
}  // namespace kopi::test
