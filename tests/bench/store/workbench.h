#pragma once

#include <cstdint>
#include <functional>
#include <string>
#include <vector>

#include "bench/harness.h"
#include "catalog/requests.h"
#include "support/files.h"
#include "support/random_grids.h"

// What the measurements of the store share.
namespace kopi::bench {

using GridSource = std::function<Grid(test::Random&)>;

// Grids of 25 clues that obey the rules. They are far quicker to make than puzzles with one
// solution, and the same to an exact-only import.
GridSource quick_grids();

// With one solution, no clue to spare, and 22 to 28 clues.
Grid minimal_puzzle(test::Random& random);

// A generated file of one grid a line.
struct ListFile {
  std::string path;
  std::uint64_t count = 0;
  std::vector<Grid> sample;  // Up to 20,000 of its grids, evenly spread.
};

ListFile write_list(const std::string& path, std::uint64_t count, std::uint64_t seed,
                    const GridSource& source);

enum class Index : std::uint8_t { kExactOnly, kNear, kDeep };

// Runs `kopi import` into a new collection, and checks that it stored every puzzle.
Measured import_list(const ListFile& list, const std::string& database, Index index);

// Runs `kopi check`, with its JSON report going to the file `report`.
Measured check_list(const ListFile& list, const std::string& database, const std::string& report,
                    Index index);

// Seconds for one search, with its JSON, in this process. Each grid is disguised, and must be
// found.
double search_seconds(const std::string& database, const std::vector<Grid>& stored,
                      const SearchOptions& options);

}  // namespace kopi::bench
