#include "core/formats/metadata/date_columns.h"

#include <fmt/format.h>

#include <utility>

#include "core/formats/metadata/metadata_builder.h"
#include "core/formats/parse/parse_output.h"
#include "core/text/text.h"

namespace kopi {

void DateColumns::read(Date date, DateOrder order, ParseOutput& output) {
  const DateReading reading = read_date(date.text, order);
  if (reading.proves != DateOrder::kUnknown) {
    const DateOrder first = order == DateOrder::kUnknown ? reading.proves : order;
    Column& column = columns_.try_emplace(date.name, Column{first}).first->second;
    if (column.order != reading.proves) {
      column.mixed = true;
      output.notice(
          fmt::format("a date in {} has its day and month the other way round from {}",
                      excerpt(date.name),
                      order == DateOrder::kUnknown ? "an earlier one" : "the stated order"),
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
  for (const Date& date : std::exchange(waiting_, {})) {
    const auto column = columns_.find(date.name);
    const bool known = column != columns_.end() && !column->second.mixed;
    place(date, read_date(date.text, known ? column->second.order : DateOrder::kUnknown), output);
  }
}

void DateColumns::finish(ParseOutput& output) {
  settle(output);
  columns_.clear();
}

void DateColumns::place(const Date& date, const DateReading& reading, ParseOutput& output) {
  Details& details = date.about->details;
  if (!reading.iso.empty()) {
    date.about->published = reading.iso;

    return;
  }
  add_detail(details, date.name, date.text);
  std::rotate(details.begin() + date.detail, details.end() - 1, details.end());
  date.about->unread_date = true;
  output.notice(
      fmt::format(
          "a date in {} {}, so it is kept as typed among the details; {}write it as YYYY-MM-DD",
          excerpt(date.name), reading.ambiguous ? "could be read two ways" : "names no single day",
          reading.ambiguous ? "give " + output.options().name_of("date_order") + ", or " : ""),
      date.line);
}

}  // namespace kopi
