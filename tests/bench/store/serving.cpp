#include <algorithm>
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
  std::vector<double> health;
  std::vector<double> search;
  std::vector<double> ratios;
  for (int round = 0; round < 9; ++round) {
    health.push_back(health_rate(server));
    search.push_back(search_rate(server, list.sample));
    ratios.push_back(search.back() / health.back());
  }
  board.figure("GET /healthz, 64 connections", median(health), "/s");
  board.figure("POST /v1/search with 1M stored", median(search), "/s");
  board.at_least("  against /healthz", median(ratios), 0.5);
  board.figure("  in the worst round", std::ranges::min(ratios), "x");
}

}  // namespace kopi::bench
