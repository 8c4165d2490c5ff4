#include "kopi/kopi.h"

#include <stdexcept>

#include "core/puzzle/notation.h"
#include "core/support/error.h"
#include "core/symmetry/general/board_form.h"
#include "core/symmetry/general/board_steps.h"

namespace kopi {
namespace {

// InputError is not public, so it leaves as a standard exception that names the parameter.
Board read_grid(std::string_view text, const char* parameter) {
  std::string cells(text);
  std::erase_if(cells, [](char c) { return c == ' ' || (c >= '\t' && c <= '\r'); });
  try {
    return parse_board(cells);
  } catch (const InputError& error) {
    throw std::invalid_argument(parameter + (": " + error.cause()));
  }
}

}  // namespace

std::string v1::canonical_form(std::string_view grid) {
  return text_of(canonicalize(read_grid(grid, "grid")).form);
}

std::string v1::canonical_hash(std::string_view grid) {
  return to_hex(hash_of(canonicalize(read_grid(grid, "grid")).form));
}

std::optional<std::vector<std::string>> v1::steps_between(std::string_view from,
                                                          std::string_view to) {
  const Board start = read_grid(from, "from");
  const CanonicalBoard source = canonicalize(start);
  const CanonicalBoard target = canonicalize(read_grid(to, "to"));
  if (source.form != target.form) return std::nullopt;
  std::vector<std::string> steps;
  for (const Operation& operation : to_operations(transform_between(source, target), start)) {
    steps.push_back(operation.text());
  }
  return steps;
}

}  // namespace kopi
