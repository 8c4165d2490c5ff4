#pragma once

#include <cstdint>
#include <functional>
#include <vector>

#include "catalog/search/stored_class.h"

namespace kopi {

// Finds the classes that are `similar` to one, through the index of parts. One thread at a time.
class SimilarSearch {
 public:
  struct Hit {
    Key key = 0;
    PackedGrid form{};
    int shared = 0;
    double chance = 1;
  };

  struct Result {
    std::vector<Hit> hits;   // Each is confirmed on the grids.
    bool cut_short = false;  // So many classes resemble this one that not all were examined.
  };

  // The work of a request is shared among `askers`, which keeps a check linear in its file.
  SimilarSearch(ClassSource& source, const Scope& scope, std::uint64_t askers);

  // `parts` are the entries of `form`. Classes that are known to match more strongly are left out.
  Result find(const Grid& form, const std::vector<IndexEntry>& parts,
              const std::function<bool(Key)>& is_stronger);

 private:
  // Shortened class keys, those with the most parts in common first.
  std::vector<Key> screen(std::vector<IndexEntry> parts, Result& result);

  ClassSource& source_;
  ClassLoader classes_;
  std::size_t most_entries_;
  std::size_t most_examined_;
  std::size_t most_hits_;
};

}  // namespace kopi
