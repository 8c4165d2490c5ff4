#include <vector>

#include "bench/store/measurements.h"
#include "bench/store/workbench.h"
#include "bench/store/wrk.h"

namespace kopi::bench {

void measure_serving(std::uint64_t million, Scoreboard& board) {
  const test::TempDirectory directory;
  const std::string database = directory.file("kopi.db");
  const ListFile list = write_list(directory.file("list.txt"), million, 3, quick_grids());
  import_list(list, database, Index::kExactOnly);
  const test::Server server(database);
  std::vector<double> rates(9);
  for (double& rate : rates) rate = search_rate(server, list.sample);
  board.figure("Exact POST /v1/search with 1M stored", median(rates), "/s");
}

}  // namespace kopi::bench
