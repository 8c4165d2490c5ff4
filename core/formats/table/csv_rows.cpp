#include "core/formats/table/rows.h"

#include <fmt/format.h>

#include "core/formats/lines/number_arrays.h"
#include "core/formats/parse/solo_id.h"
#include "core/text/text.h"

namespace kopi {
namespace {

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
    ++record.more_lines;
    rest = line.text;
  }
}

// The commas of a game ID part no fields.
std::size_t end_of_field(std::string_view text, char separator) {
  constexpr std::size_t kLongestId = 8192;
  const std::size_t end = text.find(separator);
  if (end == text.npos || !contains(text.substr(0, end), ':')) return end;
  const std::string_view id = find_solo_id(text.substr(0, kLongestId));
  if (id.empty() || id.data() > &text[end]) return end;
  return text.find(separator, id.end() - text.begin());
}

bool read_csv_record(TextInput& input, char separator, TableRow& record) {
  Line line;
  if (!input.next_line(line)) return false;
  record.line = line.number;
  record.span = line.span;
  record.more_lines = 0;
  record.unclosed = false;
  std::size_t count = 0;
  for (std::string_view rest = line.text;;) {
    if (count == RowSource::kMaxColumns ||
        line.span.end - record.span.begin > 2 * TextInput::kMaxLine) {
      throw LimitError(fmt::format("the row is over the limit of {} columns or {} MiB",
                                   RowSource::kMaxColumns, TextInput::kMaxLine >> 19),
                       {record.line});
    }
    if (count == record.fields.size()) record.fields.emplace_back();
    std::string& field = record.fields[count++];
    field.clear();
    const std::size_t first = rest.find_first_not_of(' ');
    if (first != rest.npos && rest[first] == '"') {
      rest = read_quoted(input, separator, line, rest.substr(first + 1), field, record);
    }
    const std::size_t end = end_of_field(rest, separator);
    field += rest.substr(0, end);
    if (end == rest.npos) break;
    rest.remove_prefix(end + 1);
  }
  record.fields.resize(count);
  record.span.end = input.offset();
  return true;
}

class CsvRows final : public RowSource {
 public:
  CsvRows(TextInput& input, char separator) : input_(input), separator_(separator) {}

  bool next(TableRow& row) override { return read_csv_record(input_, separator_, row); }
  char separator() const override { return separator_; }

  std::vector<TableRow> head() override {
    std::string_view text = head_of(input_);
    if (static_cast<std::size_t>(std::ranges::count(text, separator_)) >= kMaxColumns) {
      text = text.substr(0, text.find_last_of("\r\n", kMaxColumns - 1) + 1);
    }
    StringSource source(text);
    TextInput input(source);
    std::vector<TableRow> rows;
    for (TableRow row; rows.size() < kHeadRows && read_csv_record(input, separator_, row);) {
      if (row.filled_fields() != 0) rows.push_back(row);
    }
    return rows;
  }

 private:
  TextInput& input_;
  char separator_;
};

}  // namespace

std::unique_ptr<Parser> make_csv_parser(TextInput& input, ParseOutput& output) {
  if (!output.options().format && looks_like_code(head_of(input))) return nullptr;
  std::vector<std::shared_ptr<RowSource>> candidates;
  for (const char separator : {',', ';', '\t', '|'}) {
    if (separator == ',' || contains(head_of(input), separator))
      candidates.push_back(std::make_shared<CsvRows>(input, separator));
  }
  return make_row_parser(candidates, output);
}

std::size_t TableRow::filled_fields() const {
  return fields.size() - std::ranges::count_if(fields, is_empty_field);
}

std::string TableRow::text() const {
  std::string result;
  for (const std::string& field : fields) {
    if (!is_empty_field(field)) result.append(result.empty() ? "" : " ").append(trimmed(field));
  }
  return with_plain_spaces(result);
}

bool is_empty_field(std::string_view field) {
  const std::string_view text = trimmed(field, " \t\r\n\x1A");
  return text.empty() || (!is_ascii(text[0]) && trimmed(with_plain_spaces(text)).empty());
}

}  // namespace kopi
