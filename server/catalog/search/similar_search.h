#pragma once

#include <cstddef>
#include <cstdint>
#include <functional>
#include <map>
#include <span>
#include <string>
#include <unordered_map>
#include <vector>

#include "catalog/search/part_lookup.h"
#include "catalog/search/probe.h"
#include "catalog/search/stored_class.h"

namespace kopi {

// For a caller that only wants to know which classes hang together. A similar pair is then given to
// `add` and is no hit, and a pair that `is_needless` is not aligned. The source must not shorten
// keys.
struct Links {
  std::function<bool(Key, Key)> is_needless;
  std::function<void(Key, Key)> add;
};

// Finds the classes that are `similar` to one, through the index of parts. One thread at a time.
class SimilarSearch {
 public:
  struct Hit {
    Key key = 0;
    GridBytes form;
    int shared = 0;
    double chance = 1;  // For one pair of unrelated puzzles.
  };

  struct Result {
    std::vector<Hit> hits;   // Each is confirmed on the grids.
    bool cut_short = false;  // So many classes resemble this one that not all were examined.
  };

  // The work of a request is shared among `askers`, which keeps a check linear in its file. Each
  // collection has its own share, so that a crowd in one hides nothing in another.
  SimilarSearch(ClassSource& source, const Scope& scope, std::uint64_t askers, Links links = {});

  // Optional, and then `find` is only for these probes.
  void prepare(std::span<const Probe> probes) { lookup_.prepare(probes); }
  // Classes that are known to match more strongly are left out. The probe is a classic grid.
  Result find(const Probe& probe, const std::function<bool(Key)>& is_stronger);

 private:
  struct KnownClass {
    Key key = 0;
    GridBytes form;
    std::vector<std::size_t> collections;
  };

  // Reads those that are not known yet, so that the askers of a request read a crowd once.
  void learn(std::span<const Key> shortened);

  ClassSource& source_;
  ClassLoader classes_;
  PartLookup lookup_;
  std::size_t most_examined_;
  std::size_t most_hits_;
  Links links_;
  std::unordered_map<Key, std::vector<KnownClass>> known_;  // By shortened key.
  std::map<std::string, std::size_t> collection_numbers_;
};

}  // namespace kopi
