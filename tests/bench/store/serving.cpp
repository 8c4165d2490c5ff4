#include <algorithm>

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
  double health = 0;
  double search = 0;
  for (int run = 0; run < 3; ++run) {
    health = std::max(health, health_rate(server));
    search = std::max(search, search_rate(server, list.sample));
  }
  board.figure("GET /healthz, 64 connections", health, "/s");
  board.figure("POST /v1/search with 1M stored", search, "/s");
  board.at_least("  against /healthz", search / health, 0.5);
}

}  // namespace kopi::bench
