#include "store/records.h"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <charconv>
#include <chrono>
#include <nlohmann/json.hpp>

#include "core/text/search_words.h"
#include "store/store_error.h"

namespace kopi {

Timestamp first_recorded(const Puzzle& puzzle) {
  const Description& about = puzzle.about;
  return first_recorded(about.published ? about.published : about.first_received_at,
                        puzzle.received_at);
}

Timestamp first_recorded(std::optional<std::string_view> stated, Timestamp received_at) {
  using namespace std::chrono;
  if (!stated) return received_at;
  // A date is the start of YYYY-MM-DDThh:mm:ss.sssZ.
  const auto number = [text = *stated](std::size_t from, std::size_t to) {
    int value = 0;
    if (to <= text.size()) std::from_chars(text.data() + from, text.data() + to, value);
    return value;
  };
  const sys_days day = year(number(0, 4)) / number(5, 7) / number(8, 10);
  const auto time = day + hours(number(11, 13)) + minutes(number(14, 16)) +
                    seconds(number(17, 19)) + milliseconds(number(20, 23));
  return time.time_since_epoch().count();
}

Grid unpack_stored(const PackedGrid& packed) {
  const Grid grid = unpack(packed);
  std::uint8_t highest = 0;
  for (const std::uint8_t digit : grid.cells) highest = std::max(highest, digit);
  if (highest > kSide) {
    throw StoreError(StoreError::Kind::kDamaged, "the database holds an unreadable grid");
  }
  return grid;
}

std::string encode_details(const Details& details) {
  std::string json = "{";
  for (const auto& [name, value] : details) {
    if (json.size() > 1) json += ',';
    json.append(nlohmann::json(name).dump()).append(":").append(nlohmann::json(value).dump());
  }
  return json + '}';
}

Details decode_details(std::string_view json) {
  Details details;
  try {
    const auto object = nlohmann::ordered_json::parse(json);
    for (const auto& [name, value] : object.get_ref<const nlohmann::ordered_json::object_t&>()) {
      details.emplace_back(name, value.get<std::string>());
    }
  } catch (const nlohmann::json::exception&) {
    throw StoreError(StoreError::Kind::kDamaged,
                     "the database holds unreadable details or options");
  }
  return details;
}

std::optional<std::string> stored_details(const Details& details) {
  return details.empty() ? std::nullopt : std::optional(encode_details(details));
}

std::optional<std::string> stored_words(const Description& about) {
  if (!about.title && !about.author && !about.source) return std::nullopt;
  const std::vector<std::string> words = search_words(fmt::format(
      "{} {} {}", about.title.value_or(""), about.author.value_or(""), about.source.value_or("")));
  if (words.empty()) return std::nullopt;
  return fmt::to_string(fmt::join(words, " "));
}

}  // namespace kopi
