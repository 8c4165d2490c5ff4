#pragma once

#include <cstdint>
#include <string>
#include <string_view>

namespace kopi {

// True for a real calendar date written YYYY-MM-DD.
bool is_iso_date(std::string_view text);

enum class DateOrder : std::uint8_t { kUnknown, kMonthFirst };

struct DateReading {
  std::string iso;         // Empty unless the text names exactly one day.
  bool ambiguous = false;  // It names two.
};

// Reads a date as people type it: 2024/3/1, 25.12.2024, 1 March 2024. A time after it is dropped.
DateReading read_date(std::string_view text, DateOrder order = DateOrder::kUnknown);

}  // namespace kopi
