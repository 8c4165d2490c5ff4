#pragma once

#include <cstdint>
#include <functional>
#include <span>
#include <vector>

#include "catalog/check/file_probes.h"
#include "catalog/check/file_source.h"
#include "catalog/check/padded_copies.h"
#include "catalog/check/scanned_file.h"
#include "core/support/file.h"
#include "store/entry_sorter.h"
#include "store/store.h"

namespace kopi {

// A file as a source of matches for its own puzzles. Only the keys that classes share are kept, in
// a temporary file. One thread at a time.
class FileIndex final : public FileSource {
 public:
  using VisitCrowd = std::function<void(std::span<const ClassNumber>)>;

  explicit FileIndex(const ScannedFile& file, Given given = Given::kFirst)
      : FileSource(file, given), shares_a_key_(file.class_count()) {}

  // First every class is added, and then the index is finished and can be searched.
  void add(ClassNumber class_number, IndexEntries entries);
  void finish(const FileProbes& probes, const Progress& progress);
  // Does both.
  void build(const FileProbes& probes, const Progress& progress);

  // Gives the numbers of the classes that have one key, for each key that several have.
  void visit_crowds(IndexTable index, const VisitCrowd& visit) const;
  // Searches for each class that is `wanted`, which is asked on any thread. Edits count on their
  // keys, unconfirmed.
  void visit_matches(const FileProbes& probes, const std::function<bool(ClassNumber)>& wanted,
                     const Progress& progress,
                     const std::function<void(ClassNumber, const ClassMatches&)>& visit,
                     const Links& links = {});

  // The other classes have no match.
  bool shares_a_key(ClassNumber class_number) const { return shares_a_key_[class_number]; }

  std::vector<IndexEntry> entries(IndexTable index, std::span<const Key> keys,
                                  std::size_t most) override;

 private:
  // Sorted entries, with the first key of each block in memory.
  struct Table {
    static constexpr std::size_t kBlock = 64;

    void append(std::span<const IndexEntry> entries);
    std::vector<IndexEntry> find(std::span<const Key> keys, std::size_t most) const;

    File file = File::temporary();
    std::size_t size = 0;
    std::vector<Key> first_keys;
  };

  EntrySorter sorter_;
  PerIndex<Table> tables_;
  std::vector<bool> shares_a_key_;
  PaddedCopies padded_;
};

}  // namespace kopi
