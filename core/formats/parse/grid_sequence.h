#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "core/formats/parse/parse_output.h"

namespace kopi {

// The grids on one set of lines: one, or several side by side.
struct GridGroup {
  std::vector<AnyGrid> grids;
  std::uint64_t line = 0;
  Span span;
  SharedDescription about;
  bool bare = false;                // Nothing but 81 cells on a line, with no heading above.
  std::optional<Grid> solution;     // Stated on that line.
  std::vector<std::string> titles;  // One for each grid, if they differ.
  StatedRules rules;
};

// Tells puzzles from the solutions and saved games that are printed after them. It holds each
// group back until the next is known, so that a puzzle's span can take in its solution.
class GridSequence {
 public:
  // Where a full grid that solves an earlier puzzle is taken for a mere solution.
  enum class Solutions : std::uint8_t { kNowhere, kUnlessBare, kEverywhere };

  GridSequence(ParseOutput& output, Solutions solutions) : output_(output), solutions_(solutions) {}

  // A heading such as "Solutions" or "[State]" says what the grids under it are.
  void heading(std::string_view text);
  // The same for the words in front of one grid, whose rules are no other's.
  void label(std::string_view text);
  // For a heading, a comment or a line such as "Type: Diagonal", which may name rules.
  void note_rules(std::string_view text);
  void add(GridGroup group);
  void flush();
  void finish();

  // True if the next grid on one line is a puzzle whatever it holds.
  // With `after_any`, the last one need not have stood bare.
  bool expects_puzzle(bool after_any = false) const;

 private:
  bool is_solution(const AnyGrid& grid, bool bare);
  bool apply_mask(const GridGroup& group);
  bool drop_filled(GridGroup& group, Role key);
  void apply_regions(GridGroup& group);
  void emit(std::size_t index, const SharedDescription& about);

  ParseOutput& output_;
  Solutions solutions_;
  GridGroup held_;
  StatedRules next_rules_;
  NamedRules heading_;   // Stands until another, or until a puzzle shows that it was a mere title.
  std::string regions_;  // The last map, which may serve several puzzles.
  std::uint64_t skipped_before_held_ = 0;
  SeenPuzzles seen_;
  bool after_solution_ = false;
  std::vector<std::optional<Grid>> stated_;  // The solution of each held grid.
  bool under_solutions_ = false;
  bool under_own_solution_ = false;  // The heading is just "Solution".
  bool under_progress_ = false;
  Role key_ = Role::kOther;  // What the label of the next grid calls it.
  Role held_key_ = Role::kOther;
  bool saw_blanks_ = false;
};

// True if `solution` completes `puzzle`, and that is well clued.
bool is_printed_solution(const AnyGrid& solution, const AnyGrid& puzzle);

}  // namespace kopi
