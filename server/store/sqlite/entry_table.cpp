#include "store/sqlite/entry_table.h"

#include <fmt/format.h>

#include <algorithm>
#include <iterator>
#include <limits>
#include <optional>
#include <string>
#include <unordered_map>

#include "core/support/sorted.h"
#include "store/sqlite/class_index.h"
#include "store/sqlite/entry_block.h"

namespace kopi::sqlite {
namespace {

// Some 600 bytes: a row's own bytes count for little, and so does the gap at the end of a page.
constexpr std::size_t kBlockEntries = 64;

std::vector<PackedEntry> packed_in_order(const IndexDefinition& index,
                                         std::span<const IndexEntry> entries) {
  std::vector<PackedEntry> packed;
  packed.reserve(entries.size());
  for (const IndexEntry& entry : entries) packed.push_back(PackedEntry::of(index, entry));
  if (std::ranges::adjacent_find(packed, std::greater_equal()) != packed.end())
    sort_distinct(packed);
  return packed;
}

class EntryTable {
 public:
  EntryTable(Connection& connection, const IndexDefinition& index)
      : connection_(connection),
        index_(index),
        select_(fmt::format("SELECT place, entries FROM {} WHERE place >= ?", index.table)) {}

  // Appends those with this key, until `found` has `most`.
  void find(Key key, std::size_t most, std::vector<IndexEntry>& found) {
    const PlaceRange range = PlaceRange::of_key(key);
    for (bool has_row = move_to(range.first); has_row && found.size() < most; has_row = step()) {
      const std::span<const std::int64_t> places = row_.places();
      std::size_t i = first_at_least(places, range.first);
      for (; i < places.size() && places[i] <= range.last; ++i) {
        const IndexEntry entry = row_.entry(i).unpacked(index_);
        if (entry.key == key && found.size() < most) found.push_back(entry);
      }
      if (places.back() >= range.last) return;
    }
  }

  // Each block that some of `entries` belong in becomes combine(block, those, output).
  template <typename Combine>
  void change(std::span<const PackedEntry> entries, Combine combine) {
    const std::string last_row =
        fmt::format("SELECT place, entries FROM {} ORDER BY place DESC", index_.table);
    const std::string erase = fmt::format("DELETE FROM {} WHERE place = ?", index_.table);
    const std::string insert = fmt::format("REPLACE INTO {} VALUES (?, ?)", index_.table);
    std::vector<PackedEntry> changed;
    while (!entries.empty()) {
      auto end = entries.end();
      if (load(connection_.query(select_, entries.front().place))) {
        end = std::ranges::upper_bound(entries, block_.back().place, {}, &PackedEntry::place);
      } else {
        load(connection_.query(last_row));
      }
      // Only a damaged row could have been found for an entry that lies after it.
      end = std::max(end, entries.begin() + 1);
      changed.clear();
      combine(block_, std::span(entries.begin(), end), std::back_inserter(changed));
      entries = {end, entries.end()};
      if (changed.size() == block_.size()) continue;
      if (!block_.empty() && (changed.empty() || changed.back().place != block_.back().place))
        connection_.run(erase, block_.back().place);
      write(insert, changed);
    }
  }

 private:
  bool load(Query row) {
    block_.clear();
    if (!row.step()) return false;
    row_.load(row.integer(0), row.blob(1));
    for (std::size_t i = 0; i < row_.places().size(); ++i) block_.push_back(row_.entry(i));
    return true;
  }

  // To the first row that reaches this place. Of ascending keys that are many, it is mostly the
  // present row or the next, and a step takes a fifth of the time of a seek.
  bool move_to(std::int64_t place) {
    if (rows_ && place > whole_after_) {
      const auto last = static_cast<std::uint64_t>(row_.places().back());
      if (place <= row_.places().back()) return true;
      if (place - last < last - row_.places().front()) {
        if (!step()) return false;
        if (place <= row_.places().back()) return true;
      }
    }
    rows_.reset();
    rows_.emplace(connection_.query(select_, place));
    const bool has_row = step();
    whole_after_ = place;
    return has_row;
  }

  bool step() {
    if (!rows_->step()) {
      rows_.reset();
      return false;
    }
    if (!row_.places().empty()) whole_after_ = row_.places().back();
    row_.load(rows_->integer(0), rows_->blob(1));
    return true;
  }

  // In blocks of about one size.
  void write(const std::string& insert, std::span<const PackedEntry> entries) {
    while (!entries.empty()) {
      const std::size_t blocks =
          std::max<std::size_t>(1, (entries.size() + kBlockEntries / 2) / kBlockEntries);
      std::size_t size = entries.size() / blocks;
      while (size < entries.size() && entries[size].place == entries[size - 1].place) ++size;
      connection_.run(insert, entries[size - 1].place, encode_block(entries.first(size)));
      entries = entries.subspan(size);
    }
  }

  Connection& connection_;
  const IndexDefinition& index_;
  std::string select_;
  std::vector<PackedEntry> block_;
  EntryBlock row_;
  std::optional<Query> rows_;     // For find(). It stands on `row_`.
  std::int64_t whole_after_ = 0;  // That has every entry after this place, up to its own.
};

// Tells which of the classes that have a puzzle an entry belongs to.
class EntryOwners {
 public:
  EntryOwners(Connection& connection, const IndexDefinition& index)
      : connection_(connection), index_(index) {}

  // Those that it could belong to, by its stem.
  const std::vector<Key>& candidates(const IndexEntry& entry) {
    const Key stem = stem_of(index_.first_class(entry.class_key));
    const auto [known, is_new] = by_stem_.try_emplace(stem);
    if (is_new) known->second = classes_with_stem(connection_, stem);
    return known->second;
  }

  bool owns(Key class_key, const IndexEntry& entry) {
    const auto [known, is_new] = entries_.try_emplace(class_key);
    if (is_new) {
      IndexEntries own;
      connection_.find_entries()(own, form_of_class(connection_, class_key),
                                 IndexSet::of({index_.index}));
      known->second = packed_in_order(index_, own[index_.index]);
    }
    return std::ranges::binary_search(known->second, PackedEntry::of(index_, entry));
  }

 private:
  Connection& connection_;
  const IndexDefinition& index_;
  std::unordered_map<Key, std::vector<Key>> by_stem_;
  std::unordered_map<Key, std::vector<PackedEntry>> entries_;
};

// A stem nearly always has one class. If it has more, or if entries may be waiting to follow their
// class away, each class's keys are worked out again.
std::vector<IndexEntry> with_whole_classes(Connection& connection, const IndexDefinition& index,
                                           const std::vector<IndexEntry>& entries,
                                           std::size_t most) {
  const bool may_be_stale =
      connection.integer("SELECT 1 FROM batches WHERE state != 2 AND state = 1").has_value();
  EntryOwners owners(connection, index);
  std::vector<IndexEntry> whole;
  for (const IndexEntry& entry : entries) {
    const std::vector<Key>& candidates = owners.candidates(entry);
    const bool is_plain = candidates.size() == 1 && !may_be_stale;
    for (const Key class_key : candidates) {
      if (whole.size() < most && (is_plain || owners.owns(class_key, entry)))
        whole.push_back({entry.key, class_key});
    }
  }
  return whole;
}

}  // namespace

std::vector<IndexEntry> find_entries(Connection& connection, const IndexDefinition& index,
                                     std::span<const Key> keys, std::size_t most) {
  std::vector<IndexEntry> found;
  for (EntryTable table(connection, index); const Key key : keys) table.find(key, most, found);
  if (index.index != IndexTable::kEdits || found.empty()) return found;
  return with_whole_classes(connection, index, found, most);
}

IndexSet indexes_with(Connection& connection, Key class_key, IndexSet known) {
  for (const IndexDefinition& index : kIndexes) {
    if (known.has(index.index)) continue;
    const IndexDefinition& marker = definition_of(index.marker);
    std::vector<IndexEntry> found;
    EntryTable(connection, marker).find(class_key, std::numeric_limits<std::size_t>::max(), found);
    const auto is_own = [&](const IndexEntry& entry) {
      return stem_of(marker.first_class(entry.class_key)) == stem_of(class_key);
    };
    if (std::ranges::any_of(found, is_own)) known.add(index.index);
  }
  return known;
}

void add_entries(Connection& connection, const IndexDefinition& index,
                 std::span<const IndexEntry> entries) {
  EntryTable(connection, index)
      .change(packed_in_order(index, entries), [](const auto& block, auto some, auto out) {
        std::ranges::set_union(block, some, out);
      });
}

void release_entries(Connection& connection, const IndexDefinition& index,
                     std::span<const IndexEntry> entries, const std::set<Key>& living_stems) {
  EntryOwners owners(connection, index);
  std::vector<IndexEntry> spare;
  std::ranges::remove_copy_if(entries, std::back_inserter(spare), [&](const IndexEntry& entry) {
    return living_stems.contains(stem_of(index.first_class(entry.class_key))) &&
           std::ranges::any_of(owners.candidates(entry),
                               [&](Key class_key) { return owners.owns(class_key, entry); });
  });
  EntryTable(connection, index)
      .change(packed_in_order(index, spare), [](const auto& block, auto some, auto out) {
        std::ranges::set_difference(block, some, out);
      });
}

}  // namespace kopi::sqlite
