#pragma once

#include <vector>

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
  explicit FileIndex(const ScannedFile& file) : file_(file), shares_a_key_(file.class_count()) {}

  // First every class is added, and then the index is finished and can be searched.
  void add(ScannedFile::Index class_number, IndexEntries entries);
  void finish(const Progress& progress);

  // The other classes have no match.
  bool shares_a_key(ScannedFile::Index class_number) const { return shares_a_key_[class_number]; }

  void visit_members(std::span<const Key> class_keys,
                     const std::function<void(const Member&)>& visit) override;
  std::vector<IndexEntry> entries(Index index, std::span<const Key> keys,
                                  std::size_t most) override;
  std::vector<Key> class_keys(Index /*index*/, std::span<const Key> shortened) override {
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
  EntrySorter sorter_;
  PerIndex<Table> tables_;
  std::vector<bool> shares_a_key_;
};

}  // namespace kopi
