#include "core/text/text.h"

#include <fmt/core.h>

#include <array>
#include <charconv>
#include <limits>

namespace kopi {
namespace {

// Windows-1252 from 0x80 to 0x9F; its other bytes are their own code points.
constexpr std::u16string_view kWindowsMarks =
    u"€\uFFFD‚ƒ„…†‡ˆ‰Š‹Œ\uFFFDŽ\uFFFD\uFFFD‘’“”•–—˜™š›œ\uFFFDžŸ";
static_assert(kWindowsMarks.size() == 32);

bool is_continuation(char c) {
  return (c & 0xC0) == 0x80;
}

// Removes the first character of `text`; nothing if that is not well-formed UTF-8.
std::optional<char32_t> take_character(std::string_view& text) {
  const auto lead = static_cast<unsigned char>(text[0]);
  const std::size_t length = lead < 0x80 ? 1 : lead < 0xE0 ? 2 : lead < 0xF0 ? 3 : 4;
  if ((lead >= 0x80 && lead < 0xC2) || lead > 0xF4 || length > text.size()) return std::nullopt;
  char32_t code = length == 1 ? lead : lead & (0x7F >> length);
  for (std::size_t i = 1; i < length; ++i) {
    if (!is_continuation(text[i])) return std::nullopt;
    code = code << 6 | (text[i] & 0x3F);
  }
  const bool overlong = (length == 3 && code < 0x800) || (length == 4 && code < 0x10000);
  if (overlong || code > 0x10FFFF || (code >= 0xD800 && code < 0xE000)) return std::nullopt;
  text.remove_prefix(length);
  return code;
}

}  // namespace

void check_text(std::string_view text, std::size_t max_characters, const Place& place) {
  if (!is_utf8(text)) throw InputError("the text is not valid UTF-8", place);
  if (contains(text, '\0')) throw InputError("the text holds a NUL character", place);
  if (text.size() <= max_characters) return;
  const std::size_t length = text.size() - std::count_if(text.begin(), text.end(), is_continuation);
  if (length > max_characters) {
    throw LimitError(
        fmt::format("{} characters, over the limit of {} for a text field", length, max_characters),
        place);
  }
}

bool is_utf8(std::string_view text) {
  if (std::all_of(text.begin(), text.end(), is_ascii)) return true;
  while (!text.empty()) {
    if (!take_character(text)) return false;
  }
  return true;
}

void append_utf8(char32_t code, std::string& out) {
  const int more = code < 0x80 ? 0 : code < 0x800 ? 1 : code < 0x10000 ? 2 : 3;
  out += static_cast<char>(more == 0 ? code : 0xFF80 >> more | code >> 6 * more);
  for (int i = more - 1; i >= 0; --i) out += static_cast<char>(0x80 | (code >> 6 * i & 0x3F));
}

std::string to_utf8(std::string_view text) {
  if (is_utf8(text)) return std::string(text);
  std::string result;
  for (const unsigned char byte : text) {
    append_utf8(byte >= 0x80 && byte < 0xA0 ? kWindowsMarks[byte - 0x80] : byte, result);
  }
  return result;
}

std::string with_plain_spaces(std::string_view text) {
  if (std::all_of(text.begin(), text.end(), is_ascii)) return std::string(text);
  const std::string valid = to_utf8(text);
  std::string result;
  for (std::string_view rest = valid; !rest.empty();) {
    const char32_t code = take_character(rest).value_or(0);
    const bool space =
        code == 0xA0 || (code >= 0x2000 && code <= 0x200A) || code == 0x202F || code == 0x3000;
    const bool hidden = code == 0xFEFF || code == 0x200B || code == 0x200E || code == 0x200F ||
                        code == 0x2060 || code == 0xAD;
    if (!hidden) append_utf8(space ? U' ' : code, result);
  }
  return result;
}

std::string excerpt(std::string_view text) {
  constexpr std::size_t kShown = 40;
  std::size_t length = std::min(text.size(), kShown);
  while (length < std::min(text.size(), kShown + 3) && is_continuation(text[length])) ++length;
  return json_string(to_utf8(text.substr(0, length)) + (length < text.size() ? "..." : ""));
}

std::string json_string(std::string_view text) {
  std::string result = "\"";
  for (const char c : text) {
    if (c == '"' || c == '\\') result += '\\';
    if (is_ascii(c) && c < ' ') {
      result += c == '\n' ? "\\n" : fmt::format("\\u{:04x}", static_cast<int>(c));
    } else {
      result += c;
    }
  }
  return result += '"';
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
  return !text.empty() && std::all_of(text.begin(), text.end(), is_digit);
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
  std::uint64_t count = std::count(text.begin(), text.end(), '\n');
  for (std::size_t at = text.find('\r'); at != text.npos; at = text.find('\r', at + 1)) {
    if (at + 1 == text.size() || text[at + 1] != '\n') ++count;
  }
  return count;
}

}  // namespace kopi
