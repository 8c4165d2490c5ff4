#pragma once

#include <cstdint>
#include <map>
#include <span>
#include <string>
#include <vector>

#include "catalog/requests.h"
#include "catalog/search/candidate.h"
#include "core/match/near_keys.h"
#include "core/support/sorted.h"
#include "store/store.h"

namespace kopi {

// How many classes on one solution may be compared with a puzzle, when `askers` puzzles are being
// ranked in one request. It keeps a check linear in its file.
std::size_t ranking_window(const SolutionProfile& profile, std::uint64_t askers);

class Family;

// A puzzle's match with the family of its solution.
struct FamilyMatch {
  const Family* members = nullptr;  // Null unless the puzzle has one solution.
  const SolutionProfile* profile = nullptr;
  std::size_t window = 0;     // All are counted, but only so many of the oldest classes are ranked.
  std::vector<Key> stronger;  // Sorted: the classes that match by a stronger kind.
};

// The stored puzzles that have one solution, up to a transform.
class Family {
 public:
  struct Placed {
    AgeKey puzzle;
    CellSet placement;
  };
  using ByCollection = std::map<std::string, std::vector<Placed>>;  // Each oldest first.

  // Families without a puzzle in `scope` are left out.
  static std::map<Key, Family> load(ClassSource& source, std::span<const Key> solution_keys,
                                    const Scope& scope);

  bool has_class(Key key) const { return !items_with(by_key_, &Class::key, key).empty(); }

  std::vector<Key> class_keys() const;
  const ByCollection& by_collection() const { return by_collection_; }

  // Adds the family to the ranking of a puzzle, as ClassMatches::rank_near() does.
  void rank(const FamilyMatch& match, std::size_t keep, AgeKey before, Ranking& ranking) const;

 private:
  struct Class {
    CellSet placement;
    Key key = 0;
    std::size_t first = 0;  // In puzzles_.
    std::size_t size = 0;
  };

  std::span<const AgeKey> puzzles_of(const Class& one) const {
    return std::span(puzzles_).subspan(one.first, one.size);
  }

  std::vector<Class> by_key_;
  std::vector<Class> by_age_;
  std::vector<AgeKey> puzzles_;
  ByCollection by_collection_;
};

}  // namespace kopi
