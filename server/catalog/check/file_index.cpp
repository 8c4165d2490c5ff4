#include "catalog/check/file_index.h"

#include <algorithm>
#include <array>
#include <optional>

namespace kopi {

void FileIndex::add(ScannedFile::Index class_number, IndexEntries entries) {
  for (std::vector<IndexEntry>& list : entries.values) {
    for (IndexEntry& entry : list) entry.class_key = class_number;
  }
  sorter_.add(entries);
}

void FileIndex::finish(const Progress& progress) {
  struct Latest {
    IndexEntry entry;
    bool kept = false;
  };
  PerIndex<std::optional<Latest>> latest;
  std::vector<IndexEntry> shared;
  sorter_.drain(65536, "relating by", progress,
                [&](const IndexDefinition& definition, auto entries) {
                  std::optional<Latest>& before = latest[definition.index];
                  shared.clear();
                  for (const IndexEntry& entry : entries) {
                    const bool is_shared = before && before->entry.key == entry.key;
                    if (is_shared && !before->kept) shared.push_back(before->entry);
                    if (is_shared) shared.push_back(entry);
                    before = {entry, is_shared};
                  }
                  for (const IndexEntry& entry : shared) shares_a_key_[entry.class_key] = true;
                  tables_[definition.index].append(shared);
                });
}

void FileIndex::visit_members(std::span<const Key> class_keys,
                              const std::function<void(const Member&)>& visit) {
  for (const Key number : class_keys) {
    const PackedGrid form = pack(file_.form(number));
    // Copies are reported as groups, so the first puzzle stands for its class.
    visit({.key = number, .id = file_.first(number).index, .grid = form, .canonical = form});
  }
}

std::vector<IndexEntry> FileIndex::entries(Index index, std::span<const Key> keys,
                                           std::size_t most) {
  std::vector<IndexEntry> found;
  for (const Key key : keys) tables_[index].find(key, most, found);
  return found;
}

void FileIndex::Table::append(std::span<const IndexEntry> entries) {
  for (const IndexEntry& entry : entries) {
    if (size++ % kBlock == 0) first_keys.push_back(entry.key);
  }
  file.write({reinterpret_cast<const char*>(entries.data()), entries.size_bytes()});
}

void FileIndex::Table::find(Key key, std::size_t most, std::vector<IndexEntry>& found) const {
  auto next = std::lower_bound(first_keys.begin(), first_keys.end(), key);
  if (next != first_keys.begin()) --next;
  std::array<IndexEntry, kBlock> block;
  for (; next != first_keys.end() && *next <= key && found.size() < most; ++next) {
    const std::size_t bytes = file.read_at((next - first_keys.begin()) * sizeof block,
                                           {reinterpret_cast<char*>(&block), sizeof block});
    for (const IndexEntry& entry : std::span(block).first(bytes / sizeof(IndexEntry))) {
      if (entry.key == key && found.size() < most) found.push_back(entry);
    }
  }
}

}  // namespace kopi
