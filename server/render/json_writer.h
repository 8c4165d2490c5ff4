#pragma once

#include <fmt/format.h>

#include <algorithm>
#include <concepts>
#include <cstdint>
#include <optional>
#include <string>
#include <string_view>

#include "core/grid/grid.h"

namespace kopi::render {

inline std::optional<std::uint64_t> unless_zero(std::uint64_t number) {
  return number != 0 ? std::optional(number) : std::nullopt;
}

// Appends JSON to a string. Building a document tree first would take longer than the search that
// it reports.
class JsonWriter {
 public:
  JsonWriter& begin_object() { return open('{'); }
  JsonWriter& end_object() { return close('}'); }
  JsonWriter& begin_array() { return open('['); }
  JsonWriter& end_array() { return close(']'); }

  JsonWriter& key(std::string_view name);

  // A name in the source needs no escapes, and most of a report is such names.
  template <std::size_t Size>
  JsonWriter& key(const char (&name)[Size]) {  // NOLINT(modernize-avoid-c-arrays)
    char* const room = extend(Size + 2);
    std::copy_n(name, Size - 1, room + 1);
    room[0] = room[Size] = '"';
    room[Size + 1] = ':';
    after_item_ = false;
    return *this;
  }

  // Invalid UTF-8 becomes U+FFFD.
  JsonWriter& value(std::string_view text);
  JsonWriter& value(const Grid& grid);
  JsonWriter& value(double number);
  JsonWriter& value(std::nullopt_t) { return literal("null"); }

  template <std::integral Number>
  JsonWriter& value(Number number) {
    if constexpr (std::same_as<Number, bool>) {
      return literal(number ? "true" : "false");
    } else {
      const fmt::format_int digits(number);
      return literal({digits.data(), digits.size()});
    }
  }

  template <typename Value>
  JsonWriter& value(const std::optional<Value>& maybe) {
    return maybe ? value(*maybe) : value(std::nullopt);
  }

  template <typename Name, typename Value>
  JsonWriter& field(const Name& name, const Value& content) {
    return key(name).value(content);
  }

  // An array with write(*this, item) for each item.
  template <typename Items, typename Write>
  JsonWriter& list(std::string_view name, const Items& items, Write write) {
    key(name).begin_array();
    for (const auto& item : items) write(*this, item);
    return end_array();
  }

  template <typename Items>
  JsonWriter& list(std::string_view name, const Items& items) {
    return list(name, items, [](JsonWriter& json, const auto& item) { json.value(item); });
  }

  // Starts a new line before the next item.
  JsonWriter& new_line();

  // What has been written since the last call.
  std::string take();

 private:
  JsonWriter& open(char bracket);
  JsonWriter& close(char bracket);
  JsonWriter& literal(std::string_view json);
  char* extend(std::size_t bytes);

  fmt::basic_memory_buffer<char, 2048> text_;
  bool after_item_ = false;
};

}  // namespace kopi::render
