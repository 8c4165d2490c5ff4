#include "catalog/pipeline/carried.h"

#include <algorithm>

#include "store/store_error.h"

namespace kopi {
namespace {

constexpr Timestamp kYear10000 = 253'402'300'800'000;

void require_sound(bool holds) {
  if (!holds) throw StoreError::damaged("a value that kopi does not write");
}

void require_cell(const CellPosition& cell, int side) {
  require_sound(std::min(cell.row, cell.column) >= 0 && std::max(cell.row, cell.column) < side);
}

void take_reading(const std::string& reading, int side, Origin& origin) {
  const Origin carried = decode_origin(reading);
  for (const CellPosition& cell : carried.doubtful.value_or(std::vector<CellPosition>()))
    require_cell(cell, side);
  for (const auto& [cell, from, to] : carried.corrected) {
    require_cell(cell, side);
    require_sound(std::min(from, to) >= 0 && std::max(from, to) <= side);
  }
  origin.doubtful = carried.doubtful;
  origin.corrected = carried.corrected;
}

// Those are facts of one database, which a file must not be able to claim.
void forget_maker(Change& change) {
  change.import.reset();
  change.by.reset();
}

void take_history(const std::string& history, Puzzle& puzzle) {
  puzzle.history = decode_history(history);
  FieldTexts last = texts_of(puzzle.about);
  for (Change& change : puzzle.history) {
    const auto* name = std::ranges::find(kFieldNames, change.field);
    require_sound(name != kFieldNames.end() && change.at >= 0 && change.at < kYear10000);
    forget_maker(change);
    for (const std::optional<std::string>& value : {change.from, change.to}) {
      last.at(name - kFieldNames.begin()) = value;
      description_of(last);  // It throws for a date or details that cannot be read.
    }
  }
  for (Change& change : changes_between(description_of(last), puzzle.about, now()))
    puzzle.history.push_back(std::move(change));
  require_sound(leads_to(puzzle.history, puzzle.about));
}

}  // namespace

Carried carried_of(const Puzzle& puzzle) {
  History history = puzzle.history;
  std::ranges::for_each(history, forget_maker);
  return {encode_origin({{}, puzzle.origin.doubtful, puzzle.origin.corrected}),
          encode_history(history)};
}

void take_carried(const Carried& carried, Puzzle& puzzle) try {
  if (carried.reading) take_reading(*carried.reading, puzzle.grid.side(), puzzle.origin);
  if (carried.history) take_history(*carried.history, puzzle);
} catch (const StoreError&) {
  throw InputError("its `reading` or `history` is not as an export wrote it",
                   {.line = puzzle.line, .part = puzzle.origin.part});
}

}  // namespace kopi
