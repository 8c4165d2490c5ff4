#pragma once

#include <cstdint>
#include <span>
#include <string>
#include <string_view>

#include "core/match/match.h"

// Small pieces of plain text for people to read.
namespace kopi::render {

// As in 49,158.
std::string number(std::uint64_t count);
// As in "1 puzzle" and "49,158 puzzles".
std::string counted(std::uint64_t count, std::string_view one, std::string_view many);

// With a capital and a full stop.
std::string sentence(std::string clause);

// Users' text for a terminal: on one line, and unable to move the cursor.
std::string printable(std::string_view text);

// As in "F, R 1 2, D 3 5".
std::string transform_text(const Operations& operations);
// As in "r1c2=5, r4c4=3".
std::string clues_text(const std::vector<Clue>& clues, std::span<const CellGroup> cages, int side);
// As in "the cage of 15 in r1c1 r2c1".
std::string cage_text(const CellGroup& cage, int side);

}  // namespace kopi::render
