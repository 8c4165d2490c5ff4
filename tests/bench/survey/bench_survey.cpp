// The time and memory that questions about whole collections take.

#include <fmt/format.h>

#include <algorithm>
#include <nlohmann/json.hpp>

#include "bench/store/workbench.h"
#include "support/random_puzzles.h"

namespace kopi::bench {
namespace {

// The first tenth of each collection disguises the same puzzles.
void measure_overlap(Scoreboard& board) {
  constexpr std::uint64_t kCollections = 20, kEach = 50'000, kCommon = kEach / 10;
  const test::TempDirectory directory;
  const std::string database = directory.file("kopi.db");
  const ListFile common = write_list(directory.file("common"), kCommon, 0, quick_grids());
  for (std::uint64_t number = 1; number <= kCollections; ++number) {
    const auto source = [&, own = quick_grids(), made = 0UL](test::Random& random) mutable {
      return made < kCommon ? test::disguise(common.sample[made++], random) : own(random);
    };
    import_list(write_list(directory.file(std::to_string(number)), kEach, number, source), database,
                Index::kExactOnly);
  }
  const Measured overlap = run_measured(
      {{test::kopi_program(), "overlap", "--exact", "--db", database, "--format", "json"}});
  const nlohmann::json pairs = nlohmann::json::parse(overlap.finished.out).at("pairs");
  expect(pairs.size() == kCollections * (kCollections - 1), "every pair");
  for (const auto& pair : pairs) expect(pair.at("matched") == kCommon, "the common puzzles");
  board.at_most("overlap of 20 collections, 1M in all", overlap.finished.seconds, 10, "s");
  board.at_most("  peak memory", overlap.peak_megabytes, 1024, "MB");
}

// Every tenth puzzle is the one before it in disguise, with a clue moved.
void measure_split(Scoreboard& board) {
  constexpr std::uint64_t kPuzzles = 1'000'000;
  const test::TempDirectory directory;
  const auto source = [last = Grid(), made = 0UL](test::Random& random) mutable {
    last = ++made % 10 == 0 ? test::disguise(test::with_changed_clues(last, 1, 1, random), random)
                            : test::random_puzzle(random);
    return last;
  };
  const ListFile all = write_list(directory.file("all"), kPuzzles, 1, source);
  const std::string train = directory.file("train"), held_out = directory.file("test");
  const Measured split = run_measured(
      {{test::kopi_program(), "split", all.path, "--near", "--train", train, "--test", held_out}});
  const std::string side = test::read_file(held_out);
  expect(std::ranges::count(side, '\n') == kPuzzles / 5, "a fifth on one side");
  expect(side.size() + test::read_file(train).size() == kPuzzles * (kCells + 1), "every puzzle");
  const test::Finished clean =
      run_checked({{test::kopi_program(), "dedupe", held_out, "--near", "--against", train}});
  expect(clean.out == run_checked({{test::kopi_program(), "dedupe", held_out, "--near"}}).out,
         "no leak");
  board.at_most("near split of 1M", split.finished.seconds, 90, "s");
  board.at_most("  peak memory", split.peak_megabytes, 1024, "MB");
}

}  // namespace
}  // namespace kopi::bench

int main() {
  return kopi::bench::run_benchmark([](kopi::bench::Scoreboard& board) {
    kopi::bench::measure_overlap(board);
    kopi::bench::measure_split(board);
  });
}
