// Imports and searches on PostgreSQL, as ratios to SQLite, through the real program:
//   scripts/with-postgres build/bench/bench_postgres
#include <fmt/format.h>
#include <unistd.h>

#include <CLI/CLI.hpp>
#include <algorithm>
#include <array>
#include <cstdio>
#include <functional>

#include "bench/store/measurements.h"
#include "bench/store/workbench.h"
#include "bench/store/wrk.h"
#include "catalog/catalog.h"
#include "support/postgres.h"
#include "support/random_puzzles.h"
#include "support/server.h"

namespace kopi::bench {
namespace {

constexpr std::array kEngines{"SQLite", "PostgreSQL"};

// One empty database of each engine.
struct Databases {
  test::TempDirectory directory;
  test::PostgresDatabase postgres{test::postgres_server().value_or("")};
  std::array<std::string, 2> locations{directory.file("kopi.db"), postgres.url()};

  double postgres_bytes(std::string_view table) const {
    return std::stod(
        test::psql(postgres.url(), fmt::format("SELECT pg_total_relation_size('{}')", table)));
  }

  // So that the background work which an import leaves behind is not charged to the next timing.
  void settle() const { test::psql(postgres.url(), "VACUUM ANALYZE; CHECKPOINT"); }
};

// One kind of work, timed on both engines in each of several rounds.
class Comparison {
 public:
  // measure(engine) gives microseconds.
  void run_round(const std::function<double(int)>& measure) {
    for (const int engine : {0, 1}) times_.at(engine).push_back(measure(engine));
    ratios_.push_back(times_[1].back() / times_[0].back());
  }

  double latest() const { return times_[1].back(); }

  void score(std::string_view work, double target, Scoreboard& board) const {
    for (const int engine : {0, 1}) {
      board.figure(fmt::format("{}, {}", work, kEngines.at(engine)), median(times_.at(engine)),
                   "us");
    }
    board.at_most("  PostgreSQL / SQLite", median(ratios_), target);
    board.figure("  in the worst round", *std::max_element(ratios_.begin(), ratios_.end()), "x");
  }

 private:
  std::array<std::vector<double>, 2> times_;
  std::vector<double> ratios_;
};

void time_import(Comparison& imports, const Databases& databases, const ListFile& list,
                 Index index) {
  imports.run_round([&](int engine) {
    sync();
    const Measured import = import_list(list, databases.locations.at(engine), index);
    return import.finished.seconds * 1e6 / static_cast<double>(list.count);
  });
  databases.settle();
}

void time_search(Comparison& searches, const Databases& databases, const std::string& target,
                 const std::vector<Grid>& stored) {
  std::array<std::string, 2> stats;
  searches.run_round([&](int engine) {
    const test::Server server(databases.locations.at(engine));
    stats.at(engine) = server.client().get("/v1/stats").body;
    return 1e6 / search_rate(server, stored, target);
  });
  expect(stats[0] == stats[1], "the same counts of puzzles and classes");
}

// Each round imports `count` puzzles twice into new databases, then searches for some of them.
void race(Scoreboard& board, std::uint64_t count, Index index, int rounds) {
  const bool near = index == Index::kNear;
  const std::string kind = near ? "near" : "exact";
  const GridSource source = near ? test::random_puzzle : quick_grids();
  const test::TempDirectory lists;
  const ListFile first = write_list(lists.file("first.txt"), count, 1, source);
  const ListFile second = write_list(lists.file("second.txt"), count, 2, source);
  Comparison first_imports;
  Comparison second_imports;
  Comparison searches;
  std::vector<double> deletions;
  double bytes = 0;
  for (int round = 0; round < rounds; ++round) {
    const Databases databases;
    time_import(first_imports, databases, first, index);
    time_import(second_imports, databases, second, index);
    time_search(searches, databases, near ? "/v1/search?near=true" : "/v1/search?exact=true",
                first.sample);
    bytes = near ? databases.postgres_bytes("edit_keys") + databases.postgres_bytes("solution_keys")
                 : databases.postgres_bytes("puzzles");
    if (!near) continue;
    Catalog catalog({.database = databases.postgres.url()});
    const double deletion = best_seconds(1, [&] { catalog.remove_collection(second.path, {}); });
    deletions.push_back(deletion * 1e6 / static_cast<double>(count) / second_imports.latest());
  }
  first_imports.score(kind + " import", near ? 4 : 2.5, board);
  second_imports.score(kind + " import of as many more", near ? 4 : 3, board);
  searches.score(kind + " search", 3, board);
  if (near) board.at_most("deleting it on PostgreSQL, against its import", median(deletions), 1);
  board.figure(near ? "near entries of a puzzle in PostgreSQL" : "a puzzle in PostgreSQL",
               bytes / static_cast<double>(2 * count), "bytes");
}

}  // namespace
}  // namespace kopi::bench

int main(int argc, char** argv) try {
  using namespace kopi::bench;
  std::uint64_t exact = 1'000'000;
  std::uint64_t near = 50'000;
  std::uint64_t million = 1'000'000;
  int rounds = 5;
  CLI::App app("Times imports and searches on PostgreSQL against SQLite");
  app.add_option("--exact", exact, "Puzzles in each of two exact-only imports");
  app.add_option("--near", near, "Puzzles in each of two imports with the near index");
  app.add_option("--rounds", rounds, "Rounds of those")->check(CLI::PositiveNumber);
  app.add_option("--million", million, "The unit of the parts shared with bench_store; 0 for none");
  CLI11_PARSE(app, argc, argv);
  return run_benchmark([&](Scoreboard& board) {
    expect(kopi::test::postgres_server().has_value(), "it runs under scripts/with-postgres");
    if (exact > 0) race(board, exact, Index::kExactOnly, rounds);
    if (near > 0) race(board, near, Index::kNear, rounds);
    for (const auto measure : {measure_collections, measure_classes, measure_deletion,
                               measure_stopping, measure_archive}) {
      if (million > 0) measure(million, board);
    }
  });
} catch (const std::exception& error) {
  std::fprintf(stderr, "%s\n", error.what());
  return 2;
}
