#pragma once

#include <optional>
#include <vector>

#include "catalog/check/padded_copies.h"
#include "catalog/check/scanned_file.h"
#include "catalog/search/matcher.h"

namespace kopi {

// The classes of a file, as probes for a Matcher. They are taken by `place`, an order that keeps
// the classes of each solution together, or else that of the file, as a copied stretch lies
// together in a database too. Thread-safe.
class FileProbes {
 public:
  // Solves every class, unless `indexes` is empty.
  FileProbes(const ScannedFile& file, IndexSet indexes, const Progress& progress);
  FileProbes(const ScannedFile& file, const SearchOptions& options, const Progress& progress);

  const ScannedFile& file() const { return file_; }
  bool is_exact() const { return indexes_.empty(); }
  bool is_thorough() const { return is_thorough_; }
  // If it is thorough, leads each probe to the padded copies that `others` has of it as well. False
  // if a crowd stopped that search. Not thread-safe.
  bool lead_to_copies_in(StoreReader& others, const Progress& progress);

  ClassNumber class_at(std::size_t place) const {
    return solved_.empty() ? in_file_order_[place] : solved_[place].class_number;
  }
  Probe probe_at(std::size_t place) const;
  // Only if they were solved.
  Solutions solutions_at(std::size_t place) const { return solved_[place].solutions; }
  // By the number of the class, for those that have one solution.
  std::vector<std::optional<Key>> solution_keys() const;

 private:
  struct SolvedClass {
    Solutions solutions = Solutions::kUnknown;
    bool symmetric = false;  // Then `placement` is only the first of several.
    ClassNumber class_number;
    Key solution = 0;
    CellSet placement;
  };

  std::vector<CellSet> siblings_at(std::size_t place) const;

  const ScannedFile& file_;
  IndexSet indexes_;
  bool is_thorough_ = false;
  PaddedCopies stored_copies_;
  std::vector<SolvedClass> solved_;
  std::vector<ClassNumber> in_file_order_;  // Only if they are not solved.
};

}  // namespace kopi
