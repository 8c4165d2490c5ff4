#include "core/text/text.h"

#include <fmt/format.h>
#include <unicode/uchar.h>
#include <unicode/unistr.h>
#include <unicode/utf8.h>

#include <array>
#include <charconv>
#include <limits>
#include <nlohmann/json.hpp>

namespace kopi {
namespace {

bool is_continuation(char c) {
  return (c & 0xC0) == 0x80;
}

// Removes the first character of `text`; negative if that is not well-formed UTF-8.
UChar32 take_character(std::string_view& text) {
  std::size_t length = 0;
  UChar32 code = 0;
  U8_NEXT(text.data(), length, text.size(), code);
  text.remove_prefix(length);
  return code;
}

}  // namespace

void check_text(std::string_view text, std::size_t max_characters, const Place& place) {
  if (!is_utf8(text)) throw InputError("the text is not valid UTF-8", place);
  if (contains(text, '\0')) throw InputError("the text holds a NUL character", place);
  if (text.size() <= max_characters) return;
  const std::size_t length = text.size() - std::ranges::count_if(text, is_continuation);
  if (length > max_characters) {
    throw LimitError(
        fmt::format("{} characters, over the limit of {} for a text field", length, max_characters),
        place);
  }
}

std::size_t utf8_length(std::string_view text) {
  for (std::string_view rest = text; !rest.empty();) {
    const std::size_t length = text.size() - rest.size();
    if (take_character(rest) < 0) return length;
  }
  return text.size();
}

std::string_view first_character(std::string_view text) {
  std::string_view rest = text;
  take_character(rest);
  return text.substr(0, text.size() - rest.size());
}

std::string to_utf8(std::string_view text) {
  std::string result;
  return icu::UnicodeString::fromUTF8(text).toUTF8String(result);
}

std::string with_plain_spaces(std::string_view text) {
  if (std::ranges::all_of(text, is_ascii)) return std::string(text);
  std::string result;
  while (!text.empty()) {
    const char* const start = text.data();
    const UChar32 code = take_character(text);
    const bool hidden = code == 0xFEFF || code == 0x200B || code == 0x200E || code == 0x200F ||
                        code == 0x2060 || code == 0xAD;
    if (u_charType(code) == U_SPACE_SEPARATOR) {
      result += ' ';
    } else if (!hidden) {
      result.append(start, text.data());
    }
  }
  return result;
}

std::string excerpt(std::string_view text) {
  constexpr std::size_t kShown = 40;
  std::size_t length = std::min(text.size(), kShown);
  while (length < std::min(text.size(), kShown + 3) && is_continuation(text[length])) ++length;
  return json_string(std::string(text.substr(0, length)) + (length < text.size() ? "..." : ""));
}

std::string printable_name(std::string_view name) {
  std::string result = to_utf8(name.substr(0, 1000));
  std::ranges::replace_if(
      result, [](char c) { return is_ascii(c) && (c < ' ' || c == 0x7F); }, ' ');
  return result;
}

std::string json_string(std::string_view text) {
  return nlohmann::json(text).dump(-1, ' ', false, nlohmann::json::error_handler_t::replace);
}

std::string_view trimmed(std::string_view text, std::string_view padding) {
  const std::size_t first = text.find_first_not_of(padding);
  if (first == text.npos) return text.substr(text.size());
  return text.substr(first, text.find_last_not_of(padding) + 1 - first);
}

std::string lowercase(std::string_view text) {
  std::string result(text);
  for (char& c : result) c = is_letter(c) ? static_cast<char>(c | 0x20) : c;
  return result;
}

bool all_digits(std::string_view text) {
  return !text.empty() && std::ranges::all_of(text, is_digit);
}

std::optional<std::uint64_t> parse_number(std::string_view text) {
  if (!all_digits(text)) return std::nullopt;
  std::uint64_t number = std::numeric_limits<std::uint64_t>::max();
  std::from_chars(text.data(), text.data() + text.size(), number);
  return number;
}

std::vector<std::string_view> split_words(std::string_view text, std::string_view separators) {
  std::array<bool, 256> separates{};
  for (const unsigned char c : separators) separates[c] = true;
  const auto is_separator = [&separates](unsigned char c) { return separates[c]; };
  std::vector<std::string_view> words;
  words.reserve(16);
  for (auto start = text.begin();
       (start = std::find_if_not(start, text.end(), is_separator)) != text.end();) {
    const auto end = std::find_if(start, text.end(), is_separator);
    words.emplace_back(start, end);
    start = end;
  }
  return words;
}

std::uint64_t count_line_ends(std::string_view text) {
  std::uint64_t count = std::ranges::count(text, '\n');
  for (std::size_t at = text.find('\r'); at != text.npos; at = text.find('\r', at + 1)) {
    if (at + 1 == text.size() || text[at + 1] != '\n') ++count;
  }
  return count;
}

}  // namespace kopi
