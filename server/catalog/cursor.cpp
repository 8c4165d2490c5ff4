#include "catalog/cursor.h"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <charconv>

#include "catalog/validation.h"
#include "core/text/text.h"

namespace kopi {
namespace {

[[noreturn]] void refuse_cursor() {
  throw InputError("not a next_cursor of this list", {.field = "cursor"});
}

template <typename Number>
Number cursor_number(std::string_view text, int base) {
  Number number = 0;
  const char* end = text.data() + text.size();
  const auto result = std::from_chars(text.data(), end, number, base);
  if (result.ec != std::errc() || result.ptr != end) refuse_cursor();
  return number;
}

}  // namespace

std::string encode_cursor(const std::vector<std::int64_t>& numbers) {
  return fmt::format("{}", fmt::join(numbers, "_"));
}

std::vector<std::int64_t> decode_cursor(std::string_view cursor, std::size_t count) {
  std::vector<std::int64_t> numbers;
  for (const std::string_view word : split_words(cursor, "_")) {
    numbers.push_back(cursor_number<std::int64_t>(word, 10));
  }
  if (numbers.size() != count) refuse_cursor();
  return numbers;
}

std::int64_t cursor_of(const Page& page) {
  check_page(page);
  return page.cursor ? decode_cursor(*page.cursor, 1).front() : 0;
}

std::string encode_name_cursor(std::string_view name) {
  std::string cursor = "n";
  for (const unsigned char byte : name) cursor += fmt::format("{:02x}", byte);
  return cursor;
}

std::string decode_name_cursor(std::string_view cursor) {
  if (!cursor.starts_with('n') || cursor.size() % 2 == 0) refuse_cursor();
  std::string name;
  for (std::size_t i = 1; i < cursor.size(); i += 2) {
    name += static_cast<char>(cursor_number<std::uint8_t>(cursor.substr(i, 2), 16));
  }
  return name;
}

}  // namespace kopi
