#pragma once

#include <algorithm>
#include <cstdint>
#include <span>
#include <string>
#include <vector>

#include "store/records.h"

// Who made some puzzles and when, as far as anyone has stated or recorded it.
namespace kopi {

template <typename Time>
struct DateRange {
  std::uint64_t count = 0;
  Time earliest{};
  Time latest{};

  void add(const Time& date) {
    if (count++ == 0) earliest = latest = date;
    if (date < earliest) earliest = date;
    if (latest < date) latest = date;
  }
};

struct Provenance {
  static constexpr std::size_t kMostAuthors = 3;

  DateRange<Date> stated;
  DateRange<std::string> first_received;  // By another database, as an imported file stated.
  DateRange<Timestamp> received;          // By this one.
  std::uint64_t changed = 0;              // Whose author or date is not as it was received.
  std::vector<std::string> authors;
  bool more_authors = false;

  // It also counts as changed if any of `compared` was: that may be why it is older than they.
  void add(const Puzzle& puzzle, std::span<const Puzzle* const> compared);
};

// What the seals of a collection prove of the puzzles that have a strong match in it.
struct ProvedDates {
  DateRange<Timestamp> sealed;  // Of each puzzle's match that was sealed first.
  std::uint64_t first = 0;      // Those of them that were sealed before the puzzle's stated date.
  std::uint64_t broken = 0;     // Puzzles with a match that is not as it was sealed.

  void add(const Puzzle& puzzle, const Puzzle& oldest, std::span<const Puzzle* const> partners);
};

}  // namespace kopi
