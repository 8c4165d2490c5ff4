#pragma once

#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "core/formats/metadata/fields.h"
#include "core/formats/parse/cells.h"
#include "core/puzzle/rule_words.h"

namespace kopi {

// What a file says of a puzzle's rules apart from its cells.
struct StatedRules {
  Form form = Form::kCellsAlone;
  bool has_type = false;  // It says which rules there are, if only that they are the classic ones.
  bool is_ipuz = false;   // Whose cells are a column and a row.
  int side = 0;           // If it is stated.
  std::string odd_type;   // One that kopi does not know, and that may be a variant.
  NamedRules named;       // By a type or a flag, which is taken at its word.
  NamedRules heading;     // By what may be a mere title.
  std::string parts;      // In the notation.
  // The names and values of fields that list regions, cages or extra sets.
  std::vector<std::pair<std::string, std::string>> shapes;

  // Takes any field. True if it was a rule's data, and so is no detail of the puzzle.
  bool add(std::string_view name, Role role, std::string_view value);
  // Prose can name a rule to deny it, or give one that has no name, so it counts as a heading.
  void add_prose(std::string_view text);
  // Takes the rules that a share link names in its path. Other text passes.
  void add_link(std::string_view text);
  // Takes what `outer`, which is said of a whole file or group, has and this has not.
  void inherit(const StatedRules& outer);

  // For a killer that is given by its cages alone. Throws OtherVariant if its side is unknown.
  AnyGrid empty_grid() const;
  // `option` is ReadOptions::rules. Throws OtherVariant, or InputError for faulty data.
  AnyGrid applied_to(const AnyGrid& grid, std::string_view option) const;
};

// `board` with more parts of the notation. Boxes or regions among them replace its own.
Board with_parts(const Board& board, std::string_view parts);
std::string part_for(const CellGroup& group);

bool has_one_solution(const AnyGrid& grid);

}  // namespace kopi
