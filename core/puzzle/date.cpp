#include "core/puzzle/date.h"

#include <fmt/format.h>

#include <algorithm>
#include <charconv>
#include <chrono>

#include "core/support/error.h"
#include "core/text/dates.h"

namespace kopi {
namespace {

std::chrono::year_month_day first_day(const Date& date) {
  return std::chrono::year(date.year) / std::max<int>(date.month, 1) / std::max<int>(date.day, 1);
}

std::int64_t milliseconds_at(std::chrono::sys_days day) {
  return std::chrono::milliseconds(day.time_since_epoch()).count();
}

}  // namespace

std::optional<Date> Date::from_text(std::string_view text) {
  const auto read = [text](std::size_t from, std::size_t to, auto& number) {
    if (to > text.size()) return true;
    return (from == 0 || text[from - 1] == '-') &&
           std::from_chars(text.data() + from, text.data() + to, number).ptr == text.data() + to &&
           number != 0;
  };
  Date date;
  const bool is_date = (text.size() == 4 || text.size() == 7 || text.size() == 10) &&
                       read(0, 4, date.year) && read(5, 7, date.month) && read(8, 10, date.day);
  return is_date && first_day(date).ok() ? std::optional(date) : std::nullopt;
}

std::string Date::text() const {
  return fmt::format("{:04}-{:02}-{:02}", year, month, day)
      .substr(0, month == 0 ? 4
                 : day == 0 ? 7
                            : 10);
}

std::int64_t Date::start() const {
  return milliseconds_at(first_day(*this));
}

std::int64_t Date::end() const {
  using namespace std::chrono;
  if (day != 0) return milliseconds_at(sys_days(first_day(*this)) + days(1));
  return milliseconds_at(first_day(*this) + months(month == 0 ? 12 : 1));
}

std::optional<std::string> text_of(const std::optional<Date>& date) {
  return date ? std::optional(date->text()) : std::nullopt;
}

std::optional<Date> parse_published(const std::optional<std::string>& text) {
  if (!text) return std::nullopt;
  if (const auto date = Date::from_text(read_year_or_month(*text).value_or(*text))) return date;
  throw InputError("not a date of the form YYYY-MM-DD, YYYY-MM or YYYY", {.field = "published"});
}

}  // namespace kopi
