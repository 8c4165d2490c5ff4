#pragma once

#include <span>
#include <vector>

#include "store/records.h"
#include "store/sqlite/connection.h"

// Keeps the index by hash, and the count of the classes in it. Call inside a transaction.
namespace kopi::sqlite {

struct PuzzleKey {
  Key key = 0;
  PuzzleId id = 0;

  friend auto operator<=>(const PuzzleKey&, const PuzzleKey&) = default;
};

// The puzzles' rows must exist, as classes are told apart by their forms, not by their keys.
// `keys` is ascending; removing skips those that are not there.
void add_keys(Connection& connection, std::span<const PuzzleKey> keys);
void remove_keys(Connection& connection, std::span<const PuzzleKey> keys);

// Whether a visible puzzle other than this one is in its class.
bool has_visible_copy(Connection& connection, const PuzzleKey& puzzle);
// Whether any puzzle, hidden or not, has this key.
bool is_keyed(Connection& connection, Key key);
// Likewise, the keys that start with this stem; and the form that has one of them.
std::vector<Key> classes_with_stem(Connection& connection, Key stem);
AnyGrid form_of_class(Connection& connection, Key class_key);

// The puzzles under some ascending keys, hidden ones too, as one pass through the index finds them.
class KeyedPuzzles {
 public:
  KeyedPuzzles(Connection& connection, std::span<const Key> keys);

  std::vector<PuzzleKey> of(std::span<const Key> keys) const;

 private:
  std::size_t bucket_of(Key key) const;

  std::vector<PuzzleKey> puzzles_;
  int bits_ = 1;                     // A key's first bits are its bucket.
  std::vector<std::size_t> starts_;  // Of each bucket in `puzzles_`, and their end.
};

}  // namespace kopi::sqlite
