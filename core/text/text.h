#pragma once

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <initializer_list>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "core/support/error.h"

// Users' text: checks, conversions and the small scans that the readers share.
namespace kopi {

// Throws InputError for invalid UTF-8 or a NUL, and LimitError for text that is too long.
void check_text(std::string_view text, std::size_t max_characters, const Place& place);

std::size_t utf8_length(std::string_view text);  // The bytes before the first that is not UTF-8.
inline bool is_utf8(std::string_view text) {
  return utf8_length(text) == text.size();
}
std::string_view first_character(std::string_view text);  // Of text that is not empty.

// With U+FFFD in place of whatever is not UTF-8.
std::string to_utf8(std::string_view text);

// With no-break and other wide spaces as plain ones, and zero-width marks removed.
std::string with_plain_spaces(std::string_view text);

// The start of `text` in quotes, fit for a message.
std::string excerpt(std::string_view text);

// The name of a file or sheet as valid UTF-8 of a bounded length, with no control character.
std::string printable_name(std::string_view name);

// `text` as a JSON string, with U+FFFD in place of whatever is not UTF-8.
std::string json_string(std::string_view text);

inline bool is_digit(char c) {
  return c >= '0' && c <= '9';
}
inline bool is_letter(char c) {
  return (c | 0x20) >= 'a' && (c | 0x20) <= 'z';
}
inline bool is_space(char c) {
  return c == ' ' || (c >= '\t' && c <= '\r');
}
inline bool is_ascii(char c) {
  return static_cast<unsigned char>(c) < 0x80;
}

inline bool contains(std::string_view text, char c) {
  return text.find(c) != text.npos;
}
inline bool contains(std::string_view text, std::string_view part) {
  return text.find(part) != text.npos;
}
inline bool is_one_of(std::string_view word, std::initializer_list<std::string_view> words) {
  return std::find(words.begin(), words.end(), word) != words.end();
}

std::string_view trimmed(std::string_view text, std::string_view padding = " \t\n\v\f\r");
std::string lowercase(std::string_view text);
bool all_digits(std::string_view text);  // False for empty text.

// Nothing unless `text` is only digits. A number too large to hold reads as the largest.
std::optional<std::uint64_t> parse_number(std::string_view text);

// The pieces between any of `separators`, empty ones left out.
std::vector<std::string_view> split_words(std::string_view text, std::string_view separators);

// Line ends are LF, CRLF and CR.
std::uint64_t count_line_ends(std::string_view text);

}  // namespace kopi
