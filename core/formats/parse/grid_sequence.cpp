#include "core/formats/parse/grid_sequence.h"

#include <utility>

#include "core/formats/parse/cells.h"
#include "core/text/text.h"

namespace kopi {

bool is_printed_solution(const Grid& solution, const Grid& puzzle) {
  return is_well_clued(puzzle) && solves(solution, puzzle);
}

void GridSequence::heading(std::string_view text) {
  const std::string lower = lowercase(text.substr(0, 80));
  const std::vector<std::string_view> words = split_words(lower, " \t[]():,;*=-_#.0123456789");
  if (words.empty()) return;
  const auto names_solutions = [](std::string_view word) {
    return is_one_of(word, {"solution", "solutions", "answer", "answers", "solved"});
  };
  if (names_solutions(words.front()) || (words.size() == 2 && names_solutions(words.back()))) {
    under_solutions_ = true;
  }
  under_own_solution_ = trimmed(lower, " \t[]:*=-_#\"") == "solution";
  under_progress_ = lower == "[state]";
}

void GridSequence::add(GridGroup group) {
  if (std::exchange(under_progress_, false)) {
    output_.notice(kEntriesLeftOut, group.line);
    held_.span.end = group.span.end;
    return;
  }
  if (apply_mask(group)) return;
  const bool announced = std::exchange(under_own_solution_, false) && held_.grids.size() == 1;
  std::vector<Grid> puzzles;
  std::vector<std::string> titles;
  std::vector<std::optional<Grid>> stated;
  for (const Grid& grid : group.grids) {
    after_solution_ = is_solution(grid, group.bare && held_.bare && !after_solution_);
    if (after_solution_) {
      if (!puzzles.empty() && solves(grid, puzzles.back())) stated.back() = grid;
      for (std::size_t i = 0; i < std::min<std::size_t>(held_.grids.size(), kSide); ++i) {
        if (!stated_[i] && (announced || solves(grid, held_.grids[i]))) stated_[i] = grid;
      }
      output_.notice(kSolutionsLeftOut, group.line);
      continue;
    }
    puzzles.push_back(grid);
    seen_.add(grid);
    if (!group.titles.empty()) titles.push_back(group.titles[&grid - group.grids.data()]);
    stated.push_back(group.solution);
    under_solutions_ = false;
    saw_blanks_ |= !is_full(grid);
  }
  if (puzzles.empty()) {
    const auto solved = [&](const Grid& puzzle) { return solves(group.grids[0], puzzle); };
    if (held_.grids.size() <= kSide && std::ranges::any_of(held_.grids, solved))
      held_.span.end = group.span.end;
    return;
  }
  flush();
  held_ = std::move(group);
  skipped_before_held_ = output_.notes().skipped_total + output_.notes().idle_rows;
  held_.grids = std::move(puzzles);
  held_.titles = std::move(titles);
  stated_ = std::move(stated);
}

void GridSequence::flush() {
  for (std::size_t i = 0; i < held_.grids.size(); ++i) {
    SharedDescription about = held_.about;
    if (!held_.titles.empty()) {
      output_.dates.settle(output_);
      const auto own = std::make_shared<Metadata>(*about);
      own->title = to_utf8(held_.titles[i]);
      about = own;
    }
    const std::uint64_t before = output_.total();
    output_.add(held_.grids[i], held_.line, about, held_.span, {.solution = stated_[i]});
    // What was skipped while it was held comes after it.
    if (output_.total() > before)
      output_.entries.back().position = output_.total() + skipped_before_held_;
  }
  held_.grids.clear();
}

bool GridSequence::expects_puzzle() const {
  return solutions_ != Solutions::kEverywhere && !under_solutions_ && !under_progress_ &&
         !after_solution_ && (held_.grids.empty() || held_.bare);
}

bool GridSequence::is_solution(const Grid& grid, bool bare) {
  if (!is_full(grid)) return false;
  if (under_solutions_ && saw_blanks_) return true;
  if (solutions_ == Solutions::kNowhere || (bare && solutions_ == Solutions::kUnlessBare))
    return false;
  return (!held_.grids.empty() && is_printed_solution(grid, held_.grids.back())) ||
         seen_.solved_by(grid, seen_.size());
}

// A solution and its mask, in either order, are one puzzle.
bool GridSequence::apply_mask(const GridGroup& group) {
  if (group.bare || held_.grids.size() != 1 || group.grids.size() != 1) return false;
  const bool mask_first = is_mask(held_.grids[0]);
  const Grid solution = (mask_first ? group : held_).grids[0];
  const Grid mask = (mask_first ? held_ : group).grids[0];
  if (!is_full(solution) || !is_mask(mask) || !obeys_rules(solution)) return false;
  held_.grids[0] = masked(solution, mask);
  held_.span.end = group.span.end;
  stated_[0] = solution;
  saw_blanks_ = false;
  output_.notice(kMaskApplied, group.line);
  return true;
}

}  // namespace kopi
