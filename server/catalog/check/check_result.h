#pragma once

#include <cstdint>
#include <deque>
#include <memory>
#include <vector>

#include "catalog/check/decided_pairs.h"
#include "catalog/check/report.h"
#include "catalog/check/scanned_file.h"
#include "catalog/check/scratch_store.h"
#include "store/store.h"

namespace kopi {

// What a check found, in as little memory as it takes: ids and positions, with no explanations.
struct CheckResult {
  struct Hit {
    double expected;
    PuzzleId id : 55;
    bool reused_solution : 1;
    MatchKind kind : 8;

    Candidate candidate() const { return {kind, 0, {.id = id}, {expected, reused_solution}}; }
  };

  struct Found {
    std::uint64_t total = 0;
    std::uint64_t first_hit = 0;
    Ordinal index;
    std::uint8_t hit_count = 0;
    Solutions solutions = Solutions::kUnknown;
    bool cut_short = false;
    bool search_cut_short = false;
  };

  // A puzzle's best near match among the earlier ones of the file.
  struct Relation {
    Ordinal from;
    Ordinal to;
    MatchKind kind = MatchKind::kEdited;
    Strength strength;
  };

  ScannedFile file;
  std::unique_ptr<ScratchStore> scratch;
  std::unique_ptr<StoreReader> reader;  // The snapshot that the ids belong to, if any.
  Overview overview;
  DecidedPairs decided;
  std::deque<Found> findings;  // In file order.
  std::deque<Hit> hits;
  std::vector<ClassNumber> groups;  // The classes that repeat, in the order of their first puzzles.
  std::deque<Relation> relations;   // In file order.
};

// Of the match between two puzzles of one class of the file.
Strength strength_of_repeat(const ScannedFile& file, ClassNumber number);

std::unique_ptr<Report> make_report(CheckResult result, const Progress& progress);

}  // namespace kopi
