#include "store/postgres/values.h"

namespace kopi::postgres {

void Values::clear() {
  bytes_.clear();
  types_.clear();
}

void Values::put_head(unsigned type, std::int64_t length) {
  types_.push_back(type);
  put_number<4>(length);
}

void Values::put_bytes(unsigned type, std::string_view bytes) {
  put_head(type, std::ssize(bytes));
  bytes_ += bytes;
}

void Values::put(std::int64_t number) {
  put_head(kBigint, 8);
  put_number<8>(number);
}

void Values::put(Instant instant) {
  put_head(kTimestamptz, 8);
  put_number<8>((instant.time - kEpoch) * 1000);
}

void Values::put(std::span<const std::int64_t> numbers) {
  put_head(kBigintArray, 20 + 12 * std::ssize(numbers));
  put_number<4>(1);  // Dimensions.
  put_number<4>(0);  // No nulls.
  put_number<4>(kBigint);
  put_number<4>(numbers.size());
  put_number<4>(1);  // The first index.
  for (const std::int64_t number : numbers) {
    put_number<4>(8);
    put_number<8>(number);
  }
}

std::int64_t read_number(std::string_view bytes) {
  std::uint64_t number = !bytes.empty() && (bytes.front() & 0x80) != 0 ? ~std::uint64_t{0} : 0;
  for (const char byte : bytes) number = number << 8 | static_cast<std::uint8_t>(byte);
  return static_cast<std::int64_t>(number);
}

}  // namespace kopi::postgres
