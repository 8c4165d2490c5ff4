#include "core/match/board_match.h"

#include <algorithm>
#include <array>
#include <cstdint>
#include <cstdlib>
#include <functional>
#include <iterator>
#include <map>
#include <optional>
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

Explanation explained(MatchKind kind, const BoardTransform& transform, const Board& from,
                      const Board& to, bool other_rules = false) {
  Board start = from;
  if (other_rules) std::erase_if(start.groups, std::mem_fn(&CellGroup::is_cage));
  Explanation explanation{.kind = kind,
                          .transform = to_operations(transform, start),
                          .is_classic = false,
                          .other_rules = other_rules};
  const Board moved = transform.apply(start);
  explanation.removed = clues_only_in(moved, to);
  explanation.added = clues_only_in(to, moved);
  explanation.shared = from.clues() - static_cast<int>(explanation.removed.size());
  if (other_rules) return explanation;
  explanation.removed_cages = cages_only_in(moved, to);
  explanation.added_cages = cages_only_in(to, moved);
  return explanation;
}

// The same for equivalent boards, and far cheaper than a form.
std::uint64_t board_fingerprint(const Board& board) {
  const auto mixed = [](std::uint64_t x) {
    x *= 0x9e3779b97f4a7c15;
    return (x ^ x >> 29) * x;
  };
  std::array<std::array<int, kMaxSide + 1>, 3> counts{};
  for (int cell = 0; cell < board.side * board.side; ++cell) {
    if (board.cells[cell] == 0) continue;
    ++counts[0][cell / board.side];
    ++counts[1][cell % board.side];
    counts[2][board.cells[cell]] += kMaxSide + 1;
  }
  std::uint64_t sum = 0;
  for (const auto& sort : counts) {
    for (const int count : sort) sum += mixed(count);
  }
  for (const CellGroup& group : board.groups)
    sum += mixed(group.cells.size() << 20 | std::min(group.sum, group.inverted_sum(board.side)));
  return sum;
}

// A transform that carries a core of `from` onto one of `to`, with few steps.
std::optional<BoardTransform> align_board_cores(const Board& from, const Board& to, Cores cores) {
  struct Target {
    Board core;
    std::optional<CanonicalBoard> canonical;
  };
  std::map<std::uint64_t, std::vector<Target>> targets;
  for_each_core(to, cores,
                [&](const Board& core) { targets[board_fingerprint(core)].push_back({core}); });
  std::optional<BoardTransform> best;
  std::size_t fewest = 0;
  for_each_core(from, cores, [&](const Board& core) {
    if (best && fewest == 0) return;
    std::optional<CanonicalBoard> own;
    for (auto& [target, canonical] : targets[board_fingerprint(core)]) {
      if (!own) own = canonicalize(core);
      if (!canonical) canonical = canonicalize(target);
      if (own->form != canonical->form) continue;
      // An edit that needs no disguise is told without one.
      const auto way = core == target ? BoardTransform() : transform_between(*own, *canonical);
      const std::size_t steps = to_operations(way, core).size();
      if (best && fewest <= steps) continue;
      best = way;
      fewest = steps;
    }
  });
  return best;
}

std::optional<Explanation> explain_board_edit(const Board& from, const Board& to) {
  if (std::abs(from.clues() - to.clues()) > 1) return std::nullopt;
  if (const auto way = align_board_cores(from, to, Cores::kSameRules))
    return explained(MatchKind::kEdited, *way, from, to);
  const Cores cores = from.boxes() && to.boxes() ? Cores::kOwnRegions : Cores::kAnyRegions;
  if (const auto way = align_board_cores(from, to, cores))
    return explained(MatchKind::kEdited, *way, from, to, /*other_rules=*/true);
  return std::nullopt;
}

// Of the transforms that lay the one solution on the other, it takes one that shares the most.
// `gave_up` is set if the solver did.
std::optional<Explanation> explain_board_solution(const Board& from, const Board& to,
                                                  bool& gave_up) {
  std::vector<CanonicalBoard> solutions;
  for (const Board* board : {&from, &to}) {
    const CanonicalBoard canonical = canonicalize(*board);
    const BoardSolution solved = solve_form(canonical.form);
    gave_up |= solved.solutions == Solutions::kUnknown;
    if (solved.compared)
      solutions.push_back(canonicalize(canonical.transform.inverse().apply(*solved.compared)));
  }
  if (solutions.size() < 2 || solutions[0].form != solutions[1].form) return std::nullopt;
  const auto loss = [&](const BoardTransform& way) {
    const Board moved = way.apply(from);
    return clues_only_in(moved, to).size() + cages_only_in(moved, to).size();
  };
  const std::vector<BoardTransform> ways = after_symmetries(
      transform_between(solutions[0], solutions[1]), solutions[0].symmetries, kMostAlignments);
  return explained(MatchKind::kSameSolution, std::ranges::min(ways, {}, loss), from, to);
}

}  // namespace

std::optional<Explanation> explain_boards(const Board& from, const Board& to, MatchKind kind) {
  if (from.side != to.side) return std::nullopt;
  if (kind <= MatchKind::kEquivalent && from == to)
    return explained(MatchKind::kIdentical, {}, from, to);
  if (kind == MatchKind::kEdited) return explain_board_edit(from, to);
  if (bool gave_up = false; kind == MatchKind::kSameSolution)
    return explain_board_solution(from, to, gave_up);
  const CanonicalBoard source = canonicalize(from);
  const CanonicalBoard target = canonicalize(to);
  if (kind == MatchKind::kEquivalent && source.form == target.form)
    return explained(kind, transform_between(source, target), from, to);
  // Regions that are only shuffled boxes are a classic puzzle in disguise.
  const std::optional<Grid> a = source.form.classic();
  const std::optional<Grid> b = target.form.classic();
  const auto similar = kind == MatchKind::kSimilar && a && b ? explain(*a, *b, kind) : std::nullopt;
  if (!similar) return std::nullopt;
  const BoardTransform way =
      source.transform.then(BoardTransform::of(to_transform(similar->transform)));
  return explained(kind, way.then(target.transform.inverse()), from, to);
}

Explanation compare(const Board& from, const Board& to, bool deep) {
  if (const auto a = from.classic(), b = to.classic(); a && b) return compare(*a, *b, deep);
  for (const MatchKind kind : {MatchKind::kEquivalent, MatchKind::kEdited}) {
    if (auto explanation = explain_boards(from, to, kind)) return std::move(*explanation);
  }
  Explanation different = explained(MatchKind::kDifferent, {}, from, to);
  if (from.side != to.side) return different;
  bool untried = from.side < kLeastSideForSameSolution;
  if (auto explanation = untried ? std::nullopt : explain_board_solution(from, to, untried))
    return std::move(*explanation);
  if (untried) different.untried.push_back(MatchKind::kSameSolution);
  different.untried.push_back(MatchKind::kSimilar);
  return different;
}

}  // namespace kopi
