#include "core/support/error.h"

#include <utility>

namespace kopi {
namespace {

std::string with_place(const std::string& cause, const Place& place) {
  std::string where = place.field;
  const auto add = [&where](const char* unit, std::uint64_t number) {
    if (number != 0) where += (where.empty() ? "" : ", ") + (unit + std::to_string(number));
  };
  add("line ", place.line);
  add("column ", place.column);
  return where.empty() ? cause : where + ": " + cause;
}

}  // namespace

InputError::InputError(std::string cause, Place place)
    : std::runtime_error(with_place(cause, place)),
      cause_(std::move(cause)),
      place_(std::move(place)) {}

}  // namespace kopi
