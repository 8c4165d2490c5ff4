#pragma once

#include <optional>
#include <string_view>

#include "core/puzzle/board.h"

// Lines that hold only a puzzle of another size or other rules, as kopi itself writes one.
namespace kopi {

// A quick look. It is false for a solution, a map of regions and a classic grid.
bool resembles_notation(std::string_view line);

// Nothing unless the line resembles one, and its clues obey the rules that the notation gives it.
std::optional<Board> read_notation(std::string_view line);

}  // namespace kopi
