#pragma once

#include <array>
#include <cstdint>
#include <functional>
#include <initializer_list>
#include <string>
#include <string_view>
#include <vector>

#include "core/grid/grid.h"
#include "core/puzzle/any_grid.h"
#include "core/symmetry/hash.h"

// The indexes by which matches other than exact ones are found. Each is a table of entries
// (key, class, payload), and two classes that have a key in common may match. The stores treat all
// indexes alike, from the definitions here.
//
// Entries are facts about classes, not records. One whose class has no visible puzzle is harmless,
// so all copies share one set, which need not appear in one step. Each batch says which indexes
// hold all its classes.
namespace kopi {

// Databases hold these numbers, as the bits of an IndexSet.
enum class IndexTable : std::uint8_t { kEdits, kSolutions, kParts };

struct IndexDefinition {
  IndexTable index;
  std::string_view name;   // For messages.
  std::string_view table;  // PostgreSQL has the columns key, class_key and one for each word.
  int payload_words;
  // The index in which a class has an entry under its own key once it is in this one.
  IndexTable marker;
  // To save room, an entry may name its class by the key shifted right by so many bits. It then
  // stands for every class whose key starts so, which is seldom more than one.
  int class_shift = 0;

  // The full keys that an entry's class_key stands for.
  Key first_class(Key class_key) const { return class_key << class_shift; }
  Key last_class(Key class_key) const {
    return first_class(class_key) + ((Key{1} << class_shift) - 1);
  }
};

inline constexpr std::array kIndexes{
    IndexDefinition{IndexTable::kEdits, "edits", "edit_keys", 0, IndexTable::kEdits},
    IndexDefinition{IndexTable::kSolutions, "solutions", "solution_keys", 2, IndexTable::kEdits},
    IndexDefinition{IndexTable::kParts, "parts", "part_keys", 1, IndexTable::kParts, 32}};

constexpr const IndexDefinition& definition_of(IndexTable index) {
  return kIndexes.at(static_cast<std::size_t>(index));
}

struct IndexSet {
  std::uint32_t bits = 0;

  static constexpr IndexSet of(std::initializer_list<IndexTable> indexes) {
    IndexSet set;
    for (const IndexTable index : indexes) set.add(index);
    return set;
  }

  constexpr void add(IndexTable index) { bits |= 1U << static_cast<int>(index); }
  constexpr bool empty() const { return bits == 0; }
  constexpr bool has(IndexTable index) const { return includes(of({index})); }
  constexpr bool includes(IndexSet other) const { return other.without(*this).empty(); }
  constexpr IndexSet without(IndexSet other) const { return {bits & ~other.bits}; }

  friend bool operator==(IndexSet, IndexSet) = default;
};

inline constexpr IndexSet kNoIndexes;
inline constexpr IndexSet kNearIndexes = IndexSet::of({IndexTable::kEdits, IndexTable::kSolutions});
inline constexpr IndexSet kAllIndexes{(1U << kIndexes.size()) - 1};

// "exact", "near" or "deep": the deepest search that these indexes serve.
std::string_view name_of(IndexSet indexes);
// Throws InputError for any other name.
IndexSet parse_index_set(std::string_view name);

// A condition, for either database, on the batches that lack one of these indexes.
std::string lacking_sql(IndexSet indexes);

struct IndexEntry {
  Key key = 0;
  Key class_key = 0;
  std::array<std::uint64_t, 2> payload{};  // Words that the index does not use are 0.

  friend auto operator<=>(const IndexEntry&, const IndexEntry&) = default;
};

// One of something for each index.
template <typename Value>
struct PerIndex {
  std::array<Value, kIndexes.size()> values{};

  Value& operator[](IndexTable index) { return values.at(static_cast<std::size_t>(index)); }
  const Value& operator[](IndexTable index) const {
    return values.at(static_cast<std::size_t>(index));
  }
};

using IndexEntries = PerIndex<std::vector<IndexEntry>>;

// Appends the entries of the class with this canonical form, on any thread. A store is given this,
// as it finds the entries of a class that has gone by having them worked out again.
using FindEntries = std::function<void(IndexEntries&, const AnyGrid& form, IndexSet wanted)>;

}  // namespace kopi
