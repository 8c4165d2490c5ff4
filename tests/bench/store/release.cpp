#include <fmt/format.h>
#include <unistd.h>

#include <filesystem>

#include "bench/store/measurements.h"
#include "bench/store/workbench.h"
#include "support/random_puzzles.h"

namespace kopi::bench {
namespace {

struct ImportCost {
  double seconds = 0;
  double bytes = 0;
};

// The last of `lists` is timed.
ImportCost cost_of_import(const std::vector<ListFile>& lists, Index index,
                          const std::string& program) {
  const test::TempDirectory directory;
  const std::string database = directory.file("kopi.db");
  ImportCost cost;
  for (const ListFile& list : lists) {
    sync();
    cost.seconds = import_list(list, database, index, program).finished.seconds;
  }
  cost.bytes = static_cast<double>(std::filesystem::file_size(database));
  return cost;
}

}  // namespace

void measure_against_release(const std::string& program, std::uint64_t million, Scoreboard& board) {
  if (program.empty()) return fmt::print("against release 1.0: skipped, for want of --release\n");
  const test::TempDirectory directory;
  const ListFile plain = write_list(directory.file("plain"), million, 1, quick_grids());
  std::vector<double> ratios(5);
  for (double& ratio : ratios) {
    ratio = cost_of_import({plain}, Index::kExactOnly, {}).seconds;
    ratio /= cost_of_import({plain}, Index::kExactOnly, program).seconds;
  }
  board.at_most("exact import of 1M with no text, against release 1.0", median(ratios), 1);

  const std::vector lists{
      write_list(directory.file("first"), million / 10, 5, test::random_puzzle),
      write_list(directory.file("rest"), million - million / 10, 6, test::random_puzzle)};
  const ImportCost own = cost_of_import(lists, Index::kNear, {});
  const ImportCost old = cost_of_import(lists, Index::kNear, program);
  board.figure("near import of 900,000 into 100,000", own.seconds, "s");
  board.at_most("  against release 1.0", own.seconds / old.seconds, 0.5);
  board.figure("  on disk for each puzzle", own.bytes / static_cast<double>(million), "B");
  board.at_most("  against release 1.0", own.bytes / old.bytes, 0.6);
}

}  // namespace kopi::bench
