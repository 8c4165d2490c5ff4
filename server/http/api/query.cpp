#include "http/api/query.h"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include "catalog/requests.h"
#include "core/text/text.h"
#include "http/api/url.h"

namespace kopi::http {
namespace {

InputError unknown_parameter(const std::string& name, std::span<const Parameter> allowed) {
  std::vector<std::string_view> names;
  for (const Parameter& parameter : allowed) names.push_back(parameter.name);
  return InputError(fmt::format("unknown parameter; this route takes {}",
                                names.empty() ? "none" : fmt::to_string(fmt::join(names, ", "))),
                    {.field = name});
}

}  // namespace

void Query::parse(std::string_view encoded) {
  while (!encoded.empty()) {
    std::string_view rest = take_until(encoded, '&');
    if (rest.empty()) continue;
    const std::string name = percent_decode(take_until(rest, '='), true, {});
    add(name, percent_decode(rest, true, {.field = name}));
  }
}

void Query::add(const std::string& name, std::string value) {
  const Place place{.field = name};
  const Parameter* parameter = find(name);
  if (parameter == nullptr) throw unknown_parameter(name, allowed_);
  if (!parameter->repeats && text(name)) throw InputError("the parameter is given twice", place);
  if (value.empty()) throw InputError("the parameter has no value", place);
  if (parameter->check == nullptr) {
    check_text(value, text_length_, place);
  } else {
    try {
      parameter->check(value);
    } catch (const InputError& error) {
      throw InputError(error.cause(), place);
    }
  }
  values_.emplace_back(parameter->name, std::move(value));
}

const Parameter* Query::find(std::string_view name) const {
  for (const Parameter& parameter : allowed_) {
    if (parameter.name == name) return &parameter;
  }
  return nullptr;
}

std::optional<std::string> Query::text(std::string_view name) const {
  for (const auto& [key, value] : values_) {
    if (key == name) return value;
  }
  return std::nullopt;
}

std::vector<std::string> Query::all(std::string_view name) const {
  std::vector<std::string> found;
  for (const auto& [key, value] : values_) {
    if (key == name) found.push_back(value);
  }
  return found;
}

bool Query::flag(std::string_view name) const {
  const std::optional<std::string> value = text(name);
  return value && parse_flag(*value);
}

bool parse_flag(std::string_view value) {
  const std::string word = lowercase(value);
  if (is_one_of(word, {"true", "1"})) return true;
  if (is_one_of(word, {"false", "0"})) return false;
  throw InputError(fmt::format("expected true or false, not {}", excerpt(value)));
}

std::size_t parse_limit(std::string_view value) {
  const std::uint64_t limit = parse_number(value).value_or(0);
  if (limit < 1 || limit > Page::kMaxLimit) {
    throw InputError(
        fmt::format("expected a number from 1 to {}, not {}", Page::kMaxLimit, excerpt(value)));
  }
  return limit;
}

std::int64_t parse_id(std::string_view value, const char* what, const char* field) {
  const std::optional<std::uint64_t> id = parse_number(value);
  if (!id)
    throw InputError(fmt::format("expected a whole number, not {}", excerpt(value)),
                     {.field = field});
  if (!std::in_range<std::int64_t>(*id))
    throw NotFound(fmt::format("there is no {} {}", what, value));
  return static_cast<std::int64_t>(*id);
}

}  // namespace kopi::http
