#pragma once

#include <algorithm>
#include <cstdint>
#include <map>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "catalog/requests.h"
#include "catalog/search/candidate.h"
#include "catalog/search/collection_match.h"
#include "core/match/near_keys.h"
#include "core/support/sorted.h"
#include "store/store.h"

namespace kopi {

// How many classes on one solution may be compared with a puzzle, when `askers` puzzles are being
// ranked in one request. It keeps a check linear in its file.
std::size_t ranking_window(const SolutionProfile& profile, std::uint64_t askers);

// Turns the chance for one pair into the strength of one puzzle's match.
struct Scales {
  double pairs = 1;              // That the request compares.
  double least = 0;              // The chance of an exact copy, than which no match can be rarer.
  const Board* board = nullptr;  // The puzzle, unless it is classic.

  Strength weigh(double chance) const { return {std::max(chance, least) * pairs}; }
};

class Family;

// A puzzle's match with the family of its solution.
struct FamilyMatch {
  const Family* members = nullptr;  // Null unless the puzzle has one solution.
  const SolutionProfile* profile = nullptr;
  std::size_t window = 0;     // All are counted, but only so many classes are compared.
  std::vector<Key> stronger;  // Sorted: the classes that match by a stronger kind.
  bool is_reused = false;     // Then the solution is no evidence, and only the clues are.
  Scales scales;
};

// The stored puzzles that have one solution, up to a transform. The collections take turns in being
// compared, each with its oldest classes first, so that a crowd in one cannot hide another.
class Family {
 public:
  // Families without a puzzle in `scope` are left out.
  static std::map<Key, Family> load(ClassSource& source, std::span<const Key> solution_keys,
                                    const Scope& scope);

  bool has_class(Key key) const { return !items_with(classes_, &Class::key, key).empty(); }
  std::vector<Key> class_keys() const;

  // Whether the solution has symmetries, or a puzzle, its `siblings` and the family are more than
  // `innocent` unrelated groups.
  bool is_reused(const SolutionProfile& profile, std::span<const CellSet> siblings,
                 std::size_t innocent) const;

  // Adds the family to the ranking of a puzzle, as ClassMatches::rank_near() does.
  void rank(const FamilyMatch& match, std::size_t keep, AgeKey before, Ranking& ranking) const;
  // Likewise for ClassMatches::by_collection().
  void share_out(const FamilyMatch& match, std::size_t keep,
                 std::map<std::string_view, CollectionMatch>& found) const;

 private:
  struct Run {
    std::size_t first = 0;
    std::size_t size = 0;
  };
  // The puzzles of one class in one collection.
  struct Holding {
    std::size_t collection = 0;
    Run puzzles;
    Dating dating;
  };
  struct Class {
    CellSet placement;
    Key key = 0;
    int clues = 0;
    mutable int fold = 0;  // 0 until it is needed.
    Run holdings;
    AgeKey oldest;
    std::size_t turn = 0;
  };
  class Weigher;

  void take_turns();
  std::size_t examined_of(const FamilyMatch& match) const {
    return std::min(by_turn_.size(), std::max(match.window, collections_.size()));
  }
  template <typename Item>
  static std::span<const Item> part(const std::vector<Item>& items, Run run) {
    return std::span(items).subspan(run.first, run.size);
  }

  std::vector<Class> classes_;  // By key.
  std::vector<Class> by_turn_;
  std::vector<Holding> holdings_;
  std::vector<AgeKey> puzzles_;
  std::map<std::string, std::size_t> collections_;  // Each with its number.
  std::vector<std::size_t> last_turns_;             // For each, the place of its last in by_turn_.
};

}  // namespace kopi
