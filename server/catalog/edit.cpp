#include "catalog/edit.h"

#include <fmt/format.h>

#include <algorithm>
#include <utility>

namespace kopi {

bool describe_anew(Puzzle& puzzle, Description about, const Actor& by,
                   std::optional<BatchId> import) {
  History changes = changes_between(puzzle.about, about, now());
  for (Change& change : changes) {
    change.import = import;
    change.by = by;
  }
  puzzle.history.insert(puzzle.history.end(), changes.begin(), changes.end());
  puzzle.about = std::move(about);
  return !changes.empty();
}

Description patched(Description about, const Patch& patch) {
  about.title = patch.title.value_or(about.title);
  about.author = patch.author.value_or(about.author);
  about.source = patch.source.value_or(about.source);
  about.published = patch.published.value_or(about.published);
  // A client may have read the details into a map, and sent them back in another order.
  if (patch.details && !std::ranges::is_permutation(*patch.details, about.details))
    about.details = *patch.details;
  return about;
}

std::string version_of(const Puzzle& puzzle) {
  const std::string state =
      fmt::format("{} {} {} {}", puzzle.id, puzzle.received_at,
                  encode_history(puzzle.history).value_or(""), puzzle.collection.value_or(""));
  return to_hex(sha256(state)).substr(0, 16);
}

std::string version_of(const Collection& one) {
  const std::string state = fmt::format("{} {} {} {} {}", one.last_change, one.puzzles,
                                        one.indexes.bits, one.received_at, one.name);
  return to_hex(sha256(state)).substr(0, 16);
}

void require_version(const Expected& expected, const std::string& version) {
  if (expected && std::ranges::count(*expected, version) == 0)
    throw StaleVersion("it has changed since that version was read; read it again");
}

}  // namespace kopi
