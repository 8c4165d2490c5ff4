#include <filesystem>

#include "bench/store/measurements.h"
#include "bench/store/workbench.h"
#include "support/random_puzzles.h"

namespace kopi::bench {
namespace {

// The 17-clue list in disguise where it is at hand, else as many generated puzzles.
ListFile small_collection(const std::string& path, std::string& name) {
  const auto corpus = test::corpus_path("17-clue.txt");
  name = corpus ? "17-clue.txt" : "49,158 generated puzzles";
  if (!corpus) return write_list(path, 49'158, 4, test::random_puzzle);
  const std::vector<Grid> grids = test::read_list(*corpus);
  auto next = grids.begin();
  return write_list(path, grids.size(), 4,
                    [&](test::Random& random) { return test::disguise(*next++, random); });
}

void measure_near_import(Scoreboard& board) {
  const test::TempDirectory directory;
  std::string name;
  const ListFile list = small_collection(directory.file("list.txt"), name);
  const auto seconds = [&](Index index) {
    return best_seconds(3,
                        [&] { import_list(list, test::TempDirectory().file("kopi.db"), index); });
  };
  const double exact = seconds(Index::kExactOnly);
  const double near = seconds(Index::kNear);
  board.figure("import --index=exact of " + name, exact, "s");
  board.figure("import with the near index", near, "s");
  board.at_most("  against exact-only", near / exact, 20);
}

}  // namespace

void measure_near(std::uint64_t million, Scoreboard& board) {
  measure_near_import(board);
  const test::TempDirectory directory;
  const std::string database = directory.file("kopi.db");
  const ListFile first = write_list(directory.file("first"), million / 10, 5, test::random_puzzle);
  import_list(first, database, Index::kNear);
  const double small = search_seconds(database, first.sample, {Depth::kNear});
  const double small_exact = search_seconds(database, first.sample, {});

  const ListFile rest =
      write_list(directory.file("rest"), million - first.count, 6, test::random_puzzle);
  const Measured import = import_list(rest, database, Index::kNear);
  board.figure("import of 900,000 more with the near index", import.finished.seconds, "s");
  board.figure("  peak memory", import.peak_megabytes, "MB");
  const auto bytes = static_cast<double>(std::filesystem::file_size(database));
  board.figure("  on disk for each puzzle", bytes / static_cast<double>(million), "B");
  const double large = search_seconds(database, rest.sample, {Depth::kNear});
  const double large_exact = search_seconds(database, rest.sample, {});
  board.figure("near search with 100,000 stored", small * 1e6, "us");
  board.at_most("  against an exact search", small / small_exact, 20);
  board.figure("near search with 1M stored", large * 1e6, "us");
  board.at_most("  against an exact search", large / large_exact, 20);
  board.at_most("  growth from 100,000 to 1M", large / small, 2);
}

}  // namespace kopi::bench
