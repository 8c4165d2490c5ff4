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
  const bool announced = std::exchange(under_own_solution_, false) && held_.grids.size() == 1;
  std::vector<Grid> puzzles;
  std::vector<std::string> titles;
  std::vector<std::optional<Grid>> stated;
  for (const Grid& grid : group.grids) {
    if (is_solution(grid, group, puzzles)) {
      if (!puzzles.empty() && solves(grid, puzzles.back())) stated.back() = grid;
      for (std::size_t i = 0; i < held_.grids.size(); ++i) {
        if (!stated_[i] && (announced || solves(grid, held_.grids[i]))) stated_[i] = grid;
      }
      output_.notice(kSolutionsLeftOut, group.line);
      continue;
    }
    puzzles.push_back(grid);
    if (!group.titles.empty()) titles.push_back(group.titles[&grid - group.grids.data()]);
    stated.push_back(group.solution);
    under_solutions_ = false;
    saw_blanks_ |= !is_full(grid);
  }
  if (puzzles.empty()) {
    const auto solved = [&](const Grid& puzzle) { return solves(group.grids[0], puzzle); };
    if (std::any_of(held_.grids.begin(), held_.grids.end(), solved))
      held_.span.end = group.span.end;
    return;
  }
  flush();
  held_ = std::move(group);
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
      own->title = held_.titles[i];
      about = own;
    }
    output_.add(held_.grids[i], held_.line, about, held_.span, {.solution = stated_[i]});
  }
  held_.grids.clear();
}

bool GridSequence::expects_puzzle() const {
  return solutions_ != Solutions::kEverywhere && !under_solutions_ && !under_progress_ &&
         (held_.grids.empty() || !held_.block);
}

bool GridSequence::is_solution(const Grid& grid, const GridGroup& group,
                               const std::vector<Grid>& beside) {
  if (!is_full(grid)) return false;
  if (under_solutions_ && saw_blanks_) return true;
  const auto solved = [&](const Grid& puzzle) { return is_printed_solution(grid, puzzle); };
  const bool follows = (!beside.empty() && solved(beside.back())) ||
                       std::any_of(held_.grids.begin(), held_.grids.end(), solved);
  if (!follows) return false;
  if (solutions_ == Solutions::kEverywhere) return true;
  return solutions_ == Solutions::kInBlocks && (group.block || (held_.block && beside.empty()));
}

}  // namespace kopi
