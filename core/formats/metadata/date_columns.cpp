#include "core/formats/metadata/date_columns.h"

#include <fmt/format.h>

#include <utility>

#include "core/formats/metadata/metadata_builder.h"
#include "core/formats/parse/parse_output.h"
#include "core/text/text.h"

namespace kopi {

bool take_date_from_details(Description& about) {
  for (auto detail = about.details.begin(); !about.published && detail != about.details.end();
       ++detail) {
    if (role_of(detail->first) != Role::kDate && lowercase(detail->first) != "year") continue;
    about.published = Date::from_text(read_year_or_month(detail->second).value_or(""));
    if (!about.published) continue;
    about.details.erase(detail);
    return true;
  }
  return false;
}

void DateColumns::read(Typed date, DateOrder order, ParseOutput& output) {
  const DateReading reading = read_date(date.text, order);
  if (reading.proves != DateOrder::kUnknown) {
    const DateOrder first = order == DateOrder::kUnknown ? reading.proves : order;
    Column& column = columns_.try_emplace(date.name, Column{first}).first->second;
    if (column.order != reading.proves) {
      column.mixed = true;
      output.notice(
          {"mixed_date_order",
           fmt::format("a date in {} has its day and month the other way round from {}",
                       excerpt(date.name),
                       order == DateOrder::kUnknown ? "an earlier one" : "the stated order")},
          date.line);
    }
  }
  if (reading.ambiguous && order == DateOrder::kUnknown) {
    waiting_.push_back(std::move(date));
  } else {
    place(date, reading, output);
  }
}

void DateColumns::settle(ParseOutput& output) {
  for (const Typed& date : std::exchange(waiting_, {})) {
    const auto column = columns_.find(date.name);
    const bool known = column != columns_.end() && !column->second.mixed;
    place(date, read_date(date.text, known ? column->second.order : DateOrder::kUnknown), output);
  }
}

void DateColumns::finish(ParseOutput& output) {
  settle(output);
  columns_.clear();
}

void DateColumns::place(const Typed& date, const DateReading& reading, ParseOutput& output) {
  Details& details = date.about->details;
  if (!reading.iso.empty()) {
    date.about->published = Date::from_text(reading.iso);
    return;
  }
  add_detail(details, date.name, date.text);
  std::rotate(details.begin() + date.detail, details.end() - 1, details.end());
  if (!reading.ambiguous && take_date_from_details(*date.about)) return;
  date.about->unread_date = true;
  const std::string kept =
      fmt::format("a date in {} {}, so it is kept as typed among the details", excerpt(date.name),
                  reading.ambiguous ? "could be read two ways" : "names no day, month or year");
  output.notice(reading.ambiguous
                    ? Diagnostic{"ambiguous_date",
                                 kept,
                                 {"date_order", "dmy", "reads the day first, and mdy the month"}}
                    : Diagnostic{"unread_date", kept + "; write it as YYYY-MM-DD"},
                date.line);
}

}  // namespace kopi
