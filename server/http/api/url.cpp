#include "http/api/url.h"

#include <fmt/format.h>

#include <algorithm>
#include <charconv>

#include "core/text/text.h"

namespace kopi::http {

std::string percent_decode(std::string_view text, bool plus_is_space, const Place& place) {
  std::string decoded;
  for (std::size_t i = 0; i < text.size(); ++i) {
    if (text[i] != '%') {
      decoded += plus_is_space && text[i] == '+' ? ' ' : text[i];
      continue;
    }
    const std::string_view hex = text.substr(i + 1, 2);
    unsigned char byte = 0;
    const char* end = std::from_chars(hex.data(), hex.data() + hex.size(), byte, 16).ptr;
    if (end - hex.data() != 2) {
      throw InputError("a % must be followed by two hex digits; write a percent sign as %25",
                       place);
    }
    decoded += static_cast<char>(byte);
    i += 2;
  }
  return decoded;
}

std::string percent_encode(std::string_view text) {
  std::string encoded;
  for (const char c : text) {
    if (is_letter(c) || is_digit(c) || contains("-._~", c)) {
      encoded += c;
    } else {
      encoded += fmt::format("%{:02X}", static_cast<unsigned char>(c));
    }
  }
  return encoded;
}

std::string_view take_until(std::string_view& rest, char separator) {
  const std::string_view taken = rest.substr(0, rest.find(separator));
  rest.remove_prefix(std::min(taken.size() + 1, rest.size()));
  return taken;
}

}  // namespace kopi::http
