#pragma once

#include <cstddef>
#include <cstdint>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

namespace kopi::http {

// A query parameter that a route takes.
struct Parameter {
  std::string_view name;
  void (*check)(std::string_view value) = nullptr;  // Throws InputError. Null allows any text.
  bool repeats = false;
};

// The parameters of one request, each checked as it is added. Faults throw InputError.
class Query {
 public:
  // `allowed` must outlive this.
  Query(std::span<const Parameter> allowed, std::size_t text_length)
      : allowed_(allowed), text_length_(text_length) {}

  // Takes what follows the `?` of a URL.
  void parse(std::string_view encoded);
  void add(const std::string& name, std::string value);
  bool allows(std::string_view name) const { return find(name) != nullptr; }

  std::optional<std::string> text(std::string_view name) const;
  std::vector<std::string> all(std::string_view name) const;
  bool flag(std::string_view name) const;

 private:
  const Parameter* find(std::string_view name) const;

  std::span<const Parameter> allowed_;
  std::size_t text_length_;
  std::vector<std::pair<std::string_view, std::string>> values_;
};

// These throw InputError.
bool parse_flag(std::string_view value);
std::size_t parse_limit(std::string_view value);
// Of a puzzle or an import, as `what` says. One that is too large for any throws NotFound.
std::int64_t parse_id(std::string_view value, const char* what, const char* field = "id");

}  // namespace kopi::http
