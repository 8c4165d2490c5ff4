#include <array>

#include "pairs.h"

namespace kopi::test {
namespace {

enum class Edit { kAdd, kDrop, kChange, kMove, kReplace };
constexpr std::array kEdits{Edit::kAdd, Edit::kDrop, Edit::kChange, Edit::kMove, Edit::kReplace};

// `grid` has a clue and a blank. The result need not obey the rules.
Grid edited(Grid grid, Edit edit, Random& random) {
  std::uint8_t& clue = grid.cells[random_cell(grid, true, random)];
  std::uint8_t& blank = grid.cells[random_cell(grid, false, random)];
  if (edit == Edit::kAdd || edit == Edit::kReplace) blank = 1 + random_below(random, kSide);
  if (edit == Edit::kMove) blank = clue;
  if (edit == Edit::kChange) {
    clue = (clue + random_below(random, kSide - 1)) % kSide + 1;
  } else if (edit != Edit::kAdd) {
    clue = 0;
  }
  return grid;
}

void expect_edits_to_be_found(const Grid& grid, Random& random) {
  for (const Edit edit : kEdits) {
    const Grid copy = disguise(edited(grid, edit, random), random);
    EXPECT_TRUE(share_an_edit_key(grid, copy));
    if (canonical_form(grid) == canonical_form(copy)) continue;
    const Explanation explanation = checked_explanation(grid, copy, MatchKind::kEdited);
    EXPECT_EQ(explanation.removed.size(), edit == Edit::kAdd ? 0 : 1);
    EXPECT_EQ(explanation.added.size(), edit == Edit::kDrop ? 0 : 1);
    EXPECT_EQ(compare(copy, grid).kind, MatchKind::kEdited);
  }
}

TEST(Edited, FindsEveryPlantedEditOfAPuzzle) {
  Random random(1);
  for (int i = 0; i < 200; ++i) expect_edits_to_be_found(random_puzzle(random), random);
}

TEST(Edited, FindsEveryPlantedEditOfAnyGrid) {
  Random random(2);
  for (int clues = 1; clues < kCells; ++clues) {
    expect_edits_to_be_found(random_cells(random, clues, 1 + clues % kSide), random);
  }
  expect_edits_to_be_found(random_subset(most_symmetric_solution(), kCells - 1, random), random);
}

TEST(Edited, FindsEveryPlantedEditOfANearlyFullSolution) {
  Random random(4);
  for (const int clues : {50, 51, 60, 70, 78, 79, 80})
    expect_edits_to_be_found(random_subset(random_solution(random), clues, random), random);
}

TEST(Edited, HoldsExactlyWhenTheKeysSaySo) {
  Random random(3);
  int found = 0;
  for (int i = 0; i < 1500; ++i) {
    const Grid a = random_cells(random, i % 6, 1 + i % 4);
    const Grid b = random_cells(random, random_below(random, 3) + i % 5, 1 + i % 4);
    if (share_an_edit_key(a, b) && canonical_form(a) != canonical_form(b)) {
      EXPECT_EQ(checked_explanation(a, b, MatchKind::kEdited).shared,
                std::max(a.clues(), b.clues()) - 1);
      ++found;
    } else {
      EXPECT_FALSE(explain(a, b, MatchKind::kEdited)) << a.text() << ' ' << b.text();
    }
  }
  EXPECT_GT(found, 100);
  EXPECT_LT(found, 1400);
}

TEST(Edited, IsNotACopyOrTwoEdits) {
  Random random(4);
  for (int i = 0; i < 100; ++i) {
    const Grid puzzle = random_puzzle(random);
    Grid two_moved = random_subset(puzzle, puzzle.clues() - 2, random);
    EXPECT_FALSE(explain(puzzle, puzzle, MatchKind::kEdited));
    EXPECT_FALSE(explain(puzzle, disguise(puzzle, random), MatchKind::kEdited));
    EXPECT_FALSE(explain(puzzle, disguise(two_moved, random), MatchKind::kEdited));
    while (two_moved.clues() < puzzle.clues())
      two_moved.cells[random_cell(puzzle, false, random)] = 1;
    EXPECT_FALSE(explain(puzzle, disguise(two_moved, random), MatchKind::kEdited));
  }
}

TEST(Edited, NamesTheClueAndAddsNoNeedlessOperation) {
  Random random(5);
  for (const Grid& grid :
       {random_puzzle(random), most_symmetric_solution(), random_cells(random, 1)}) {
    const int cell = random_cell(grid, true, random);
    Grid lesser = grid;
    lesser.cells[cell] = 0;
    const Explanation explanation = checked_explanation(grid, lesser, MatchKind::kEdited);
    EXPECT_TRUE(explanation.transform.empty());
    EXPECT_EQ(explanation.removed,
              std::vector{(Clue{cell / 9 + 1, cell % 9 + 1, grid.cells[cell]})});
  }
  const Operations one_step{Operation::parse("R 1 3")};
  for (const Edit edit : kEdits) {
    const Grid puzzle = random_puzzle(random);
    const Grid copy = replay(edited(puzzle, edit, random), one_step);
    EXPECT_EQ(checked_explanation(puzzle, copy, MatchKind::kEdited).transform, one_step);
  }
}

TEST(Edited, TenThousandUnrelatedPuzzlesShareNoKey) {
  Random random(6);
  std::vector<Key> keys;
  for (int i = 0; i < 10'000; ++i) {
    const std::vector<Key> own = edit_keys(canonical_form(random_puzzle(random)));
    keys.insert(keys.end(), own.begin(), own.end());
  }
  std::sort(keys.begin(), keys.end());
  EXPECT_GT(keys.size(), 250'000);
  EXPECT_EQ(std::adjacent_find(keys.begin(), keys.end()), keys.end());
}

}  // namespace
}  // namespace kopi::test
