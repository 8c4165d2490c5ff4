#pragma once

#include <array>
#include <cstdint>
#include <string>
#include <vector>

#include "catalog/check/faults.h"
#include "catalog/check/scanned_file.h"
#include "catalog/requests.h"
#include "catalog/survey/clusters.h"

namespace kopi {

// What a file or a collection is made of. It needs no index of the database's.
struct Profile {
  // Two or more classes on one solution.
  struct Family {
    std::uint64_t classes = 0;
    std::vector<Ordinal> puzzles;  // In file order.
  };

  ScannedFile file;
  std::string name;
  SearchOptions options;
  std::uint64_t solution_classes = 0;  // Among the puzzles with one solution.
  std::uint64_t undecided = 0;         // Puzzles on which the solver gave up.
  Clusters clusters;
  std::array<std::uint64_t, kMaxSide * kMaxSide + 1>
      clues{};                   // How many puzzles have each number of them.
  std::vector<Family> families;  // The largest first.
  std::vector<Fault> faults;
};

Profile profile_file(const InputFile& input, std::string name, ReadOptions read,
                     const SearchOptions& options, const Progress& progress);

}  // namespace kopi
