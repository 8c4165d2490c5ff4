#pragma once

#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

#include "core/text/text_input.h"

namespace kopi {

inline constexpr std::string_view kCsvSeparators = ",;\t|";

// One row of a separated file. A quoted field may hold separators, quotes and line ends.
struct TableRow {
  std::vector<std::string> fields;
  std::uint64_t line = 0;
  Span span;
  bool multiline = false;
  // A quote that never closes. The record is then its first line alone.
  bool unclosed = false;

  std::size_t filled_fields() const;
  // The fields that are not empty, with a space between them.
  std::string text() const;
};

// False at the end. Reuses the storage of `record`; throws LimitError for an endless one.
bool read_csv_record(TextInput& input, char separator, TableRow& record);

// The first records of a file's head.
std::vector<TableRow> first_csv_records(std::string_view head, char separator);

// True for a field with nothing in it but spaces.
bool is_empty_field(std::string_view field);

}  // namespace kopi
