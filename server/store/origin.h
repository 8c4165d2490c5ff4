#pragma once

#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "core/formats/reader.h"

namespace kopi {

// Where in a zip, book or workbook a puzzle stood, and how sure its reading is. It is empty for a
// puzzle from a plain text file.
struct Origin {
  Part part;
  // The cells that a person should look at. Absent unless the grid was read from pixels.
  std::optional<std::vector<CellPosition>> doubtful;

  static Origin of(const Entry& entry) { return {entry.extras().part, entry.extras().doubtful}; }
  bool empty() const { return *this == Origin(); }
  bool is_doubtful() const { return doubtful && !doubtful->empty(); }

  friend bool operator==(const Origin&, const Origin&) = default;
};

// As databases hold it: {"file": "a.pdf", "page": 3, "doubtful": [[1, 9]]}, with rows and columns
// from 1, and without what does not apply. Nothing for an empty one.
std::optional<std::string> encode_origin(const Origin& origin);
Origin decode_origin(std::optional<std::string_view> json);

}  // namespace kopi
