#pragma once

#include <array>
#include <cstdint>
#include <functional>
#include <map>
#include <optional>
#include <span>
#include <string_view>
#include <vector>

#include "catalog/requests.h"
#include "catalog/search/candidate.h"
#include "catalog/search/collection_match.h"
#include "catalog/search/family.h"
#include "catalog/search/probe.h"
#include "catalog/search/similar_search.h"
#include "catalog/search/stored_class.h"
#include "core/match/board_keys.h"

// The one way in which matches are found, in a database and within a file alike. A Matcher looks up
// the index entries of a class, and gives all the classes that match it. What is made of them, such
// as the ten strongest puzzles, is up to the caller.
namespace kopi {

// A class that matches as a whole, and not as a member of a family.
struct Neighbour {
  Candidate first;  // Its oldest puzzle.
  const StoredClass* stored = nullptr;
};

// The matches of a class, which are the same for all its grids but for which are identical.
struct ClassMatches {
  const StoredClass* own = nullptr;
  std::vector<Neighbour> neighbours;  // The strongest first.
  FamilyMatch family;
  Scales scales;
  bool search_cut_short = false;

  // The `keep` strongest puzzles of other classes. With `before`, only those of the classes that
  // are older than that are ranked.
  Ranking rank_near(std::size_t keep, AgeKey before = AgeKey::latest()) const;
  // Puts the puzzles of its own class before those.
  Ranking rank_all(const GridBytes& grid, const Ranking& near, std::size_t keep) const;
  // Every collection with a match ("" for none), in time that does not grow with a crowd.
  std::map<std::string_view, CollectionMatch> by_collection(std::size_t keep) const;
};

// How many pairs of puzzles a request compares, of those that count for a match of this side: all,
// but for a small grid only those of its own side. Its chances are so high that a large archive of
// other sizes would else make every copy weak.
using CountPairs = std::function<double(int side)>;

inline bool counts_its_side(int side) {
  return side < kLeastSideForSameSolution;
}

// Of the `searched` stored puzzles, at most so many count.
double stored_rivals(StoreReader& reader, std::uint64_t searched, int side);

// Works a batch of classes at a time. One thread at a time.
class Matcher {
 public:
  // The work of a request is shared among the `askers` that will be ranked. Of each class's edits
  // the `confirmed` strongest are confirmed on the grids; the rest count on their 64-bit keys. A
  // match is judged by the `pairs` of the whole request.
  Matcher(ClassSource& source, const Scope& scope, std::size_t confirmed, std::uint64_t askers,
          CountPairs pairs, Links links = {});

  // The results are valid while the probes are, and until the next call. Give the classes of one
  // solution consecutively, so that their family is read once.
  std::vector<ClassMatches> find(std::span<const Probe> probes);

 private:
  // For each probe, the sorted keys of the classes that have an edit key of its.
  std::vector<std::vector<Key>> edit_candidates(std::span<const Probe> probes);
  Scales scales_of(const Probe& probe, const StoredClass* own);
  void load_families(std::span<const Probe> probes);
  SimilarSearch::Result find_similar(const Probe& probe, const std::vector<Key>& edits);
  // If one of the pair has a reused solution and the other has none or several, it may be a puzzle
  // on that same solution with a slip. This is then their chance, and else 0.
  double chance_with_a_slip(const Probe& probe, const SimilarSearch::Hit& hit,
                            const ClassMatches& found);
  void add_similar(const Probe& probe, const SimilarSearch::Result& similar, ClassMatches& found);
  void add_edits(const Probe& probe, std::span<const Key> candidates, ClassMatches& found) const;

  ClassSource& source_;
  const Scope& scope_;
  std::size_t confirmed_;
  std::uint64_t askers_;
  CountPairs count_pairs_;
  std::array<double, kMaxSide + 1> pairs_{};  // By side; 0 until they are counted.
  ClassLoader classes_;
  SimilarSearch similar_;
  std::map<Key, Family> families_;
  std::map<Key, bool> reused_;  // By solution, for chance_with_a_slip().
};

}  // namespace kopi
