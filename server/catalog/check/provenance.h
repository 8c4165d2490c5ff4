#pragma once

#include <algorithm>
#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include "catalog/file_puzzle.h"

// Who made some puzzles and when, as far as anyone has stated or recorded it.
namespace kopi {

// The day, month or year of publication, as 2019-03-04, 2019-03 or 2019. `published` holds only
// whole dates, so the others are found among the details.
std::optional<std::string> stated_date(const Description& about);

// Whether one stated date ends before the other begins.
inline bool is_before(const std::string& a, const std::string& b) {
  const std::size_t common = std::min(a.size(), b.size());
  return a.compare(0, common, b, 0, common) < 0;
}

template <typename Date>
struct DateRange {
  std::uint64_t count = 0;
  Date earliest{};
  Date latest{};

  void add(const Date& date) {
    if (count++ == 0) earliest = latest = date;
    if (date < earliest) earliest = date;
    if (latest < date) latest = date;
  }
};

struct Provenance {
  static constexpr std::size_t kMostAuthors = 3;

  DateRange<std::string> stated;
  DateRange<std::string> first_received;  // By another database, as an imported file stated.
  DateRange<Timestamp> received;          // By this one.
  std::uint64_t changed = 0;              // Whose author or date is not as it was received.
  std::vector<std::string> authors;
  bool more_authors = false;

  void add(const Description& about, const std::optional<Receipt>& receipt);
};

}  // namespace kopi
