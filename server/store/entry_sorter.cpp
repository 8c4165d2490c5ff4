#include "store/entry_sorter.h"

#include <cstring>
#include <string>

namespace kopi {
namespace {

template <typename Row>
void add_as_rows(SpillSorter<Row>& sorter, std::span<const IndexEntry> entries) {
  for (const IndexEntry& entry : entries) {
    Row row;
    std::memcpy(&row, &entry, sizeof row);
    sorter.add(row);
  }
}

}  // namespace

EntrySorter::EntrySorter() {
  for (const IndexDefinition& definition : kIndexes) {
    if (definition.payload_words == 0) sorters_[definition.index].emplace<0>();
    if (definition.payload_words == 1) sorters_[definition.index].emplace<1>();
    if (definition.payload_words == 2) sorters_[definition.index].emplace<2>();
  }
}

void EntrySorter::add(const IndexEntries& entries) {
  for (const IndexDefinition& definition : kIndexes) {
    std::visit([&](auto& sorter) { add_as_rows(sorter, entries[definition.index]); },
               sorters_[definition.index]);
  }
}

void EntrySorter::drain(std::size_t piece, std::string_view activity, const Progress& progress,
                        const Take& take) {
  std::vector<IndexEntry> entries;
  for (const IndexDefinition& definition : kIndexes) {
    const std::string phase = std::string(activity).append(" ").append(definition.name);
    std::uint64_t done = 0;
    const auto drain_index = [&](auto& sorter) {
      sorter.drain(piece, [&](auto rows) {
        entries.assign(rows.size(), {});
        for (std::size_t i = 0; i < rows.size(); ++i) {
          std::memcpy(static_cast<void*>(&entries[i]), &rows[i], sizeof rows[i]);
        }
        take(definition, entries);
        progress.report({phase, 0, Progress::share(done += rows.size(), sorter.added())});
      });
    };
    std::visit(drain_index, sorters_[definition.index]);
  }
}

}  // namespace kopi
