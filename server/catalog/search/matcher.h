#pragma once

#include <cstdint>
#include <map>
#include <span>
#include <vector>

#include "catalog/requests.h"
#include "catalog/search/candidate.h"
#include "catalog/search/family.h"
#include "catalog/search/stored_class.h"

namespace kopi {

// A class to look for.
struct Probe {
  Grid form;
  Key key = 0;
  // For a near search.
  std::vector<Key> edit_keys;
  SolvedForm solved;
};

// The stored matches of a class, which are the same for all its grids but for which are identical.
struct ClassMatches {
  const StoredClass* own = nullptr;
  Ranking near;

  bool empty() const { return own == nullptr && near.total == 0; }
  Ranking ranking_for(const Grid& grid, std::size_t keep) const;
};

// Finds the stored matches of classes through the indexes, a batch at a time. One thread at a time.
class Matcher {
 public:
  // Keeps the `keep` strongest matches of each of the `askers` classes that it will be given.
  Matcher(StoreReader& reader, const SearchOptions& options, std::size_t keep,
          std::uint64_t askers);

  // The results are valid until the next call. Give the classes of one solution consecutively, so
  // that their family is read once.
  std::vector<ClassMatches> find(std::span<const Probe> probes);

 private:
  std::vector<EditEntry> read_edit_entries(std::span<const Probe> probes);
  void load_families(std::span<const Probe> probes);
  Ranking rank_near(const Probe& probe, const std::vector<EditEntry>& edits) const;

  StoreReader& reader_;
  const SearchOptions& options_;
  std::size_t keep_;
  std::uint64_t askers_;
  ClassLoader classes_;
  std::map<Key, Family> families_;
};

}  // namespace kopi
