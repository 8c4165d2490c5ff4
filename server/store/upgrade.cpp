#include "store/upgrade.h"

#include <fmt/format.h>

#include "core/formats/metadata/date_columns.h"

namespace kopi {
namespace {

constexpr std::size_t kWordsSchema = 6;

Description dated(Description about) {
  take_date_from_details(about);
  return about;
}

}  // namespace

void leave_untouched(std::string_view reason) {
  throw StoreError::refused(fmt::format("{}; it was left untouched", reason));
}

std::size_t checked_version(std::int64_t version, std::size_t known) {
  if (version < 1) leave_untouched("this is not a kopi database");
  if (static_cast<std::size_t>(version) <= known) return version;
  leave_untouched(
      fmt::format("the database is from a newer version of kopi (schema {}, and this one knows {})",
                  version, known));
}

// Years and months were among the details, and so were their changes. So each earlier state of the
// record gets its date too, and the history is told again from those.
bool upgrade_record(Puzzle& puzzle, std::size_t schema) {
  const Puzzle old = puzzle;
  puzzle.about = dated(old.about);
  puzzle.history.clear();
  Description after = old.about;
  for (auto end = old.history.end(); end != old.history.begin();) {
    const Timestamp at = (end - 1)->at;
    auto begin = end;
    while (begin != old.history.begin() && (begin - 1)->at == at) --begin;
    const Description before = as_received(after, {begin, end});
    const bool hid_a_date = dated(before) != before || dated(after) != after;
    const History step =
        hid_a_date ? changes_between(dated(before), dated(after), at) : History(begin, end);
    puzzle.history.insert(puzzle.history.begin(), step.begin(), step.end());
    after = before;
    end = begin;
  }
  return puzzle != old || schema < kWordsSchema;
}

}  // namespace kopi
