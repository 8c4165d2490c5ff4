#pragma once

#include <optional>
#include <string>
#include <utility>
#include <vector>

#include "core/puzzle/date.h"

namespace kopi {

// A file's other columns, as name and value in the file's order. Names are distinct.
using Details = std::vector<std::pair<std::string, std::string>>;

// What is known of a puzzle besides its grid. All text is valid UTF-8 without NUL.
struct Description {
  std::optional<std::string> title;
  std::optional<std::string> author;
  std::optional<std::string> source;
  std::optional<Date> published;
  Details details;
  // When another database received it, as a file states: YYYY-MM-DDThh:mm:ss.sssZ.
  std::optional<std::string> first_received_at;

  friend bool operator==(const Description&, const Description&) = default;
};

}  // namespace kopi
