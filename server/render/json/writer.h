#pragma once

#include <fmt/format.h>

#include <algorithm>
#include <concepts>
#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <utility>

#include "core/puzzle/any_grid.h"
#include "core/puzzle/date.h"
#include "core/support/bytes.h"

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

  // A name or prefix in the source needs no escapes, and most of a report is such names.
  template <std::size_t Size>
  JsonWriter& key(const char (&name)[Size], std::string_view prefix = {}) {
    char* room = extend(prefix.size() + Size + 2);
    *room++ = '"';
    room = std::copy_n(name, Size - 1, std::ranges::copy(prefix, room).out);
    std::copy_n("\":", 2, room);
    after_item_ = false;
    return *this;
  }

  // Invalid UTF-8 becomes U+FFFD.
  JsonWriter& value(std::string_view text);
  JsonWriter& value(const AnyGrid& grid);
  JsonWriter& value(const Date& date) { return value(date.text()); }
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

  // For a writer that goes on with another's array.
  JsonWriter& after_item() {
    after_item_ = true;
    return *this;
  }
  // Starts a new line before the next item.
  JsonWriter& new_line();

  // What has been written since the last call.
  std::string take();
  // Likewise, without a copy.
  void pass_to(const ByteSink& out);

 private:
  JsonWriter& open(char bracket);
  JsonWriter& close(char bracket);

  JsonWriter& literal(std::string_view json) {
    std::ranges::copy(json, extend(json.size()));
    return *this;
  }

  // Begins an item, after a comma if one is due, and returns the room for its bytes.
  [[gnu::always_inline]] char* extend(std::size_t bytes) {
    const std::size_t start = text_.size();
    const std::size_t comma = std::exchange(after_item_, true) ? 1 : 0;
    text_.resize(start + comma + bytes);
    text_[start] = ',';
    return &text_[start + comma];
  }

  fmt::basic_memory_buffer<char, 2048> text_;
  bool after_item_ = false;
};

}  // namespace kopi::render
