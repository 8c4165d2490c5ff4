#include "bench/canonical/inputs.h"

#include "bench/harness.h"
#include "core/symmetry/canonical.h"
#include "core/symmetry/minlex/general_search.h"
#include "support/files.h"
#include "support/random_puzzles.h"

namespace kopi::bench {
namespace {

using test::Random;
using GridMaker = Grid (*)(Random&);

PuzzleSet seeded_set(const std::string& name, GridMaker make) {
  Random random(1);
  PuzzleSet set{"seeded " + name, std::vector<Grid>(3000)};
  for (Grid& grid : set.grids) grid = make(random);
  return set;
}

PuzzleSet corpus_or_seeded(const std::string& name, GridMaker stand_in) {
  const auto path = test::corpus_path(name + ".txt");
  return path ? PuzzleSet{name, test::read_list(*path)} : seeded_set("for " + name, stand_in);
}

template <int Clues>
Grid cells_of_solution(Random& random) {
  return test::random_subset(test::random_solution(random), Clues, random);
}

Grid minimal_puzzle(Random& random) {
  return test::random_minimal_puzzle_on(test::random_solution(random), random);
}

}  // namespace

std::vector<PuzzleSet> puzzle_sets(const std::string& qqwing_file) {
  return {corpus_or_seeded("17-clue", cells_of_solution<17>),
          corpus_or_seeded("hardest-2019", test::random_puzzle),
          qqwing_file.empty() ? seeded_set("minimal puzzles", minimal_puzzle)
                              : PuzzleSet{"qqwing", test::read_list(qqwing_file)},
          corpus_or_seeded("multi-solution", cells_of_solution<37>),
          seeded_set("full grids", test::random_solution)};
}

Workload disguised_workload(const std::vector<Grid>& grids, std::size_t lines) {
  expect(!grids.empty(), "puzzles in every list");
  // The answers come from the grids before their disguise, and a sample from a second algorithm.
  std::vector<std::string> forms;
  for (const Grid& grid : grids) {
    const Grid form = canonical_form(grid);
    if (forms.size() % 16 == 0)
      expect(form == minlex::general_search(grid).form, "both searches to agree");
    forms.push_back(form.text() + '\n');
  }
  Random random(2);
  Workload workload;
  for (std::size_t line = 0; line < lines; ++line) {
    const std::size_t pick = random() % grids.size();
    workload.input += test::disguise(grids[pick], random).text() + '\n';
    workload.forms += forms[pick];
  }
  return workload;
}

}  // namespace kopi::bench
