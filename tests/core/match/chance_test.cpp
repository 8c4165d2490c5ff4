#include "core/match/chance.h"

#include <array>
#include <cmath>

#include "pairs.h"

namespace kopi::test {
namespace {

TEST(Chance, GivesValuesKnownByHand) {
  EXPECT_NEAR(chance_of_sharing(1, 1, 1, 1), 1.0 / 81, 1e-15);
  EXPECT_NEAR(chance_of_sharing(2, 2, 10, 1), 10.0 / 81 * 9 / 80, 1e-15);
  EXPECT_NEAR(chance_of_sharing(1, 1, 27, 2), 5.0 / 9, 1e-15);
  // One in C(81, 17).
  EXPECT_NEAR(chance_of_sharing(17, 17, 17, 1) * 128'447'994'798'305'325.0, 1, 1e-12);
  EXPECT_NEAR(chance_of_sharing(17, 17, 17, 648) * 128'447'994'798'305'325.0, 648, 1e-9);
}

TEST(Chance, IsCertainForAnOverlapThatCannotBeAvoided) {
  EXPECT_EQ(chance_of_sharing(0, 25, 25, 1), 1);
  EXPECT_EQ(chance_of_sharing(25, 25, 81, 1), 1);
  EXPECT_EQ(chance_of_sharing(19, 50, 50, 54), 1);
}

TEST(Chance, IsAProbabilityThatFallsAsMoreIsShared) {
  for (int a = 17; a <= kCells; a += 4) {
    for (int b = a; b <= kCells; b += 3) {
      double previous = 1;
      for (int shared = 0; shared <= a; ++shared) {
        const double chance = chance_of_sharing(shared, a, b, 2);
        ASSERT_TRUE(chance > 0 && chance <= previous + 1e-12) << shared << ' ' << a << ' ' << b;
        ASSERT_EQ(chance, chance_of_sharing(shared, b, a, 2));
        previous = chance;
      }
    }
  }
}

// Draws pairs of clue sets, aligns them over the solution's real symmetries, and compares how
// often they share each number of clues with the model, give or take four standard deviations.
// `slack` is a further share, as the model takes the alignments to be independent.
void expect_model_to_fit(const Grid& solution, int symmetries, int clues_a, int clues_b,
                         double slack) {
  constexpr int kSets = 150;
  constexpr int kDraws = 40;
  constexpr double kTrials = kSets * kDraws;
  const CanonicalSolution canonical = canonicalize_solution(solution);
  ASSERT_EQ(canonical.transforms.size(), symmetries);
  Random random(7);
  std::array<int, kCells + 1> at_least{};
  for (int set = 0; set < kSets; ++set) {
    const Grid a = random_subset(solution, clues_a, random);
    SolutionProfile profile;
    for (const Transform& transform : canonical.transforms) {
      profile.placements.push_back(clue_cells(transform.apply(a)));
    }
    for (int draw = 0; draw < kDraws; ++draw) {
      const CellSet b = clue_cells(random_subset(canonical.form, clues_b, random));
      for (int shared = profile.most_shared(b); shared >= 0; --shared) ++at_least[shared];
    }
  }
  for (int shared = 0; shared <= clues_a; ++shared) {
    const double model = chance_of_sharing(shared, clues_a, clues_b, symmetries);
    const double noise = (4 * std::sqrt(kTrials * model * (1 - model)) + 2) / kTrials;
    EXPECT_NEAR(at_least[shared] / kTrials, model, noise + slack * model) << shared << " shared";
  }
}

TEST(Chance, FitsASimulationOnAnOrdinarySolution) {
  Random random(3);
  expect_model_to_fit(random_solution(random), 1, 17, 17, 0);
  expect_model_to_fit(random_solution(random), 1, 24, 36, 0);
}

TEST(Chance, FitsASimulationOnSymmetricSolutions) {
  expect_model_to_fit(shifted_rows_solution(), 54, 25, 25, 0.02);
  expect_model_to_fit(most_symmetric_solution(), 648, 24, 30, 0.02);
}

TEST(Chance, OfRealPuzzlesFallsAsMoreIsShared) {
  for (int a = 0; a <= kCells; a += 3) {
    for (int b = a; b <= kCells; b += 5) {
      for (int shared = 1; shared <= a; ++shared) {
        ASSERT_LE(chance_of_aligning(shared, a, b), chance_of_aligning(shared - 1, b, a));
        ASSERT_GT(chance_of_aligning(shared, a, b), 0);
        ASSERT_LE(chance_on_one_solution(shared, a, b, 2),
                  chance_on_one_solution(shared - 1, a, b, 2) + 1e-12);
        ASSERT_GE(chance_on_one_solution(shared, a, b, 2),
                  chance_of_sharing(shared, a, b, 2) * (1 - 1e-9));
      }
    }
  }
}

TEST(Chance, TakesStrangersForStrangers) {
  constexpr int kPairs = 60;
  Random random(8);
  int as_usual = 0;
  for (int i = 0; i < kPairs; ++i) {
    const Explanation pair = compare(random_puzzle(random), random_puzzle(random), true);
    EXPECT_FALSE(pair.unusual);
    EXPECT_NEAR(pair.shared, pair.usual, 2);
    as_usual += pair.shared == pair.usual ? 1 : 0;
  }
  EXPECT_GT(as_usual, kPairs / 3);
}

}  // namespace
}  // namespace kopi::test
