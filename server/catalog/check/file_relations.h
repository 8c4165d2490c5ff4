#pragma once

#include <array>
#include <cstdint>
#include <limits>
#include <vector>

#include "catalog/check/scanned_file.h"
#include "catalog/search/matcher.h"
#include "core/support/spill_sorter.h"

namespace kopi {

// The near side of a check: solves a file's classes, and finds each puzzle's best near match among
// the earlier ones. Classes are taken by `place`, an order that keeps each solution's together.
class FileRelations {
 public:
  using Index = ScannedFile::Index;
  static constexpr Index kNobody = std::numeric_limits<Index>::max();

  struct Relation {
    Index to = kNobody;
    MatchKind kind = MatchKind::kSameSolution;
    bool cut_short = false;
  };

  FileRelations(const ScannedFile& file, const Progress& progress);

  Index class_at(Index place) const { return solved_[place].class_number; }

  // First, for every place, on any threads: adds the near part to its probe, and relates its
  // puzzles to the earlier ones on the same solution.
  void complete_probe(Index place, Probe& probe);
  // Then, for every place, on one thread.
  void note_edit_keys(Index place, const Probe& probe);
  // Last. One for each puzzle of the file.
  std::vector<Relation> finish(const Progress& progress);

 private:
  struct SolvedClass {
    Solutions solutions = Solutions::kUnknown;
    bool symmetric = false;  // Then `placement` is only the first of several.
    Index first = 0;         // Its first puzzle.
    Index class_number = 0;
    Key solution = 0;
    CellSet placement;
  };

  struct EditKey {
    Key key = 0;
    Index first = 0;
    // Twice the class's number, plus one if the key is of the class less a clue.
    Index slot = 0;

    friend auto operator<=>(const EditKey&, const EditKey&) = default;
  };

  void relate_on_solution(Index place, const SolutionProfile& profile);
  std::vector<Index> earliest_neighbours(const Progress& progress);

  const ScannedFile& file_;
  std::vector<SolvedClass> solved_;
  std::vector<Relation> relations_;
  SpillSorter<EditKey> edit_keys_;
};

}  // namespace kopi
