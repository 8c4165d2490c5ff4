#pragma once

#include "catalog/check/file_index.h"
#include "catalog/check/file_probes.h"
#include "catalog/requests.h"

namespace kopi {

// The near matches among a file's classes, as *crowds*: sets of classes that all match each other.
// A crowd is the classes with one edit key or one solution, or a similar pair. Every match lies in
// one, so a question about all matches needs no list of pairs. One thread at a time.
class Crowds {
 public:
  using Index = ScannedFile::Index;

  // With `solve`, the classes are solved even if `options` do not need it. All must outlive this.
  Crowds(const ScannedFile& file, const SearchOptions& options, const Progress& progress,
         bool solve = false);

  // Returns whether the search for similar pairs was cut short. It is made only for the classes
  // among the first `asking` puzzles.
  bool visit(Index asking, const FileIndex::VisitCrowd& visit);

  const FileProbes& probes() const { return probes_; }
  FileIndex& index() { return index_; }

 private:
  const ScannedFile& file_;
  const SearchOptions& options_;
  const Progress& progress_;
  FileProbes probes_;
  FileIndex index_;
};

}  // namespace kopi
