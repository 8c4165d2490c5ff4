#include "core/text/dates.h"

// Names of months and days are English, whatever the locale.
#define ONLY_C_LOCALE 1
#include <date/date.h>
#include <fmt/format.h>

#include <chrono>
#include <sstream>

#include "core/text/text.h"

namespace kopi {
namespace {

// The day, if `text` is all of `pattern`.
std::string day_matching(const std::string& text, const char* pattern, int first_year = 1000) {
  thread_local std::istringstream stream;
  stream.clear();
  stream.str(text + '\n');
  date::year_month_day day{};
  date::from_stream(stream, pattern, day);
  if (stream.fail() || stream.get() != '\n' || !day.ok() || day.year() < date::year(first_year))
    return {};
  return fmt::format("{:04}-{:02}-{:02}", static_cast<int>(day.year()),
                     static_cast<unsigned>(day.month()), static_cast<unsigned>(day.day()));
}

bool is_weekday(std::string_view word) {
  return word.size() >= 3 && contains(" monday tuesday wednesday thursday friday saturday sunday",
                                      " " + std::string(word));
}

// "Mon, 25th of March 2024 10:30" as "25/march/2024". Marks that no date has are kept.
std::string date_fields(std::string_view typed) {
  std::string text = lowercase(trimmed(typed, " \t()[]'\""));
  for (const std::string_view unit : {"年", "月", "日", "년", "월", "일"}) {
    if (const std::size_t at = text.find(unit); at != text.npos) text.replace(at, unit.size(), " ");
  }
  if (const std::size_t colon = text.find(':'); colon != text.npos) {
    text = trimmed(text.erase(text.find_last_not_of("0123456789", colon - 1) + 1), " t");
    if (text.ends_with(" a")) text.pop_back();
  }
  std::string fields;
  for (std::size_t start = 0, end = 0; start < text.size(); start = end) {
    const auto same_kind = is_digit(text[start]) ? is_digit : is_letter;
    while (end < text.size() && same_kind(text[end])) ++end;
    end = std::max(end, start + 1);
    const std::string_view word = std::string_view(text).substr(start, end - start);
    if (contains(" ,./-_", word[0]) || is_weekday(word) ||
        is_one_of(word, {"st", "nd", "rd", "th", "of", "the"}))
      continue;
    fields.append(fields.empty() ? "" : "/").append(word == "sept" ? "sep" : word);
  }
  return fields;
}

}  // namespace

DateOrder parse_date_order(std::string_view name) {
  if (lowercase(name) == "dmy") return DateOrder::kDayFirst;
  if (lowercase(name) == "mdy") return DateOrder::kMonthFirst;
  throw InputError(fmt::format("unknown date order {}; use dmy or mdy", excerpt(name)));
}

DateReading read_date(std::string_view text, DateOrder order) {
  const std::string fields = date_fields(text);
  if (fields.size() == 8 && all_digits(fields) && is_one_of(fields.substr(0, 2), {"19", "20"}))
    return {day_matching(fields, "%Y%m%d")};
  if (std::ranges::count(fields, '/') != 2) return {};
  // A year has four digits or two: "March 1-2" has none.
  const bool short_year = fields.size() - fields.rfind('/') == 3;
  for (const char* pattern :
       {"%Y/%m/%d", "%Y/%b/%d", short_year ? "%d/%b/%y" : "%d/%b/%Y", "%b/%d/%Y"}) {
    if (std::string day = day_matching(fields, pattern); !day.empty()) return {std::move(day)};
  }
  // "Mar 15, 24" is a day, but "March 15-24" is ten.
  if (short_year && is_letter(fields[0]) && (contains(text, ',') || !contains(text, ' ')))
    return {day_matching(fields, "%b/%d/%y")};
  const std::string day_first = day_matching(fields, short_year ? "%d/%m/%y" : "%d/%m/%Y");
  const std::string month_first = day_matching(fields, short_year ? "%m/%d/%y" : "%m/%d/%Y");
  if (day_first == month_first && (!short_year || day_first.empty())) return {day_first};
  if (day_first.empty()) return {.iso = month_first, .proves = DateOrder::kMonthFirst};
  // 25/03/24 may also start with its year.
  if (month_first.empty() && (!short_year || order == DateOrder::kDayFirst))
    return {.iso = day_first, .proves = DateOrder::kDayFirst};
  if (order == DateOrder::kUnknown || month_first.empty()) return {.ambiguous = true};
  return {order == DateOrder::kDayFirst ? day_first : month_first};
}

std::optional<std::string> read_year_or_month(std::string_view text) {
  const std::string fields = date_fields(text);
  if (const std::string day = day_matching(fields + "/1/1", "%Y/%m/%d"); !day.empty())
    return day.substr(0, 4);
  for (const char* pattern : {"%Y/%m/%d", "%Y/%b/%d", "%m/%Y/%d", "%b/%Y/%d"}) {
    const std::string day = day_matching(fields + "/1", pattern);
    if (!day.empty()) return day.substr(0, 7);
  }
  return std::nullopt;
}

std::optional<std::string> read_time(std::string_view text) {
  std::string plain = lowercase(text) + '\n';
  if (plain.size() > 10 && plain[10] == ' ') plain[10] = 't';
  for (const char* pattern : {"%Ft%Tz", "%Ft%T%Ez"}) {
    std::istringstream stream(plain);
    date::sys_time<std::chrono::microseconds> time;
    date::from_stream(stream, pattern, time);
    if (stream.fail() || stream.get() != '\n') continue;
    std::string utc = date::format("%FT%TZ", date::floor<std::chrono::milliseconds>(time));
    if (day_matching(utc.substr(0, 10), "%F", 1) == utc.substr(0, 10)) return utc;
  }
  return std::nullopt;
}

}  // namespace kopi
