#pragma once

#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "core/puzzle/description.h"
#include "store/timestamp.h"

// What was changed in a record after its receipt. It is kept in the record's own row, so the two
// are written, copied and deleted together.
namespace kopi {

struct Change {
  Timestamp at = 0;
  std::string field;
  // For `details`, these are JSON objects.
  std::optional<std::string> from;
  std::optional<std::string> to;
  std::optional<std::int64_t> import;  // The one that made it, if it was not made by hand.
  std::optional<std::string> by;

  friend bool operator==(const Change&, const Change&) = default;
};

// Oldest first.
using History = std::vector<Change>;

// A change for each field that differs.
History changes_between(const Description& from, const Description& to, Timestamp at);

// `present` with all changes undone.
Description as_received(const Description& present, const History& history);

// The author and dates that are not as they were received, each with the time and maker of its
// last change.
History changes_of_origin(const Description& present, const History& history);

// Whether each change starts from where the one before left its field, and they end at `present`.
bool leads_to(const History& history, const Description& present);

// As databases hold it: a JSON array, or nothing if it is empty.
std::optional<std::string> encode_history(const History& history);
History decode_history(std::optional<std::string_view> json);

}  // namespace kopi
