#pragma once

#include <cstdint>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "core/puzzle/any_grid.h"
#include "core/support/error.h"

// What the name of a column or a JSON field says about it, and which one holds the puzzle.
namespace kopi {

enum class Role : std::uint8_t {
  kOther,
  kPuzzle,
  kSolution,
  kProgress,  // A player's entries or notes.
  kDerived,   // Another form of the same puzzle.
  kVariant,   // Names the kind of Sudoku.
  kRules,     // Names or describes its rules.
  kRule,      // Data that only a variant has, such as cages.
  kTitle,
  kAuthor,
  kSource,
  kDate,
  kFirstReceived,
};

inline bool could_be_puzzle(Role role) {
  return role != Role::kSolution && role != Role::kProgress && role != Role::kDerived &&
         role != Role::kRule && role != Role::kRules;
}

// Ignores case, spaces and punctuation.
Role role_of(std::string_view name);

// The name of a column that has none, from its position counted from 0.
std::string unnamed_field(std::size_t index);

// What has been seen in one field, in ascending order of its claim to be the puzzle. A small
// grid, which a mere number may look like, and a packed link rank as if they were in a text.
enum class Content : std::uint8_t { kOther, kFullGrid, kDamaged, kInText, kMask, kPuzzle };

Content content_of(const AnyGrid& grid);

Content content_of(std::string_view value);

// Throws InputError if `grid` is full and another field's text seems to give its clues.
void refuse_solution_beside_clues(const AnyGrid& grid, std::string_view name,
                                  std::string_view value);

struct FieldSurvey {
  std::string name;
  Role role = Role::kOther;
  Content content = Content::kOther;
};

// The field that the `column` option names, by name or by position from 1.
std::optional<std::size_t> find_field(std::span<const FieldSurvey> fields, std::string_view column);

// The fields with the best claim to be the puzzle: none, one, or several if that is in doubt.
std::vector<std::size_t> puzzle_fields(std::span<const FieldSurvey> fields);

Diagnostic two_puzzle_fields(std::string_view first, std::string_view second);
Diagnostic no_such_field(std::span<const FieldSurvey> fields, std::string_view column);
Diagnostic only_solutions(std::string_view name);

}  // namespace kopi
