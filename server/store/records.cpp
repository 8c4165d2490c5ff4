#include "store/records.h"

#include <algorithm>
#include <charconv>

#include "store/store_error.h"

namespace kopi {

Timestamp first_recorded(const std::optional<Date>& published,
                         std::optional<std::string_view> first_received_at, Timestamp received_at) {
  if (published) return published->start();
  if (!first_received_at) return received_at;
  // It is written YYYY-MM-DDThh:mm:ss.sssZ.
  const std::string_view text = *first_received_at;
  const auto number = [text](std::size_t from, std::size_t to) {
    Timestamp value = 0;
    if (to <= text.size()) std::from_chars(text.data() + from, text.data() + to, value);
    return value;
  };
  return Date::from_text(text.substr(0, 10)).value_or(Date()).start() +
         ((number(11, 13) * 60 + number(14, 16)) * 60 + number(17, 19)) * 1000 + number(20, 23);
}

Member Member::of(const Puzzle& one) {
  return {key_of(one.hash),
          one.id,
          kopi::first_recorded(one.about.published, one.about.first_received_at, one.received_at),
          GridBytes(one.grid),
          GridBytes(one.canonical),
          one.collection ? std::string_view(*one.collection) : "",
          one.batch,
          one.about.published,
          !one.about.author && !one.about.published && !one.about.first_received_at &&
              one.history.empty()};
}

}  // namespace kopi
