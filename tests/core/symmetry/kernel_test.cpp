#include "core/symmetry/minlex/kernel.h"

#include <gtest/gtest.h>

#include <map>
#include <optional>

#include "core/support/sha256.h"
#include "core/symmetry/minlex/general_search.h"
#include "support/random_puzzles.h"
#include "symmetry/families.h"

namespace kopi::test {
namespace {

using minlex::Kernel;

std::optional<Canonical> search_with(const Kernel& kernel, const Grid& grid) {
  Canonical found;
  if (!kernel.search(grid, found.form, &found.transform)) return std::nullopt;
  return found;
}

void sign(const Grid& form, const Transform& transform, Sha256& signature) {
  std::string text = form.text() + (transform.transpose ? "T" : "-");
  for (int i = 0; i < kSide; ++i) {
    for (const int value : {transform.rows[i], transform.columns[i], transform.digits[i + 1]}) {
      text += static_cast<char>('0' + value);
    }
  }
  signature.update(text);
}

// Of inputs that depend on no library's random numbers.
std::string signature_of(const Kernel& kernel) {
  Sha256 signature;
  std::vector<Grid> grids{most_symmetric_solution(), shifted_rows_solution()};
  for (const MinlexVector& vector : minlex_vectors()) grids.push_back(vector.grid);
  for (const Grid& grid : grids) {
    const std::optional<Canonical> found = search_with(kernel, grid);
    const Canonical canonical = found ? *found : minlex::general_search(grid);
    sign(canonical.form, canonical.transform, signature);
    CanonicalSolution solution;
    if (!kernel.search_solution(grid, solution.form, solution.transforms)) continue;
    for (const Transform& transform : solution.transforms)
      sign(solution.form, transform, signature);
  }
  return to_hex(signature.finish()).substr(0, 16);
}

// Forms never change. Which transform reaches the form of a symmetric grid may, with the search.
constexpr const char* kSignature = "8ccbb20b456c4af5";

TEST(Kernels, PortableOneHasTheSignature) {
  EXPECT_EQ(signature_of(minlex::portable_kernel()), kSignature);
}

TEST(Kernels, Avx2OneHasTheSignature) {
  if (minlex::avx2_kernel() == nullptr) GTEST_SKIP() << "this processor has no AVX2";
  EXPECT_EQ(signature_of(*minlex::avx2_kernel()), kSignature);
}

TEST(Kernels, OnlyOffForcesThePortableOne) {
  const Kernel* portable = &minlex::portable_kernel();
  const Kernel* quickest = minlex::avx2_kernel() != nullptr ? minlex::avx2_kernel() : portable;
  EXPECT_EQ(&minlex::choose_kernel("off"), portable);
  EXPECT_EQ(&minlex::choose_kernel(nullptr), quickest);
  EXPECT_EQ(&minlex::choose_kernel(""), quickest);
}

TEST(Kernels, LeaveNoOrdinaryPuzzleToTheGeneralSearch) {
  Random random(7);
  for (int i = 0; i < 200; ++i) {
    const Grid puzzle = random_puzzle(random);
    EXPECT_TRUE(search_with(minlex::portable_kernel(), puzzle).has_value()) << puzzle.text();
  }
}

// Most solutions have the same second row, and the others take rare ways through the openings.
TEST(Kernels, AgreeWithTheGeneralSearchOnEverySecondRowOfASolution) {
  Random random(9);
  // No two of its lines share a rectangle of two digits, which few solutions can say.
  std::vector<Grid> solutions{Grid::parse(
      "671298435285374169439165782392486517167532948548719623854627391723941856916853274")};
  while (solutions.size() < 10'000) solutions.push_back(random_solution(random));
  std::map<std::string, int> seen;
  for (const Grid& solution : solutions) {
    const Grid form = canonical_form(solution);
    if (++seen[form.text().substr(kSide, kSide)] > 4) continue;
    EXPECT_EQ(form, minlex::general_search(solution).form) << solution.text();
  }
  EXPECT_GE(seen.size(), 6U);
  EXPECT_TRUE(seen.contains("457289163"));
}

class KernelsOn : public testing::TestWithParam<GridFamily> {};

TEST_P(KernelsOn, AgreeWithEachOtherAndWithTheGeneralSearch) {
  Random random(8);
  for (int i = 0; i < GetParam().samples && !HasFailure(); ++i) {
    const Grid grid = disguise(GetParam().make(random), random);
    const auto portable = search_with(minlex::portable_kernel(), grid);
    const auto quickest = search_with(minlex::choose_kernel(nullptr), grid);
    ASSERT_EQ(portable.has_value(), quickest.has_value()) << grid.text();
    if (!portable || !quickest) continue;
    EXPECT_EQ(portable->form, minlex::general_search(grid).form) << grid.text();
    EXPECT_EQ(portable->form, quickest->form) << grid.text();
    EXPECT_EQ(portable->transform, quickest->transform) << grid.text();
  }
}

INSTANTIATE_TEST_SUITE_P(Grids, KernelsOn, testing::ValuesIn(grid_families()),
                         testing::PrintToStringParamName());

}  // namespace
}  // namespace kopi::test
