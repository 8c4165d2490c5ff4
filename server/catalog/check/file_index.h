#pragma once

#include <cstdint>
#include <functional>
#include <span>
#include <vector>

#include "catalog/check/file_probes.h"
#include "catalog/check/scanned_file.h"
#include "core/support/file.h"
#include "store/entry_sorter.h"
#include "store/store.h"

namespace kopi {

// A file as a source of matches for its own puzzles. A class's key here is its number, and a
// puzzle's id is its index, which is also its age. Only the keys that classes share are kept, in a
// temporary file. One thread at a time.
class FileIndex final : public ClassSource {
 public:
  // The puzzles of a class that it gives as matches.
  enum class Given : std::uint8_t { kFirst, kAll };
  using VisitCrowd = std::function<void(std::span<const ClassNumber>)>;

  explicit FileIndex(const ScannedFile& file, Given given = Given::kFirst)
      : file_(file), given_(given), shares_a_key_(file.class_count()) {}

  // First every class is added, and then the index is finished and can be searched.
  void add(ClassNumber class_number, IndexEntries entries);
  void finish(const Progress& progress);
  // Does both.
  void build(const FileProbes& probes, const Progress& progress);

  // Gives the numbers of the classes that have one key, for each key that several have.
  void visit_crowds(IndexTable index, const VisitCrowd& visit) const;
  // Searches for each class that is `wanted`, which is asked on any thread. Edits count on their
  // keys, unconfirmed.
  void visit_matches(const FileProbes& probes, const std::function<bool(ClassNumber)>& wanted,
                     const Progress& progress,
                     const std::function<void(ClassNumber, const ClassMatches&)>& visit);

  // The other classes have no match.
  bool shares_a_key(ClassNumber class_number) const { return shares_a_key_[class_number]; }

  void visit_members(std::span<const Key> class_keys,
                     const std::function<void(const Member&)>& visit) override;
  std::vector<IndexEntry> entries(IndexTable index, std::span<const Key> keys,
                                  std::size_t most) override;
  std::vector<Key> class_keys(IndexTable /*index*/, std::span<const Key> shortened) override {
    return {shortened.begin(), shortened.end()};
  }

 private:
  // Sorted entries, with the first key of each block in memory.
  struct Table {
    static constexpr std::size_t kBlock = 64;

    void append(std::span<const IndexEntry> entries);
    void find(Key key, std::size_t most, std::vector<IndexEntry>& found) const;

    File file = File::temporary();
    std::size_t size = 0;
    std::vector<Key> first_keys;
  };

  const ScannedFile& file_;
  Given given_;
  EntrySorter sorter_;
  PerIndex<Table> tables_;
  std::vector<bool> shares_a_key_;
};

}  // namespace kopi
