#include "store/sqlite/entry_block.h"

#include <algorithm>
#include <bit>
#include <cstring>
#include <numeric>

#include "store/store_error.h"

namespace kopi::sqlite {
namespace {

static_assert(std::endian::native == std::endian::little);

constexpr int kLowKeyBits = 24;
constexpr int kLowClassBits = 40;
constexpr int kCountBits = 32;
constexpr int kWidthBits = 7;
constexpr std::size_t kHeadBits = kCountBits + 4 * kWidthBits;
// With this bit flipped, keys sort as unsigned numbers.
constexpr std::uint64_t kSignBit = std::uint64_t{1} << 63;

constexpr std::uint64_t low_bits(int count) {
  return count == 64 ? ~std::uint64_t{0} : (std::uint64_t{1} << count) - 1;
}

// How many bits of its class an entry keeps outside its place.
int kept_class_bits(const IndexDefinition& index) {
  return kLowClassBits - (index.index == IndexTable::kSolutions ? 0 : kStemShift);
}

class BitWriter {
 public:
  explicit BitWriter(std::size_t bits) : words_(bits / 64 + 2) {}

  void put(std::uint64_t value, int width) {
    words_[size_ / 64] |= value << size_ % 64;
    words_[size_ / 64 + 1] = value >> 1 >> (63 - size_ % 64);
    size_ += width;
  }

  std::vector<std::uint8_t> bytes() const {
    const auto* first = reinterpret_cast<const std::uint8_t*>(words_.data());
    return {first, first + (size_ + 7) / 8};
  }

 private:
  std::vector<std::uint64_t> words_;
  std::size_t size_ = 0;
};

}  // namespace

PackedEntry PackedEntry::of(const IndexDefinition& index, const IndexEntry& entry) {
  const auto key = static_cast<std::uint64_t>(entry.key);
  const std::uint64_t own =
      static_cast<std::uint64_t>(index.first_class(entry.class_key)) ^ kSignBit;
  const int kept = kept_class_bits(index);
  const std::uint64_t low_class = (own & low_bits(kLowClassBits)) >> (kLowClassBits - kept);
  return {static_cast<std::int64_t>((key & ~low_bits(kLowKeyBits)) | own >> kLowClassBits),
          {(key & low_bits(kLowKeyBits)) << kept | low_class, entry.payload[0], entry.payload[1]}};
}

IndexEntry PackedEntry::unpacked(const IndexDefinition& index) const {
  const auto high = static_cast<std::uint64_t>(place);
  const int kept = kept_class_bits(index);
  const std::uint64_t low_class = rest[0] & low_bits(kept);
  const std::uint64_t own = high << kLowClassBits | low_class << (kLowClassBits - kept);
  return {static_cast<Key>((high & ~low_bits(kLowKeyBits)) | rest[0] >> kept),
          static_cast<Key>(own ^ kSignBit) >> index.class_shift,
          {rest[1], rest[2]}};
}

PlaceRange PlaceRange::of_key(Key key) {
  constexpr auto kLow = static_cast<Key>(low_bits(kLowKeyBits));
  return {key & ~kLow, key | kLow};
}

std::vector<std::uint8_t> encode_block(std::span<const PackedEntry> entries) {
  const auto for_each_row = [&](auto visit) {
    auto above = static_cast<std::uint64_t>(entries.back().place);
    for (auto entry = entries.rbegin(); entry != entries.rend(); ++entry) {
      const auto place = static_cast<std::uint64_t>(entry->place);
      visit(std::array{above - place, entry->rest[0], entry->rest[1], entry->rest[2]});
      above = place;
    }
  };
  std::array<std::uint64_t, 4> used{};
  for_each_row([&](const auto& row) {
    for (std::size_t i = 0; i < row.size(); ++i) used[i] |= row[i];
  });
  BitWriter bits(kHeadBits + 8 * entries.size_bytes());
  bits.put(entries.size(), kCountBits);
  std::array<int, 4> widths{};
  for (std::size_t i = 0; i < widths.size(); ++i)
    bits.put(widths[i] = 64 - std::countl_zero(used[i]), kWidthBits);
  for_each_row([&](const auto& row) {
    for (std::size_t i = 0; i < row.size(); ++i) {
      if (widths[i] != 0) bits.put(row[i], widths[i]);
    }
  });
  return bits.bytes();
}

std::uint64_t EntryBlock::bits_at(std::size_t position, int width) const {
  std::array<std::uint64_t, 2> words{};
  std::memcpy(words.data(), &bytes_[position / 8], sizeof words);
  return (words[0] >> position % 8 | words[1] << 1 << (63 - position % 8)) & low_bits(width);
}

void EntryBlock::load(std::int64_t place, std::span<const std::uint8_t> bytes) {
  bytes_.resize(std::max(bytes.size(), kHeadBits / 8) + 2 * sizeof(std::uint64_t));
  std::ranges::copy(bytes, bytes_.begin());
  const std::uint64_t count = bits_at(0, kCountBits);
  for (std::size_t i = 0; i < widths_.size(); ++i)
    widths_[i] = static_cast<int>(bits_at(kCountBits + i * kWidthBits, kWidthBits));
  const std::size_t stride = stride_ = std::accumulate(widths_.begin(), widths_.end(), 0);
  if (std::ranges::max(widths_) > 64 || count == 0 || count > bytes.size() * 8 ||
      bytes.size() != (kHeadBits + count * stride + 7) / 8) {
    throw StoreError::damaged("unreadable index entries");
  }
  places_.resize(count);
  for (std::size_t row = 0; row < count; ++row) {
    place = static_cast<std::int64_t>(place - bits_at(kHeadBits + row * stride, widths_[0]));
    places_[count - 1 - row] = place;
  }
}

PackedEntry EntryBlock::entry(std::size_t index) const {
  PackedEntry entry{places_[index]};
  std::size_t position = kHeadBits + (places_.size() - 1 - index) * stride_;
  for (std::size_t i = 0; i < entry.rest.size(); ++i)
    entry.rest[i] = bits_at(position += widths_[i], widths_[i + 1]);
  return entry;
}

}  // namespace kopi::sqlite
