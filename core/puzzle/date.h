#pragma once

#include <compare>
#include <cstdint>
#include <optional>
#include <string>
#include <string_view>

namespace kopi {

// When a puzzle was published, as exactly as anyone stated it: a day, a month or a year. Dates sort
// by their beginnings, and a year before its January.
struct Date {
  std::uint16_t year = 0;
  std::uint8_t month = 0;  // 0 for a whole year.
  std::uint8_t day = 0;    // 0 for a whole month or year.

  // Takes only what text() gives.
  static std::optional<Date> from_text(std::string_view text);
  // As in 2019-03-05, 2019-03 or 2019.
  std::string text() const;

  // Its first moment and the first after it, in milliseconds since 1970.
  std::int64_t start() const;
  std::int64_t end() const;
  // 2019 is before 2020-03, but neither before nor after 2019-06-15.
  bool is_before(const Date& other) const { return end() <= other.start(); }

  friend auto operator<=>(const Date&, const Date&) = default;
};

std::optional<std::string> text_of(const std::optional<Date>& date);

// The `published` of a request, which may also be spelt as in "March 2019". Throws InputError.
std::optional<Date> parse_published(const std::optional<std::string>& text);

}  // namespace kopi
