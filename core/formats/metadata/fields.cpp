#include "core/formats/metadata/fields.h"

#include <fmt/format.h>

#include <unordered_map>

#include "core/formats/json/fpuzzles.h"
#include "core/formats/parse/cells.h"
#include "core/formats/parse/diagnostics.h"
#include "core/formats/parse/symbols.h"
#include "core/text/text.h"

namespace kopi {
namespace {

std::string bare_name(std::string_view name) {
  std::string bare = lowercase(name);
  std::erase_if(bare, [](char c) { return !is_letter(c) && !is_digit(c); });
  return bare;
}

std::unordered_map<std::string_view, Role> make_role_table() {
  std::unordered_map<std::string_view, Role> table;
  const auto add = [&table](Role role, std::string_view names) {
    for (const std::string_view name : split_words(names, " ")) table.emplace(name, role);
  };
  add(Role::kPuzzle,
      "puzzle puzzles grid grids quiz quizzes question questions board boards sudoku sudokus "
      "problem problems givens given clues input inputs mission cells start initial unsolved "
      "puzzlestring puzzlegrid sudokugrid initialboard initialgrid grille rtsel raetsel");
  add(Role::kSolution,
      "answer answers output outputs target targets label labels result completed completion "
      "assistant gpt "
      "sol lsung loesung solucin oplossing");
  add(Role::kProgress,
      "state progress saved current currentstate currentboard currentgrid entries userinput "
      "usergrid userboard player playergrid playerboard playerentries guess guesses attempt "
      "candidates pencilmarks history moves steps");
  add(Role::kDerived, "canonical canonicalform canon minlex");
  add(Role::kVariant, "variant variants variation type kind mode puzzletype gametype sudokutype");
  add(Role::kRules, "rules ruleset constraints");
  add(Role::kRule,
      "cages cage killercages killercage regions zones jigsaw thermos thermometer "
      "thermometers arrows diagonal diagonals"
      " killer windoku thermo antiknight antiking nonconsecutive extraregions extraregion "
      "regionmap");
  add(Role::kTitle, "title name puzzletitle puzzlename caption titel titre ttulo titolo");
  add(Role::kAuthor,
      "author authors authorname creator setter constructor composer by createdby "
      "autor auteur autore");
  add(Role::kSource, "source publisher publication origin quelle fuente");
  add(Role::kDate,
      "published date publishedon publishedat publisheddate publishdate pubdate "
      "publicationdate datepublished datum fecha");
  add(Role::kFirstReceived, "firstreceivedat");
  return table;
}

// Higher for a better claim; 0 for none.
int claim_of(const FieldSurvey& field) {
  if (!could_be_puzzle(field.role)) return 0;
  const bool named = field.role == Role::kPuzzle;
  switch (field.content) {
    case Content::kPuzzle:
      return 7;
    case Content::kMask:
      return 6;
    case Content::kInText:
      return 5;
    case Content::kDamaged:
      return named ? 7 : 3;
    case Content::kFullGrid:
      return named ? 4 : 2;
    case Content::kOther:
      break;
  }
  return named ? 1 : 0;
}

}  // namespace

Role role_of(std::string_view name) {
  static const auto kRoles = make_role_table();
  const std::string bare = bare_name(name);
  if (const auto known = kRoles.find(bare); known != kRoles.end()) return known->second;
  const bool solved =
      contains(bare, "solution") || contains(bare, "answer") || contains(bare, "solved");
  return solved && !contains(bare, "unsolved") ? Role::kSolution : Role::kOther;
}

std::string unnamed_field(std::size_t index) {
  return fmt::format("field {}", index + 1);
}

Content content_of(const AnyGrid& grid) {
  const auto blanks = std::ranges::count(grid.cells(), 0);
  // Regions may count from 0.
  if (blanks == 0 || (blanks == grid.side() && !region_map(grid.cells()).empty()))
    return Content::kFullGrid;
  if (grid.side() < kSide) return Content::kInText;
  return is_mask(grid) ? Content::kMask : Content::kPuzzle;
}

Content content_of(std::string_view value) {
  if (!find_packed_fpuzzles(value).empty()) return Content::kInText;
  if (const auto clues = read_grid_value(value)) return content_of(clues->grid);
  if (const auto clues = clues_in_text(value))
    return is_full(clues->grid) ? Content::kFullGrid : Content::kInText;
  return holds_puzzle(value) ? Content::kDamaged : Content::kOther;
}

void refuse_solution_beside_clues(const AnyGrid& grid, std::string_view name,
                                  std::string_view value) {
  if (!is_full(grid) || value.size() < kCells || role_of(name) != Role::kOther) return;
  if (content_of(value) == Content::kFullGrid || read_grid_value(value) ||
      std::ranges::count_if(value, is_digit) < 3 * 17)
    return;
  throw InputError(Diagnostic{
      "only_solutions",
      "the grid is full, and " + excerpt(name) + " may give its clues in a layout that is not read",
      {"column", "", "can name the full grids, to read them anyway"}});
}

std::optional<std::size_t> find_field(std::span<const FieldSurvey> fields,
                                      std::string_view column) {
  for (const bool exact : {true, false}) {
    for (std::size_t i = 0; i < fields.size(); ++i) {
      if (exact ? fields[i].name == column : lowercase(fields[i].name) == lowercase(column))
        return i;
    }
  }
  const std::uint64_t position = parse_number(column).value_or(0);
  if (position == 0 || position > fields.size()) return std::nullopt;
  return position - 1;
}

std::vector<std::size_t> puzzle_fields(std::span<const FieldSurvey> fields) {
  int best = 1;
  std::vector<std::size_t> found;
  for (std::size_t i = 0; i < fields.size(); ++i) {
    const int claim = claim_of(fields[i]);
    if (claim > best) found.clear();
    best = std::max(best, claim);
    if (claim == best) found.push_back(i);
  }
  // Where none is readable, the first one's fault is what the user needs to hear.
  const auto unreadable = [&](std::size_t i) {
    return fields[i].content == Content::kDamaged || fields[i].content == Content::kOther;
  };
  if (found.size() > 1 && std::ranges::all_of(found, unreadable)) return {found[0]};
  return found;
}

Diagnostic two_puzzle_fields(std::string_view first, std::string_view second) {
  return {"two_puzzle_columns",
          excerpt(first) + " and " + excerpt(second) + " could each be the puzzle",
          {"column", "", "names the one to read"}};
}

Diagnostic no_such_field(std::span<const FieldSurvey> fields, std::string_view column) {
  std::string names;
  for (const FieldSurvey& field : fields.first(std::min<std::size_t>(fields.size(), 12))) {
    names += (names.empty() ? "" : ", ") + excerpt(field.name);
  }
  return {"no_puzzle_column",
          excerpt(column) + " is not among " + names,
          {"column", "", "must name one of them"}};
}

Diagnostic only_solutions(std::string_view name) {
  return {"only_solutions",
          "there is no puzzle, and the grids in " + excerpt(name) + " are not clues by that name",
          {"column", "", "can name them, to read them anyway"}};
}

}  // namespace kopi
