#include "core/match/board_match.h"

#include <algorithm>
#include <cstdlib>
#include <iterator>
#include <map>
#include <optional>
#include <set>
#include <utility>

#include "core/match/board_keys.h"
#include "core/symmetry/general/board_form.h"
#include "core/symmetry/general/board_steps.h"

namespace kopi {
namespace {

// The most ways that are tried to lay one puzzle on another's symmetric solution.
constexpr std::size_t kMostAlignments = 4096;

std::vector<Clue> clues_only_in(const Board& board, const Board& other) {
  std::vector<Clue> clues;
  for (int cell = 0; cell < std::ssize(board.cells); ++cell) {
    const int digit = board.cells[cell];
    if (digit != 0 && (other.side != board.side || other.cells[cell] != digit))
      clues.push_back({cell / board.side + 1, cell % board.side + 1, digit});
  }
  return clues;
}

std::vector<CellGroup> cages_only_in(const Board& board, const Board& other) {
  std::vector<CellGroup> cages;
  for (const CellGroup& group : board.groups) {
    if (group.is_cage() &&
        (other.side != board.side || !std::ranges::binary_search(other.groups, group)))
      cages.push_back(group);
  }
  return cages;
}

BoardExplanation explained(MatchKind kind, const BoardTransform& transform, const Board& from,
                           const Board& to) {
  const Board moved = transform.apply(from);
  BoardExplanation explanation{{kind, to_operations(transform, from)}};
  explanation.removed = clues_only_in(moved, to);
  explanation.added = clues_only_in(to, moved);
  explanation.shared = from.clues() - static_cast<int>(explanation.removed.size());
  explanation.removed_cages = cages_only_in(moved, to);
  explanation.added_cages = cages_only_in(to, moved);
  return explanation;
}

// A transform that carries a core of `from` onto one of `to`, with few steps.
std::optional<BoardTransform> align_board_cores(const Board& from, const Board& to) {
  // An edit that needs no disguise is told without one, and needs no form.
  std::set<Digest> as_they_stand;
  bool in_place = false;
  for_each_core(to, [&](const Board& core) { as_they_stand.insert(hash_of(core)); });
  for_each_core(from,
                [&](const Board& core) { in_place |= as_they_stand.contains(hash_of(core)); });
  if (in_place) return BoardTransform();

  std::map<Digest, BoardTransform> ways_back;
  for_each_core(to, [&](const Board& core) {
    const CanonicalBoard canonical = canonicalize(core);
    ways_back.emplace(hash_of(canonical.form), canonical.transform.inverse());
  });
  std::optional<BoardTransform> best;
  std::size_t fewest = 0;
  for_each_core(from, [&](const Board& core) {
    const CanonicalBoard canonical = canonicalize(core);
    const auto back = ways_back.find(hash_of(canonical.form));
    if (back == ways_back.end()) return;
    const BoardTransform transform = canonical.transform.then(back->second);
    const std::size_t steps = to_operations(transform, from).size();
    if (best && fewest <= steps) return;
    best = transform;
    fewest = steps;
  });
  return best;
}

// Of the transforms that are `first` after symmetries of the solution, one that shares the most.
BoardTransform best_alignment(const BoardTransform& first,
                              const std::vector<BoardTransform>& symmetries, const Board& from,
                              const Board& to) {
  std::vector<BoardTransform> ways{first};
  std::set<BoardTransform> seen{first};
  for (std::size_t i = 0; i < ways.size(); ++i) {
    for (const BoardTransform& symmetry : symmetries) {
      const BoardTransform way = symmetry.then(ways[i]);
      if (ways.size() < kMostAlignments && seen.insert(way).second) ways.push_back(way);
    }
  }
  std::vector<std::size_t> losses;
  losses.reserve(ways.size());
  for (const BoardTransform& way : ways) {
    const Board moved = way.apply(from);
    losses.push_back(clues_only_in(moved, to).size() + cages_only_in(moved, to).size());
  }
  return ways[std::ranges::min_element(losses) - losses.begin()];
}

}  // namespace

BoardExplanation compare(const Board& from, const Board& to, bool deep) {
  if (const auto a = from.classic(), b = to.classic(); a && b)
    return {compare(*a, *b, deep), {}, {}, /*is_classic=*/true};
  if (from == to) return explained(MatchKind::kIdentical, {}, from, to);
  BoardExplanation different = explained(MatchKind::kDifferent, {}, from, to);
  if (from.side != to.side) return different;

  const CanonicalBoard source = canonicalize(from);
  const CanonicalBoard target = canonicalize(to);
  if (source.form == target.form)
    return explained(MatchKind::kEquivalent, transform_between(source, target), from, to);
  if (std::abs(from.clues() - to.clues()) <= 1) {
    if (const auto transform = align_board_cores(from, to))
      return explained(MatchKind::kEdited, *transform, from, to);
  }

  different.untried = {MatchKind::kSameSolution, MatchKind::kSimilar};
  if (from.side < kLeastSideForSameSolution) return different;
  const BoardSolution first = solve_form(source.form);
  const BoardSolution second = solve_form(target.form);
  if (first.solutions == Solutions::kUnknown || second.solutions == Solutions::kUnknown)
    return different;
  different.untried = {MatchKind::kSimilar};
  if (!first.compared || !second.compared) return different;
  const CanonicalBoard solution = canonicalize(source.transform.inverse().apply(*first.compared));
  const CanonicalBoard other = canonicalize(target.transform.inverse().apply(*second.compared));
  if (solution.form != other.form) return different;
  return explained(
      MatchKind::kSameSolution,
      best_alignment(transform_between(solution, other), solution.symmetries, from, to), from, to);
}

}  // namespace kopi
