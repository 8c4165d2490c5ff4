#pragma once

#include <functional>
#include <memory>
#include <string_view>

#include "catalog/check/file_probes.h"
#include "catalog/search/matcher.h"

namespace kopi {

// Searches the database for each class of a file, on every core that one connection can keep busy.
struct StoredMatches {
  // It may take the probe's entries, and search `source` for the same class again.
  using Visit = std::function<void(ClassNumber, Probe&, const ClassMatches&, ClassSource& source)>;

  StoreReader& reader;
  std::function<std::unique_ptr<Matcher>(ClassSource&)>
      make_matcher;  // It is called on any thread.
  Visit visit;       // In order, on the caller's thread.

  void run(const FileProbes& classes, std::string_view phase, const Progress& progress) const;
};

}  // namespace kopi
