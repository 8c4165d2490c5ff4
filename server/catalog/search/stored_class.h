#pragma once

#include <functional>
#include <map>
#include <span>
#include <string>
#include <unordered_map>
#include <utility>
#include <vector>

#include "catalog/requests.h"
#include "catalog/search/candidate.h"
#include "store/store.h"

namespace kopi {

// The stored puzzles that have one canonical form.
class StoredClass {
  struct Copy {
    GridBytes grid;
    AgeKey puzzle;

    friend auto operator<=>(const Copy&, const Copy&) = default;
  };

 public:
  // Some of the class's puzzles, in the two orders that spare a pass through them.
  struct Copies {
    std::vector<Copy> by_grid;
    std::vector<AgeKey> by_age;
    // These two are only for a collection.
    Dating dating;
    bool are_bare = true;

    void sort();
    std::span<const Copy> identical_to(const GridBytes& grid) const;
  };
  using ByCollection = std::map<std::string, Copies, std::less<>>;  // "" stands for none.

  StoredClass(Key key, const GridBytes& form)
      : key_(key), form_(form), clues_(form.grid().clues()) {}

  void add(const Member& member) {
    Copies& copies = by_collection_[std::string(member.collection)];
    copies.by_grid.push_back({member.grid, {member.first_recorded, member.id}});
    copies.dating.add(Dating::of(member));
    copies.are_bare &= member.is_bare;
  }
  // Call once, after the last add().
  void sort();

  Key key() const { return key_; }
  const GridBytes& form() const { return form_; }
  int clues() const { return clues_; }
  AgeKey oldest() const { return oldest_; }
  std::span<const AgeKey> by_age() const { return all().by_age; }
  std::size_t count_identical(const AnyGrid& grid) const {
    return all().identical_to(GridBytes(grid)).size();
  }
  const ByCollection& by_collection() const { return by_collection_; }

  // Adds the class to the ranking of `grid`, which is in it, in time that does not grow with it.
  void rank_copies(const GridBytes& grid, Strength strength, std::size_t keep,
                   Ranking& ranking) const;

 private:
  const Copies& all() const {
    return by_collection_.size() == 1 ? by_collection_.begin()->second : merged_;
  }

  Key key_;
  GridBytes form_;
  int clues_;
  AgeKey oldest_;
  ByCollection by_collection_;
  Copies merged_;  // Only if there are several collections.
};

// Loads classes by key, a batch at a time, and keeps the latest and the large ones, so that many
// questions about one crowd read it once. One thread at a time.
class ClassLoader {
 public:
  ClassLoader(ClassSource& source, const Scope& scope) : source_(source), scope_(scope) {}

  // Ends the validity of what find() returned before.
  void load(std::vector<Key> keys);
  // More than one only if different forms share the key.
  std::span<const StoredClass> find(Key key) const;

 private:
  void make_room();

  ClassSource& source_;
  const Scope& scope_;
  std::unordered_map<Key, std::vector<StoredClass>> classes_;
  std::vector<Key> small_;
  std::size_t kept_members_ = 0;
};

}  // namespace kopi
