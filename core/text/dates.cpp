#include "core/text/dates.h"

#include <fmt/core.h>

#include <array>
#include <chrono>
#include <vector>

#include "core/text/text.h"

namespace kopi {
namespace {

constexpr std::array<std::string_view, 12> kMonthNames{
    "january", "february", "march",     "april",   "may",      "june",
    "july",    "august",   "september", "october", "november", "december"};
constexpr std::array<std::string_view, 7> kDayNames{"monday", "tuesday",  "wednesday", "thursday",
                                                    "friday", "saturday", "sunday"};

// From 1 for a name or its abbreviation, else 0.
template <std::size_t N>
int position_of_name(const std::array<std::string_view, N>& names, std::string_view word) {
  for (std::size_t i = 0; i < N; ++i) {
    if (word.size() >= 3 && names[i].starts_with(word)) return static_cast<int>(i) + 1;
  }
  return 0;
}

// Empty unless there is such a day.
std::string calendar_day(std::string_view year, std::uint64_t month, std::uint64_t day) {
  if (year.size() != 4 || month > 12 || day > 31) return {};
  const auto number = static_cast<int>(parse_number(year).value_or(0));
  const std::chrono::year_month_day date{std::chrono::year(number), std::chrono::month(month),
                                         std::chrono::day(day)};
  return number > 0 && date.ok() ? fmt::format("{}-{:02}-{:02}", year, month, day) : "";
}

struct DateParts {
  std::vector<std::string_view> numbers;
  int named_month = 0;
};

// Stops at a time of day. Gives no numbers if a word has no place in a date.
DateParts date_parts(std::string_view text) {
  DateParts parts;
  for (std::size_t start = 0, end = 0; start < text.size(); start = end) {
    const auto same_kind = is_digit(text[start]) ? is_digit : is_letter;
    while (end < text.size() && same_kind(text[end])) ++end;
    const std::string_view word = text.substr(start, end - start);
    if (word.empty()) {
      ++end;
    } else if (is_digit(word[0])) {
      if (end < text.size() && text[end] == ':') break;
      parts.numbers.push_back(word);
    } else if (const int month = position_of_name(kMonthNames, word)) {
      parts.named_month = month;
    } else if (position_of_name(kDayNames, word) == 0 &&
               !is_one_of(word, {"st", "nd", "rd", "th", "of", "at", "t"})) {
      return {};
    }
  }
  return parts;
}

}  // namespace

bool is_iso_date(std::string_view text) {
  return text.size() == 10 && read_date(text).iso == text;
}

DateReading read_date(std::string_view text, DateOrder order) {
  const std::string lower = lowercase(text);
  const DateParts parts = date_parts(lower);
  const std::vector<std::string_view>& numbers = parts.numbers;
  const auto value = [](std::string_view digits) { return parse_number(digits).value_or(0); };
  if (parts.named_month != 0) {
    if (numbers.size() != 2) return {};
    const int year = numbers[0].size() == 4 ? 0 : 1;
    return {calendar_day(numbers[year], parts.named_month, value(numbers[1 - year]))};
  }
  if (numbers.size() == 1 && numbers[0].size() == 8) {
    const std::string_view digits = numbers[0];
    if (!digits.starts_with("19") && !digits.starts_with("20")) return {};
    return {calendar_day(digits.substr(0, 4), value(digits.substr(4, 2)), value(digits.substr(6)))};
  }
  if (numbers.size() != 3) return {};
  if (numbers[0].size() == 4) {
    return {calendar_day(numbers[0], value(numbers[1]), value(numbers[2]))};
  }
  if (numbers[2].size() == 2) return {.ambiguous = true};
  const std::string month_first = calendar_day(numbers[2], value(numbers[0]), value(numbers[1]));
  const std::string day_first = calendar_day(numbers[2], value(numbers[1]), value(numbers[0]));
  if (month_first.empty()) return {day_first};
  if (day_first.empty() || day_first == month_first || order == DateOrder::kMonthFirst) {
    return {month_first};
  }
  return {.ambiguous = true};
}

}  // namespace kopi
