#include <fmt/format.h>

#include <chrono>
#include <map>

#include "bench/store/measurements.h"
#include "bench/store/workbench.h"
#include "catalog/catalog.h"
#include "core/support/stop_point.h"
#include "core/symmetry/canonical.h"
#include "support/random_puzzles.h"
#include "support/server.h"

namespace kopi::bench {
namespace {

using Timings = std::map<std::string, double>;  // In microseconds.

// The median call. Each must return true.
double request_microseconds(const std::function<bool()>& request) {
  std::vector<double> times(201);
  for (double& time : times) time = 1e6 * best_seconds(1, [&] { expect(request(), "its answer"); });
  return median(times);
}

InputFile generated_file(std::uint64_t count, const GridSource& source, test::Random& random) {
  InputFile file;
  for (std::uint64_t i = 0; i < count; ++i) file.append(source(random).text() + '\n');
  return file;
}

void judge_flat(const std::string& sizes, const Timings& small, const Timings& large,
                Scoreboard& board) {
  for (const auto& [work, time] : large) {
    board.figure(work, time, "us");
    board.at_most("  " + sizes, time / small.at(work), 2);
  }
}

Timings time_collections(std::uint64_t count) {
  const test::TestDatabase database;
  Catalog catalog({.database = database.location(), .durable = false});
  test::Random random(1);
  const Grid grid = test::random_puzzle(random);
  catalog.add(grid, {}, "asked");
  // Grids of few clues have few entries, so these are quick to store.
  for (std::uint64_t i = 1; i < count; ++i)
    catalog.add(test::random_subset(test::random_solution(random), 12, random), {},
                std::to_string(i));
  const auto searching = [&](const SearchOptions& options) {
    return request_microseconds([&] { return catalog.search(grid, options, {}).total == 1; });
  };
  return {{"near search", searching({Depth::kNear})},
          {"scoped search", searching({.scope = {.only = {"asked"}}})},
          {"one collection's counts",
           request_microseconds([&] { return catalog.collection("asked").puzzles == 1; })},
          {"a page of collections",
           request_microseconds([&] { return !catalog.collections({5}).collections.empty(); })},
          {"readiness", request_microseconds([&] {
             catalog.require_answer();
             return true;
           })}};
}

Timings time_class(std::uint64_t count) {
  const test::TestDatabase database;
  Catalog catalog({.database = database.location(), .durable = false});
  test::Random random(2);
  const Grid grid = test::random_puzzle(random);
  const auto copy = [&](test::Random& from) { return test::disguise(grid, from); };
  const Description about{.author = "One"};
  catalog.import(generated_file(count, copy, random), {"copies", about, kNearIndexes}, {});
  catalog.import(generated_file(200, quick_grids(), random), {"few", about, kNoIndexes}, {});
  const auto searching = [&](const SearchOptions& options) {
    return request_microseconds(
        [&] { return catalog.search(copy(random), options, {}).total == count; });
  };
  const auto listing = [&](const PuzzleFilter& filter) {
    return request_microseconds([&] { return catalog.list(filter, {}).puzzles.size() == 100; });
  };
  return {{"search into the class", searching({})},
          {"near search into the class", searching({Depth::kNear})},
          {"list by hash", listing({.hash = hash_of(canonical_form(grid))})},
          {"list by author and collection", listing({.collection = "few", .author = "One"})},
          {"POST into the class", request_microseconds([&, stored = count]() mutable {
             return catalog.add(copy(random), {}, std::nullopt).copies.total == stored++;
           })}};
}

double deletion_seconds(std::uint64_t imports, std::uint64_t each) {
  const test::TestDatabase database;
  test::Random random(3);
  {
    Catalog filled({.database = database.location(), .durable = false});
    for (std::uint64_t i = 0; i < imports; ++i)
      filled.import(generated_file(each, test::random_puzzle, random), {"a", {}, kNearIndexes}, {});
  }
  Catalog catalog({.database = database.location()});
  const double seconds = best_seconds(1, [&] { catalog.remove_collection("a", {}); });
  expect(catalog.stats().classes == 0, "an empty database");
  return seconds;
}

}  // namespace

void measure_collections(std::uint64_t million, Scoreboard& board) {
  judge_flat("with 10,000 collections, against 100", time_collections(million / 10'000 + 1),
             time_collections(million / 100), board);
}

void measure_classes(std::uint64_t million, Scoreboard& board) {
  judge_flat("in a class of 100,000, against 10,000", time_class(million / 100),
             time_class(million / 10), board);
}

void measure_deletion(std::uint64_t million, Scoreboard& board) {
  const std::uint64_t imports = million / 1000;
  const double many = deletion_seconds(imports, 20);
  board.figure("deleting 1,000 imports of 20", many, "s");
  board.at_most("  against one import of 20,000", many / deletion_seconds(1, 20 * imports), 2);
  board.at_most("  for each, against 100 imports", many / deletion_seconds(imports / 10, 20) / 10,
                2);
}

void measure_stopping(std::uint64_t million, Scoreboard& board) {
  using Clock = std::chrono::steady_clock;
  struct Cancelled {};
  const test::TestDatabase database;
  test::Random random(4);
  const InputFile file = generated_file(million / 5, quick_grids(), random);
  // From the moment of cancelling until the database is closed. False if the work ended before.
  const auto stop_after = [&](double seconds, double& longest, const auto& work) {
    Clock::time_point deadline;
    {
      Catalog catalog({.database = database.location()});
      deadline = Clock::now() + std::chrono::milliseconds(static_cast<int>(1000 * seconds));
      try {
        const StopScope scope([&] {
          if (Clock::now() > deadline) throw Cancelled();
        });
        work(catalog, Progress([](const Progress::Step&) { stop_point(); }));
      } catch (const Cancelled&) {
        expect(Clock::now() > deadline, "no early end");
      }
    }
    longest = std::max(longest, std::chrono::duration<double>(Clock::now() - deadline).count());
    return Clock::now() > deadline;
  };
  const auto judge = [&](const std::string& name, const auto& work) {
    double longest = 0;
    for (double seconds = 0.3; stop_after(seconds, longest, work);) seconds *= 2;
    board.at_most("longest wait for a cancelled " + name + " of 200,000", longest, 1, "s");
  };
  judge("import", [&](Catalog& catalog, const Progress& progress) {
    catalog.import(file, {"a", {}, kNearIndexes}, progress);
  });
  judge("reindexing", [&](Catalog& catalog, const Progress& progress) {
    catalog.reindex("a", kAllIndexes, progress);
  });
  judge("deletion", [&](Catalog& catalog, const Progress& progress) {
    // It is gone once it is hidden, however early the clearing away was cancelled.
    if (!catalog.collections({1}).collections.empty()) catalog.remove_collection("a", progress);
  });
}

}  // namespace kopi::bench
