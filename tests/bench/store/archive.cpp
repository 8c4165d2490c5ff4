#include <fmt/format.h>

#include "bench/store/measurements.h"
#include "bench/store/workbench.h"
#include "catalog/catalog.h"
#include "support/server.h"

namespace kopi::bench {
namespace {

// Each title has common words and a number of its own.
InputFile titled_ledger(std::uint64_t first, std::uint64_t count, std::string_view first_title) {
  test::Random random(first);
  const GridSource source = quick_grids();
  InputFile file;
  file.append(fmt::format("puzzle,title,author\n{},{},Desk\n", source(random).text(), first_title));
  for (std::uint64_t n = first + 1; n < first + count; ++n)
    file.append(fmt::format("{},Weekly no. {},Setter {}\n", source(random).text(), n, n % 500));
  return file;
}

}  // namespace

void measure_archive(std::uint64_t million, Scoreboard& board) {
  const test::TestDatabase database;
  Catalog catalog({.database = database.location()});
  const std::uint64_t rows = million / 20;
  catalog.import(titled_ledger(rows, million - rows, "Quince"), {"rest", {}, kNoIndexes}, {});
  catalog.import(titled_ledger(0, rows, "Medlar"), {"ledger", {}, kNoIndexes}, {});
  std::vector<double> times(21);
  for (double& time : times)
    time =
        best_seconds(1, [&] { expect(catalog.list({}, {}, "quince").total == 1, "one puzzle"); });
  board.at_most("search by a rare word with 1M stored", 1e3 * median(times), 20, "ms");
  const InputFile corrected = titled_ledger(0, rows, "Damson");
  const double update = best_seconds(1, [&] {
    const Imported done =
        catalog.import(corrected, {.collection = "ledger", .mode = ImportMode::kUpdate}, {});
    expect(done.updated == 1 && done.unchanged == rows - 1, "one change");
  });
  board.at_most("update of 50,000 rows with one change", update, 3, "s");
}

}  // namespace kopi::bench
