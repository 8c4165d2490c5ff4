#include "core/formats/parse/grid_sequence.h"

#include <utility>

#include "core/formats/parse/cells.h"
#include "core/formats/parse/symbols.h"
#include "core/text/text.h"

namespace kopi {

bool is_printed_solution(const AnyGrid& solution, const AnyGrid& puzzle) {
  return is_well_clued(puzzle) && solves(solution, puzzle);
}

void GridSequence::note_rules(std::string_view text) {
  constexpr std::size_t kLongestHeading = 400;
  const std::size_t colon = text.substr(0, 30).find_first_of(":=");
  const std::string_view name = colon == text.npos ? "" : trimmed(text.substr(0, colon));
  const Role role = name.empty() ? Role::kOther : role_of(name);
  if (role == Role::kVariant || role == Role::kRules || role == Role::kRule) {
    next_rules_.add(name, role, text.substr(colon + 1));
    heading_ = {};
  }
  const NamedRules named =
      rules_named_in(contains(name, "ymmetr") ? "" : text.substr(0, kLongestHeading));
  if (named != NamedRules()) heading_ = named;
  // Cages may as well be listed under their grid.
  if (role == Role::kRule && (named.cages || !named.unknown.empty())) held_.rules.heading = named;
}

void GridSequence::heading(std::string_view text) {
  note_rules(text);
  label(text);
}

void GridSequence::label(std::string_view text) {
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
  key_ = words.size() <= 2 ? role_of(lower) : Role::kOther;
}

void GridSequence::add(GridGroup group) {
  if (std::exchange(under_progress_, false)) {
    output_.notice(kEntriesLeftOut, group.line);
    held_.span.end = group.span.end;
    return;
  }
  const Role key = std::exchange(key_, Role::kOther);
  if (apply_mask(group) || drop_filled(group, key)) return;
  apply_regions(group);
  if (group.grids.empty()) return;
  const bool announced = std::exchange(under_own_solution_, false) && held_.grids.size() == 1;
  std::vector<AnyGrid> puzzles;
  std::vector<std::string> titles;
  std::vector<std::optional<Grid>> stated;
  for (const AnyGrid& grid : group.grids) {
    after_solution_ = is_solution(grid, group.bare && held_.bare && !after_solution_);
    if (after_solution_) {
      if (!puzzles.empty() && solves(grid, puzzles.back())) stated.back() = classic_solution(grid);
      for (std::size_t i = 0; i < std::min<std::size_t>(held_.grids.size(), kSide); ++i) {
        if (!stated_[i] && (announced || solves(grid, held_.grids[i])))
          stated_[i] = classic_solution(grid);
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
    const auto solved = [&](const AnyGrid& puzzle) { return solves(group.grids[0], puzzle); };
    if (held_.grids.size() <= kSide && std::ranges::any_of(held_.grids, solved))
      held_.span.end = group.span.end;
    return;
  }
  flush();
  held_ = std::move(group);
  held_key_ = key;
  held_.rules.inherit(std::exchange(next_rules_, {}));
  if (held_.rules.heading == NamedRules()) held_.rules.heading = heading_;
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
    emit(i, about);
    // What was skipped while it was held comes after it.
    if (output_.total() > before)
      output_.entries.back().position = output_.total() + skipped_before_held_;
  }
  held_.grids.clear();
}

void GridSequence::finish() {
  // Rules that no puzzle follows are the last one's.
  held_.rules.inherit(next_rules_);
  flush();
}

void GridSequence::emit(std::size_t index, const SharedDescription& about) {
  const AnyGrid& cells = held_.grids[index];
  if (cells.classic() == nullptr && held_.rules.form != Form::kComplete &&
      !region_map(cells.cells()).empty())
    return output_.attempt(held_.line, [] { throw OtherVariant("jigsaw"); });
  const std::optional<AnyGrid> grid =
      output_.add(cells, held_.line, about, held_.span, {.solution = stated_[index]}, held_.rules);
  const NamedRules& named = held_.rules.heading;
  if (!grid || grid->classic() == nullptr || named == NamedRules()) return;
  output_.notice({"variant_in_caption",
                  "a caption names a variant, but the digits are a classic Sudoku with one "
                  "solution, and were read as that"},
                 held_.line);
  if (named == heading_) heading_ = {};
}

// A map of regions and its clues, in either order, are one puzzle.
void GridSequence::apply_regions(GridGroup& group) {
  const auto apply = [&](AnyGrid& clues, bool is_beside) {
    if (!maps(regions_, clues) || is_full(clues)) return false;
    const Board board = clues.board();
    const AnyGrid jigsaw = with_parts(board, regions_);
    if (!board.boxes()) return jigsaw == clues;
    // Lists of grids that break the rules have some that look like maps.
    const bool is_sure = is_beside && !group.bare && solutions_ != Solutions::kNowhere;
    if (!has_one_solution(jigsaw) && !(is_sure && is_likely(clues) && !has_one_solution(clues)))
      return false;
    clues = jigsaw;
    return true;
  };
  std::vector<AnyGrid> kept;
  for (AnyGrid& grid : group.grids) {
    std::vector<AnyGrid>& before = kept.empty() ? held_.grids : kept;
    if (std::string map = region_map(grid.cells()); !map.empty()) {
      regions_ = std::move(map);
      if (!before.empty() && region_map(before.back().cells()).empty() &&
          apply(before.back(), true)) {
        if (kept.empty()) held_.span.end = group.span.end;
        seen_.add(before.back());
        continue;
      }
    } else if (!regions_.empty()) {
      const bool is_beside = !before.empty() && region_map(before.back().cells()) == regions_;
      if (apply(grid, is_beside) && is_beside) {
        before.pop_back();
        if (&before != &kept && before.empty()) group.span.begin = held_.span.begin;
      }
    }
    kept.push_back(std::move(grid));
  }
  if (kept.size() != group.grids.size()) group.titles.clear();
  group.grids = std::move(kept);
}

bool GridSequence::expects_puzzle(bool after_any) const {
  return heading_ == NamedRules() && regions_.empty() && output_.options().rules.empty() &&
         solutions_ != Solutions::kEverywhere && !under_solutions_ && !under_progress_ &&
         !after_solution_ && (after_any || held_.grids.empty() || held_.bare);
}

bool GridSequence::is_solution(const AnyGrid& grid, bool bare) {
  if (!is_full(grid)) return false;
  if (under_solutions_ && saw_blanks_) return true;
  if (solutions_ == Solutions::kNowhere || (bare && solutions_ == Solutions::kUnlessBare))
    return false;
  return (!held_.grids.empty() && is_printed_solution(grid, held_.grids.back())) ||
         seen_.solved_by(grid, seen_.size());
}

// A grid under a key such as "state:" or "output:" is no puzzle if it fills in its neighbour, which
// may come after it. True if that is `group`.
bool GridSequence::drop_filled(GridGroup& group, Role key) {
  if (held_.grids.size() != 1 || group.grids.size() != 1 || key == held_key_) return false;
  const auto fills = [](const AnyGrid& filled, const AnyGrid& clues) {
    const auto fits = [](int clue, int digit) { return clue == 0 || clue == digit; };
    return is_well_clued(clues) && std::ranges::equal(clues.cells(), filled.cells(), fits);
  };
  if (key == Role::kProgress && fills(group.grids[0], held_.grids[0])) {
    output_.notice(kEntriesLeftOut, group.line);
    held_.span.end = group.span.end;
    return true;
  }
  const bool solved = held_key_ == Role::kSolution && solves(held_.grids[0], group.grids[0]);
  if (solved || (held_key_ == Role::kProgress && key != Role::kSolution &&
                 fills(held_.grids[0], group.grids[0]))) {
    output_.notice(solved ? kSolutionsLeftOut : kEntriesLeftOut, held_.line);
    if (solved) group.solution = classic_solution(held_.grids[0]);
    group.span.begin = held_.span.begin;
    held_.grids.clear();
  }
  return false;
}

// A solution and its mask, in either order, are one puzzle.
bool GridSequence::apply_mask(const GridGroup& group) {
  if (group.bare || held_.grids.size() != 1 || group.grids.size() != 1) return false;
  const bool mask_first = is_mask(held_.grids[0]);
  const AnyGrid solution = (mask_first ? group : held_).grids[0];
  const AnyGrid mask = (mask_first ? held_ : group).grids[0];
  if (!is_full(solution) || !is_mask(mask) || solution.side() != kSide || !obeys_rules(solution))
    return false;
  held_.grids[0] = masked(solution, mask);
  held_.span.end = group.span.end;
  stated_[0] = classic_solution(solution);
  saw_blanks_ = false;
  output_.notice(kMaskApplied, group.line);
  return true;
}

}  // namespace kopi
