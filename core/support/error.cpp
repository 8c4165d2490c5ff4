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

std::string Diagnostic::words(const std::string& where, Spelling spelling) const {
  std::string text = where.empty() ? message : where + ": " + message;
  if (spelling == nullptr || advice.option.empty()) return text;
  return text + "; " + spelling(advice) + ' ' + advice.effect;
}

InputError::InputError(Diagnostic diagnostic, Place place)
    : std::runtime_error(diagnostic.words(place.text())),
      diagnostic_(std::move(diagnostic)),
      place_(std::move(place)) {}

}  // namespace kopi
