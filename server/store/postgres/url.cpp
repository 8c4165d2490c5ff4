#include "store/postgres/url.h"

#include <algorithm>
#include <cctype>

#include "core/text/text.h"

namespace kopi::postgres {
namespace {

constexpr auto kNowhere = std::string_view::npos;

bool is_name_character(unsigned char c) {
  return std::isalnum(c) != 0 || c >= 0x80 || std::string_view("-._+").find(c) != kNowhere;
}

// How much of the front of `text` is a name, which may also hold the characters in `also`.
std::size_t name_length(std::string_view text, std::string_view also = {}) {
  const auto belongs = [&](char c) { return is_name_character(c) || also.find(c) != kNowhere; };
  return std::find_if_not(text.begin(), text.end(), belongs) - text.begin();
}

// How much of the front of `text` reads as host:port,[address]:port/database.
std::size_t address_length(std::string_view text) {
  std::size_t end = name_length(text, "%/,");
  while (end < text.size()) {
    std::size_t next = kNowhere;
    if (text[end] == '[') {
      next = text.find_first_not_of("0123456789abcdefABCDEF:.", end + 1);
      if (next == kNowhere || text[next++] != ']') break;
    } else if (text[end] == ':') {
      next = std::min(text.find_first_not_of("0123456789", end + 1), text.size());
      const bool ends_there = next == text.size() || text[next] == '/' || text[next] == ',';
      if (!ends_there || next - end > 6) break;
    } else {
      break;
    }
    end = next + name_length(text.substr(next), "%/,");
  }
  return end;
}

}  // namespace

bool is_url(std::string_view database) {
  return database.starts_with("postgresql://") || database.starts_with("postgres://");
}

bool resembles_url(std::string_view database) {
  const std::string lower = lowercase(database);
  return contains(lower, "://") || contains(lower, "password=") ||
         (lower.starts_with("postgres") && contains(lower, ':') && contains(lower, '@'));
}

std::string without_secrets(std::string_view url) {
  const std::size_t scheme = name_length(url);
  if (!url.substr(scheme).starts_with("://")) return std::string(url.substr(0, scheme)) + "***";
  std::string shown(url.substr(0, scheme + 3));
  std::string_view rest = url.substr(shown.size());

  if (const std::size_t at = rest.rfind('@'); at != kNowhere) {
    const std::size_t user = name_length(rest);
    shown += rest.substr(0, user);
    // This @ may be in a password among the parameters, and then so is what follows it.
    if (rest.find_first_of("?=") < at) return shown + ":***";
    shown += user == at ? "@" : ":***@";
    rest.remove_prefix(at + 1);
  }
  rest = rest.substr(0, rest.find('?'));
  const std::size_t address = address_length(rest);
  return shown.append(rest.substr(0, address)).append(address < rest.size() ? "***" : "");
}

}  // namespace kopi::postgres
