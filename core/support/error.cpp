#include "core/support/error.h"

#include <utility>

namespace kopi {

std::string Place::text() const {
  std::string where = part.file;
  const auto add = [&where](bool applies, const std::string& text) {
    if (applies) where += (where.empty() ? "" : ", ") + text;
  };
  add(part.page != 0, "page " + std::to_string(part.page));
  add(!part.sheet.empty(), "sheet \"" + part.sheet + '"');
  add(!field.empty(), field);
  add(line != 0, (part.sheet.empty() ? "line " : "row ") + std::to_string(line));
  add(column != 0, "column " + std::to_string(column));
  return where;
}

InputError::InputError(std::string cause, Place place)
    : std::runtime_error(place.text().empty() ? cause : place.text() + ": " + cause),
      cause_(std::move(cause)),
      place_(std::move(place)) {}

}  // namespace kopi
