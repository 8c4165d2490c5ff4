// Imports and searches on PostgreSQL, as ratios to SQLite, through the real program:
//   scripts/with-postgres build/bench/bench_postgres
#include <fmt/core.h>

#include <CLI/CLI.hpp>
#include <algorithm>
#include <array>
#include <cstdio>

#include "bench/store/workbench.h"
#include "bench/store/wrk.h"
#include "support/postgres.h"
#include "support/random_puzzles.h"
#include "support/server.h"

namespace kopi::bench {
namespace {

constexpr double kTarget = 3;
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

void compare(Scoreboard& board, std::string_view work, const std::array<double, 2>& microseconds) {
  for (const int engine : {0, 1}) {
    board.figure(fmt::format("{}, {}", work, kEngines.at(engine)), microseconds.at(engine), "us");
  }
  board.at_most(fmt::format("{}, PostgreSQL / SQLite", work), microseconds[1] / microseconds[0],
                kTarget);
}

void time_import(Scoreboard& board, const Databases& databases, const std::string& work,
                 const ListFile& list, Index index) {
  std::array<double, 2> microseconds{};
  for (const int engine : {0, 1}) {
    const double seconds =
        import_list(list, databases.locations.at(engine), index).finished.seconds;
    microseconds.at(engine) = seconds * 1e6 / static_cast<double>(list.count);
  }
  databases.settle();
  compare(board, work, microseconds);
}

void time_search(Scoreboard& board, const Databases& databases, const std::string& work,
                 const std::string& target, const std::vector<Grid>& stored) {
  std::array<double, 2> microseconds{1e9, 1e9};
  std::array<std::string, 2> stats;
  for (const int engine : {0, 1, 0, 1}) {
    const test::Server server(databases.locations.at(engine));
    stats.at(engine) = server.client().get("/v1/stats").body;
    microseconds.at(engine) =
        std::min(microseconds.at(engine), 1e6 / search_rate(server, stored, target));
  }
  expect(stats[0] == stats[1], "the same counts of puzzles and classes");
  compare(board, work, microseconds);
}

// Two imports of `count` puzzles each, then searches for some of them.
void race(Scoreboard& board, std::uint64_t count, Index index) {
  const bool near = index == Index::kNear;
  const std::string kind = near ? "near" : "exact";
  const GridSource source = near ? test::random_puzzle : quick_grids();
  const Databases databases;
  const ListFile first = write_list(databases.directory.file("first.txt"), count, 1, source);
  const ListFile second = write_list(databases.directory.file("second.txt"), count, 2, source);
  time_import(board, databases, kind + " import", first, index);
  time_import(board, databases, kind + " import of as many more", second, index);
  time_search(board, databases, kind + " search", near ? "/v1/search?near=true" : "/v1/search",
              first.sample);

  const double bytes =
      near ? databases.postgres_bytes("edit_keys") + databases.postgres_bytes("solution_keys")
           : databases.postgres_bytes("puzzles");
  board.figure(near ? "near entries of a puzzle in PostgreSQL" : "a puzzle in PostgreSQL",
               bytes / static_cast<double>(2 * count), "bytes");
}

}  // namespace
}  // namespace kopi::bench

int main(int argc, char** argv) try {
  using namespace kopi::bench;
  std::uint64_t exact = 1'000'000;
  std::uint64_t near = 50'000;
  CLI::App app("Times imports and searches on PostgreSQL against SQLite");
  app.add_option("--exact", exact, "Puzzles in each of two exact-only imports");
  app.add_option("--near", near, "Puzzles in each of two imports with the near index");
  CLI11_PARSE(app, argc, argv);
  return run_benchmark([&](Scoreboard& board) {
    expect(kopi::test::postgres_server().has_value(), "it runs under scripts/with-postgres");
    if (exact > 0) race(board, exact, Index::kExactOnly);
    if (near > 0) race(board, near, Index::kNear);
  });
} catch (const std::exception& error) {
  std::fprintf(stderr, "%s\n", error.what());
  return 2;
}
