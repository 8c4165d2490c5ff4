#pragma once

#include <vector>

#include "catalog/check/scanned_file.h"
#include "catalog/search/matcher.h"

namespace kopi {

// The classes of a file, as probes for a Matcher. They are taken by `place`, an order that keeps
// the classes of each solution together. Thread-safe.
class FileProbes {
 public:
  using Index = ScannedFile::Index;

  // Solves every class, unless `indexes` is empty.
  FileProbes(const ScannedFile& file, IndexSet indexes, const Progress& progress);

  Index class_at(Index place) const {
    return solved_.empty() ? place : solved_[place].class_number;
  }
  Probe probe_at(Index place) const;
  // Only if they were solved.
  Solutions solutions_at(Index place) const { return solved_[place].solutions; }

 private:
  struct SolvedClass {
    Solutions solutions = Solutions::kUnknown;
    bool symmetric = false;  // Then `placement` is only the first of several.
    Index class_number = 0;
    Key solution = 0;
    CellSet placement;
  };

  const ScannedFile& file_;
  IndexSet indexes_;
  std::vector<SolvedClass> solved_;
};

}  // namespace kopi
