#include "core/formats/table/csv_record.h"

#include <fmt/core.h>

#include "core/text/text.h"

namespace kopi {
namespace {

constexpr std::size_t kMaxCsvFields = 16384;

// The position of the quote that closes a field, given its text after the opening one.
std::size_t closing_quote(std::string_view text) {
  std::size_t at = text.find('"');
  while (at != text.npos && at + 1 < text.size() && text[at + 1] == '"')
    at = text.find('"', at + 2);
  return at;
}

void append_unquoted(std::string_view text, std::string& field) {
  for (std::size_t at = 0; at < text.size(); at += text[at] == '"' ? 2 : 1) field += text[at];
}

// True if the quote left open by the last line closes where a field can end.
bool closes_later(TextInput& input, char separator) {
  for (std::size_t wanted = 256; wanted <= TextInput::kMaxLine; wanted *= 2) {
    const std::string_view text = input.ahead(wanted).substr(0, wanted);
    const bool whole = text.size() < wanted;
    const std::size_t quote = closing_quote(text);
    if (quote != text.npos && quote + 1 < text.size()) {
      return text[quote + 1] == separator || contains("\r\n", text[quote + 1]);
    }
    if (whole) return quote != text.npos;
  }
  return false;
}

// Reads a field from after its opening quote, taking further lines as needed, and returns the rest
// of the line on which it closes.
std::string_view read_quoted(TextInput& input, char separator, Line& line, std::string_view rest,
                             std::string& field, TableRow& record) {
  for (bool checked = false;; checked = true) {
    const std::size_t quote = closing_quote(rest);
    append_unquoted(rest.substr(0, quote), field);
    if (quote != rest.npos) return rest.substr(quote + 1);
    field += line.ending;
    if ((!checked && !closes_later(input, separator)) || !input.next_line(line)) {
      record.unclosed = true;
      return {};
    }
    record.multiline = true;
    rest = line.text;
  }
}

}  // namespace

std::size_t TableRow::filled_fields() const {
  return fields.size() - std::count_if(fields.begin(), fields.end(), is_empty_field);
}

std::string TableRow::text() const {
  std::string result;
  for (const std::string& field : fields) {
    if (!is_empty_field(field)) result.append(result.empty() ? "" : " ").append(trimmed(field));
  }
  return with_plain_spaces(result);
}

bool read_csv_record(TextInput& input, char separator, TableRow& record) {
  Line line;
  if (!input.next_line(line)) return false;
  record.line = line.number;
  record.span = line.span;
  record.multiline = record.unclosed = false;
  std::size_t count = 0;
  for (std::string_view rest = line.text;;) {
    if (count == kMaxCsvFields || line.span.end - record.span.begin > 2 * TextInput::kMaxLine) {
      throw LimitError(fmt::format("the row is over the limit of {} columns or {} MiB",
                                   kMaxCsvFields, TextInput::kMaxLine >> 19),
                       {record.line});
    }
    if (count == record.fields.size()) record.fields.emplace_back();
    std::string& field = record.fields[count++];
    field.clear();
    const std::size_t first = rest.find_first_not_of(' ');
    if (first != rest.npos && rest[first] == '"') {
      rest = read_quoted(input, separator, line, rest.substr(first + 1), field, record);
    }
    const std::size_t end = rest.find(separator);
    field += rest.substr(0, end);
    if (end == rest.npos) break;
    rest.remove_prefix(end + 1);
  }
  record.fields.resize(count);
  record.span.end = input.offset();
  return true;
}

std::vector<TableRow> first_csv_records(std::string_view head, char separator) {
  constexpr std::size_t kEnough = 200;
  std::vector<TableRow> records;
  if (std::count(head.begin(), head.end(), separator) >=
      static_cast<std::ptrdiff_t>(kMaxCsvFields)) {
    head = head.substr(0, head.find_last_of("\r\n", kMaxCsvFields - 1) + 1);
  }
  StringSource source(head);
  TextInput input(source);
  for (TableRow record; records.size() < kEnough && read_csv_record(input, separator, record);) {
    if (record.filled_fields() != 0) records.push_back(record);
  }
  return records;
}

bool is_empty_field(std::string_view field) {
  const std::string_view text = trimmed(field, " \t\r\n\x1A");
  return text.empty() || (!is_ascii(text[0]) && trimmed(with_plain_spaces(text)).empty());
}

}  // namespace kopi
