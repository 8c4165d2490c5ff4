#pragma once

#include <cstdint>
#include <optional>
#include <span>
#include <string>
#include <string_view>

#include "core/puzzle/any_grid.h"

// Grids of any side, in any symbols. Only all the cells together show what each symbol stands for.
namespace kopi {

// A numeral of any script is its value, from 0 to 25. Any other character is its code point.
using Symbol = char32_t;
using Symbols = std::u32string;
inline constexpr std::size_t kFewestCells = std::size_t{kMinSide} * kMinSide;
inline constexpr std::size_t kMostCells = std::size_t{kMaxSide} * kMaxSide;
inline constexpr Symbol kBlank = '.';
inline constexpr Symbol kNoSymbol = 0xFFFF;

// Of a field or a word that is one cell.
Symbol symbol_of(std::string_view cell);
// One for each character.
Symbols symbols_of(std::string_view word);

inline bool is_classic_symbol(Symbol symbol) {
  return symbol <= kSide || symbol == kBlank || (symbol | ' ') == 'x';
}

// The side of a grid with so many cells; 0 if there is none.
int side_of(std::size_t cells);

// With the usual boxes, or with none if the side is a prime. Numbers, and letters that go on from
// them, keep their values. Other symbols count in their order, and only if the result is_likely()
// or has a region_map().
std::optional<AnyGrid> grid_of_symbols(std::u32string_view cells);

// True if it has nearly all its digits, over most of its rows, and none twice in a row or column.
bool is_likely(const AnyGrid& grid);
bool is_grid_or_map(const AnyGrid& grid);
std::optional<AnyGrid> likely_grid(std::u32string_view cells);

// "/regions=aab…" if the labels part a grid into regions, else empty. Unless the file calls them
// regions, each must also hang together.
std::string region_map(std::span<const std::uint8_t> labels, bool named = false);
// The same for labels that are characters, or numbers with separators.
std::string region_map(std::string_view text, bool named = false);

inline bool maps(std::string_view map, const AnyGrid& grid) {
  return map.size() == std::string_view("/regions=").size() + grid.cells().size();
}

}  // namespace kopi
