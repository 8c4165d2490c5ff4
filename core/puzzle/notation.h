#pragma once

#include <array>
#include <optional>
#include <string>
#include <string_view>

#include "core/puzzle/board.h"

// A puzzle as one string: its cells, then its rules, each after a `/`. A classic 9x9 is its 81
// cells. docs/other-sizes.md has the notation. Hashes are taken of this text, so it never changes.
namespace kopi {

// Takes the rules in any order. Throws InputError, which names the cell or the rule at fault.
Board parse_board(std::string_view text);

std::string text_of(const Board& board);

// The shape that goes without saying, if the side has one.
std::optional<Boxes> usual_boxes(int side);

// A rule as answers and filters name it, and what the notation of a puzzle with that rule contains.
struct RuleName {
  std::string_view name;
  std::string_view written;
};

inline constexpr std::array<RuleName, 5> kRuleNames{{{"regions", "/regions="},
                                                     {"diagonal", "/diagonal"},
                                                     {"windows", "/windows"},
                                                     {"extra", "/extra="},
                                                     {"cages", "/cage="}}};

// True if `text` is meant as this notation, rightly or not, and is more than a classic grid.
bool looks_like_board(std::string_view text);

}  // namespace kopi
