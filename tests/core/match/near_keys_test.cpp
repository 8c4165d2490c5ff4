#include <set>

#include "pairs.h"

namespace kopi::test {
namespace {

Grid fixed_form() {
  return canonical_form(Grid::parse(
      "53..7....6..195....98....6.8...6...34..8.3..17...2...6.6....28....419..5....8..79"));
}

// Databases hold these values: if one changes, stored puzzles are silently no longer found.
TEST(NearKeys, KeepTheirStoredValues) {
  const std::vector<Key> keys = edit_keys(fixed_form());
  ASSERT_EQ(keys.size(), 31);
  EXPECT_EQ(keys[0], -91336361935661321);
  EXPECT_EQ(keys[1], -8556161234948173181);
  EXPECT_EQ(keys[30], 9102002381666910354);

  const SolutionProfile profile = solve_form(fixed_form()).profile.value_or(SolutionProfile{});
  EXPECT_EQ(profile.key, 376870951710141001);
  ASSERT_EQ(profile.placements.size(), 1);
  EXPECT_EQ(profile.placements[0].words[0], 4710501379541153378U);
  EXPECT_EQ(profile.placements[0].words[1], 15106U);
}

TEST(NearKeys, AreTheOwnKeyThenEachLesserKeyOnce) {
  EXPECT_EQ(edit_keys(Grid{}), std::vector{key_of(Grid{})});
  EXPECT_EQ(edit_keys(canonical_form(most_symmetric_solution())).size(), 2);

  const Grid form = fixed_form();
  std::set<Key> lesser_keys;
  Random random(1);
  while (static_cast<int>(lesser_keys.size()) < form.clues()) {
    lesser_keys.insert(key_of(canonical_form(random_subset(form, form.clues() - 1, random))));
  }
  std::vector<Key> expected{key_of(form)};
  expected.insert(expected.end(), lesser_keys.begin(), lesser_keys.end());
  EXPECT_EQ(edit_keys(form), expected);
}

TEST(NearKeys, PlacementsAreDistinctAndAscending) {
  Random random(2);
  const auto placements_of = [](const Grid& grid) {
    return solve_form(canonical_form(grid)).profile.value_or(SolutionProfile{}).placements;
  };
  const std::vector<CellSet> placements =
      placements_of(random_puzzle_on(shifted_rows_solution(), random));
  EXPECT_EQ(placements.size(), 54);
  EXPECT_TRUE(std::is_sorted(placements.begin(), placements.end()));
  EXPECT_EQ(placements_of(shifted_rows_solution()).size(), 1);
}

TEST(NearKeys, OnlyOneSolutionGivesAProfile) {
  Random random(3);
  for (const auto& [grid, solutions] : {std::pair{Grid{}, Solutions::kMany},
                                        {random_cells(random, 60), Solutions::kNone},
                                        {fixed_form(), Solutions::kOne}}) {
    const SolvedForm solved = solve_form(canonical_form(grid));
    EXPECT_EQ(solved.solutions, solutions);
    EXPECT_EQ(solved.profile.has_value(), solutions == Solutions::kOne);
  }
}

}  // namespace
}  // namespace kopi::test
