#include "store/records.h"

#include <algorithm>
#include <charconv>
#include <chrono>
#include <nlohmann/json.hpp>

#include "store/store_error.h"

namespace kopi {

Timestamp first_recorded(std::optional<std::string_view> published, Timestamp received_at) {
  using namespace std::chrono;
  if (!published || published->size() != std::string_view("YYYY-MM-DD").size()) return received_at;
  const auto number = [text = published->data()](int from, int to) {
    int value = 0;
    std::from_chars(text + from, text + to, value);
    return value;
  };
  const sys_days day = year(number(0, 4)) / number(5, 7) / number(8, 10);
  return duration_cast<milliseconds>(day.time_since_epoch()).count();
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
    throw StoreError(StoreError::Kind::kDamaged, "the database holds unreadable puzzle details");
  }
  return details;
}

}  // namespace kopi
