#pragma once

#include <array>
#include <cstdint>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "store/timestamp.h"

namespace kopi::postgres {

// PostgreSQL counts microseconds from the start of 2000.
inline constexpr Timestamp kEpoch = 946'684'800'000;

// A Timestamp that is to be sent as a timestamptz.
struct Instant {
  Timestamp time = 0;
};

// Values in PostgreSQL's binary form, each after its length: a statement's parameters, or rows for
// COPY. Every integer is a bigint.
class Values {
 public:
  template <typename... Value>
  explicit Values(const Value&... values) {
    add(values...);
  }

  template <typename... Value>
  void add(const Value&... values) {
    (put(values), ...);
  }

  // For COPY.
  void begin_row(int columns) { put_number<2>(columns); }
  void clear();

  std::string_view bytes() const { return bytes_; }
  const std::vector<unsigned>& types() const { return types_; }

 private:
  static constexpr unsigned kBytea = 17;
  static constexpr unsigned kBigint = 20;
  static constexpr unsigned kText = 25;
  static constexpr unsigned kBigintArray = 1016;
  static constexpr unsigned kTimestamptz = 1184;

  template <int Size>
  void put_number(std::uint64_t number) {
    std::array<char, Size> big_endian{};
    for (int i = 0; i < Size; ++i) big_endian[i] = static_cast<char>(number >> 8 * (Size - 1 - i));
    bytes_.append(big_endian.data(), Size);
  }

  void put_head(unsigned type, std::int64_t length);
  void put_bytes(unsigned type, std::string_view bytes);

  void put(std::int64_t number);
  void put(Instant instant);
  void put(const std::string& text) { put_bytes(kText, text); }
  void put(std::span<const std::int64_t> numbers);

  void put(std::span<const std::uint8_t> bytes) {
    put_bytes(kBytea, {reinterpret_cast<const char*>(bytes.data()), bytes.size()});
  }

  template <typename Value>
  void put(const std::optional<Value>& value) {
    if (value) return put(*value);
    if constexpr (std::is_integral_v<Value>) {
      put_head(kBigint, -1);
    } else {
      put_head(std::is_same_v<Value, std::string> ? kText : kBytea, -1);
    }
  }

  std::string bytes_;
  std::vector<unsigned> types_;
};

// A signed big-endian number of one to eight bytes.
std::int64_t read_number(std::string_view bytes);

}  // namespace kopi::postgres
