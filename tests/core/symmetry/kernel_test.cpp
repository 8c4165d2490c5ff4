#include "core/symmetry/minlex/kernel.h"

#include <gtest/gtest.h>

#include <bit>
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

// Those that this processor can run.
std::vector<const Kernel*> all_kernels() {
  std::vector kernels{&minlex::portable_kernel(), minlex::kernel_128(), minlex::kernel_256()};
  std::erase(kernels, nullptr);
  return kernels;
}

TEST(Kernels, AllHaveTheSignature) {
  for (const Kernel* kernel : all_kernels())
    EXPECT_EQ(signature_of(*kernel), kSignature) << kernel->name;
}

TEST(Kernels, AreChosenByTheWidestThatIsAllowed) {
  const std::vector<const Kernel*> kernels = all_kernels();
  EXPECT_EQ(minlex::choose_kernel("off"), kernels.front());
  EXPECT_EQ(minlex::choose_kernel("128"), kernels[kernels.size() > 1 ? 1 : 0]);
  for (const char* widest : {"", "256"}) EXPECT_EQ(minlex::choose_kernel(widest), kernels.back());
  for (const char* unknown : {"on", "OFF", "64", "512", "128 ", "0"})
    EXPECT_EQ(minlex::choose_kernel(unknown), nullptr);
}

// Returns how many of the grids the kernel's batch left out.
int expect_same_forms_in_a_batch(const Kernel& kernel, std::span<const Grid> grids) {
  if (kernel.search_batch == nullptr) return 0;
  std::vector<const Grid*> pointers;
  for (const Grid& grid : grids) pointers.push_back(&grid);
  std::vector<Grid> forms(grids.size());
  const std::uint32_t left = kernel.search_batch(pointers, forms.data());
  for (std::size_t i = 0; i < grids.size(); ++i) {
    if ((left >> i & 1) != 0) continue;
    EXPECT_EQ(forms[i], canonical_form(grids[i])) << kernel.name << ' ' << grids[i].text();
  }
  return std::popcount(left);
}

// Grids with many ties overflow the lists that they share with the others.
TEST(Kernels, KeepTheGridsOfAMixedBatchApart) {
  Random random(10);
  const std::vector<GridFamily> families = grid_families();
  int given = 0;
  int left = 0;
  for (std::size_t round = 0; round < 66; ++round) {
    std::vector<Grid> grids(round % (kFormsAtOnce + 1));
    for (Grid& grid : grids) grid = families[random() % families.size()].make(random);
    for (const Kernel* kernel : all_kernels()) {
      given += grids.size();
      left += expect_same_forms_in_a_batch(*kernel, grids);
    }
  }
  EXPECT_LT(left, given / 2);
}

TEST(Kernels, LeaveNoOrdinaryPuzzleToTheGeneralSearch) {
  Random random(7);
  std::vector<Grid> puzzles(200);
  for (Grid& puzzle : puzzles) {
    puzzle = random_puzzle(random);
    EXPECT_TRUE(search_with(minlex::portable_kernel(), puzzle).has_value()) << puzzle.text();
  }
  for (const Kernel* kernel : all_kernels())
    EXPECT_EQ(expect_same_forms_in_a_batch(*kernel, {puzzles.data(), kFormsAtOnce}), 0);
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
  std::vector<Grid> batch;
  for (int i = 0; i < GetParam().samples && !HasFailure(); ++i) {
    const Grid grid = batch.emplace_back(disguise(GetParam().make(random), random));
    const bool ends_batch = batch.size() == kFormsAtOnce || i + 1 == GetParam().samples;
    const auto portable = search_with(minlex::portable_kernel(), grid);
    if (portable) {
      EXPECT_EQ(portable->form, minlex::general_search(grid).form) << grid.text();
    }
    for (const Kernel* kernel : all_kernels()) {
      if (kernel == &minlex::portable_kernel()) continue;
      if (ends_batch) expect_same_forms_in_a_batch(*kernel, batch);
      const auto found = search_with(*kernel, grid);
      ASSERT_EQ(portable.has_value(), found.has_value()) << kernel->name << ' ' << grid.text();
      if (!portable || !found) continue;
      EXPECT_EQ(portable->form, found->form) << kernel->name << ' ' << grid.text();
      EXPECT_EQ(portable->transform, found->transform) << kernel->name << ' ' << grid.text();
    }
    if (ends_batch) batch.clear();
  }
}

INSTANTIATE_TEST_SUITE_P(Grids, KernelsOn, testing::ValuesIn(grid_families()),
                         testing::PrintToStringParamName());

}  // namespace
}  // namespace kopi::test
