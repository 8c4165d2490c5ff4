#include "core/match/board_match.h"

#include <gmock/gmock.h>
#include <gtest/gtest.h>

#include <algorithm>
#include <cstdint>
#include <string>
#include <vector>

#include "core/match/board_keys.h"
#include "core/match/near_keys.h"
#include "core/puzzle/board_solver.h"
#include "core/puzzle/notation.h"
#include "core/symmetry/general/board_form.h"
#include "core/symmetry/general/board_steps.h"
#include "puzzle/sample_boards.h"

namespace kopi::test {
namespace {

using ::testing::ElementsAre;

// A few of each kind.
std::vector<Board> some_puzzles() {
  const std::vector<std::string> lines = published_boards();
  std::vector<Board> boards;
  for (std::size_t i = 0; i < lines.size(); i += 9) boards.push_back(parse_board(lines[i]));
  return boards;
}

// Replays the explanation as a user would, and expects the keys to tell the same.
Explanation checked_comparison(const Board& from, const Board& to) {
  Explanation explanation = compare(from, to);
  StepFollower follower(from, to);
  for (const Operation& operation : explanation.transform) follower.follow(operation.text());
  Board board = follower.board();
  const auto cell_of = [&](const Clue& clue) -> std::uint8_t& {
    return board.cells[(clue.row - 1) * board.side + clue.column - 1];
  };
  for (const Clue& clue : explanation.removed) cell_of(clue) -= clue.digit;
  EXPECT_EQ(board.clues(), explanation.shared);
  for (const Clue& clue : explanation.added) cell_of(clue) += clue.digit;
  for (const CellGroup& cage : explanation.removed_cages) std::erase(board.groups, cage);
  for (const CellGroup& cage : explanation.added_cages) board.groups.push_back(cage);
  board.tidy();
  if (explanation.kind != MatchKind::kDifferent) {
    EXPECT_EQ(text_of(board), text_of(to));
  }

  const Board a = canonicalize(from).form;
  const Board b = canonicalize(to).form;
  const std::vector<Key> keys = edit_keys(a);
  EXPECT_EQ(keys[0], key_of(hash_of(a)));
  EXPECT_EQ(std::ranges::find_first_of(keys, edit_keys(b)) != keys.end(),
            explanation.kind <= MatchKind::kEdited);
  if (explanation.kind > MatchKind::kEdited) {
    const auto key = solve_form(a).key();
    EXPECT_EQ(key && key == solve_form(b).key(), explanation.kind == MatchKind::kSameSolution);
  }
  return explanation;
}

Board with_more_clues(Board board, int count, Random& random) {
  const Board solution = solve(board).solution;
  for (const int wanted = board.clues() + count; board.clues() < wanted;) {
    const int cell = random_below(random, board.side * board.side);
    board.cells[cell] = solution.cells[cell];
  }
  return board;
}

TEST(BoardMatch, ExplainsCopiesAndEditsOfEveryKindOfPuzzle) {
  Random random(1);
  for (const Board& board : some_puzzles()) {
    SCOPED_TRACE(text_of(board));
    EXPECT_EQ(compare(board, board).kind, MatchKind::kIdentical);
    EXPECT_EQ(checked_comparison(board, disguise(board, random, true)).kind,
              MatchKind::kEquivalent);
    const Board more = with_more_clues(board, 1, random);
    EXPECT_THAT(compare(board, more).transform, testing::IsEmpty());
    const Explanation dropped = checked_comparison(disguise(more, random), board);
    EXPECT_EQ(dropped.kind, MatchKind::kEdited);
    EXPECT_EQ(dropped.shared, board.clues());
    const Board moved = disguise(with_more_clues(board, 1, random), random);
    EXPECT_LE(checked_comparison(more, moved).kind, MatchKind::kEdited);
  }
}

TEST(BoardMatch, FindsASharedSolutionFromSide8) {
  Random random(2);
  for (const Board& board : some_puzzles()) {
    SCOPED_TRACE(text_of(board));
    const Explanation padded =
        checked_comparison(board, disguise(with_more_clues(board, 4, random), random));
    if (board.side >= 8) {
      EXPECT_EQ(padded.kind, MatchKind::kSameSolution);
      EXPECT_EQ(padded.shared, board.clues());
    } else {
      EXPECT_EQ(padded.kind, MatchKind::kDifferent);
      EXPECT_THAT(padded.untried, ElementsAre(MatchKind::kSameSolution, MatchKind::kSimilar));
    }
  }
}

TEST(BoardMatch, LaysPuzzlesOnASymmetricSolutionSoThatTheyShareTheMost) {
  Random random(3);
  Board more = parse_board("1234567856781234234567816781234534567812781234564567812381234567");
  for (const int cell : {0, 9, 20, 35, 47, 62}) more.cells[cell] = 0;
  Board fewer = more;
  for (const int cell : {5, 26, 49}) fewer.cells[cell] = 0;
  for (int round = 0; round < 5; ++round)
    EXPECT_EQ(checked_comparison(fewer, disguise(more, random)).shared, fewer.clues());
}

TEST(BoardMatch, TakesACageThatIsSplitForAnEdit) {
  Random random(4);
  for (const Board& killer : some_puzzles()) {
    if (!killer.has_cages()) continue;
    Board split = killer;
    CellGroup& cage = *std::ranges::find_if(split.groups, &CellGroup::is_cage);
    const CellGroup single{{cage.cells.back()}, solve(killer).solution.cells[cage.cells.back()]};
    cage.cells.pop_back();
    cage.sum -= single.sum;
    split.groups.push_back(single);
    split.tidy();
    const Explanation explanation = checked_comparison(killer, disguise(split, random));
    EXPECT_EQ(explanation.kind, MatchKind::kEdited);
    EXPECT_EQ(explanation.removed_cages.size(), 1);
    EXPECT_EQ(explanation.added_cages.size(), 2);
  }
}

TEST(BoardMatch, StrangersAreDifferentAndTheAnswerSaysWhatWasNotTried) {
  const std::vector<Board> boards = some_puzzles();
  for (std::size_t i = 1; i < boards.size(); ++i) {
    const Board& board = boards[i];
    if (board.side != boards[i - 1].side) {
      const Explanation sizes = compare(board, boards[i - 1]);
      EXPECT_EQ(sizes.kind, MatchKind::kDifferent);
      EXPECT_EQ(sizes.shared, 0);
    } else if (board.side >= 8) {
      const Explanation strangers = checked_comparison(board, boards[i - 1]);
      EXPECT_EQ(strangers.kind, MatchKind::kDifferent);
      EXPECT_THAT(strangers.untried, ElementsAre(MatchKind::kSimilar));
    }
  }
}

TEST(BoardMatch, AClassicGridKeepsItsKeys) {
  const Board form =
      canonicalize(parse_board("53..7....6..195....98....6.8...6...34..8.3..17...2..."
                               "6.6....28....419..5....8..79"))
          .form;
  EXPECT_EQ(edit_keys(form), edit_keys(*form.classic()));
  EXPECT_EQ(solve_form(form).key(), solve_form(*form.classic()).profile->key);
}

}  // namespace
}  // namespace kopi::test
