// Dates as people type them. A text is a date only if it matches one of a list of patterns whole.
#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>

namespace kopi {

enum class DateOrder : std::uint8_t { kUnknown, kDayFirst, kMonthFirst };

// Takes "dmy" or "mdy"; throws InputError otherwise.
DateOrder parse_date_order(std::string_view name);

struct DateReading {
  std::string iso;                         // Empty unless the text names exactly one day.
  bool ambiguous = false;                  // It names several, and no order was given.
  DateOrder proves = DateOrder::kUnknown;  // The only order in which its numbers make a day.
};

// Reads 2024/3/1, 25.12.2024, 1 March 2024, 15-Mar-24 and the like. A time after it is dropped.
DateReading read_date(std::string_view text, DateOrder order = DateOrder::kUnknown);

// Reads a year or a month alone, such as "2019", "3/2019" or "March 2019", as 2019 or 2019-03.
std::optional<std::string> read_year_or_month(std::string_view text);

// Reads a time as RFC 3339 writes it, and gives it in UTC, as in 2026-03-01T09:30:00.250Z.
std::optional<std::string> read_time(std::string_view text);

}  // namespace kopi
