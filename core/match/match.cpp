#include "core/match/match.h"

#include <algorithm>
#include <array>
#include <utility>

#include "core/grid/solver.h"
#include "core/match/analyzed_grid.h"
#include "core/match/board_match.h"
#include "core/match/chance.h"
#include "core/match/closest.h"
#include "core/match/similar.h"
#include "core/match/similar_chance.h"
#include "core/match/strength.h"
#include "core/support/stop_point.h"

namespace kopi {
namespace {

// Replays `operations` and lists what still differs. Operations that were written for a part of
// `from` may leave the whole as it is, and are then dropped.
Explanation explanation_by(Operations operations, MatchKind kind, Grid from, const Grid& to) {
  std::size_t kept = 0;
  for (const Operation& operation : operations) {
    const Grid next = operation.apply(from);
    if (next != from) operations[kept++] = operation;
    from = next;
  }
  operations.resize(kept);
  Explanation explanation{kind, std::move(operations), clues_in_common(from, to)};
  explanation.removed.reserve(from.clues() - explanation.shared);
  explanation.added.reserve(to.clues() - explanation.shared);
  for (int cell = 0; cell < kCells; ++cell) {
    if (from.cells[cell] == to.cells[cell]) continue;
    const auto note = [cell](std::vector<Clue>& clues, int digit) {
      if (digit != 0) clues.push_back({cell / kSide + 1, cell % kSide + 1, digit});
    };
    note(explanation.removed, from.cells[cell]);
    note(explanation.added, to.cells[cell]);
  }
  return explanation;
}

// chance_of(count) is the probability that unrelated puzzles share at least `count` clues.
template <typename Chance>
Explanation weighed(Explanation explanation, Chance chance_of) {
  const double chance = chance_of(explanation.shared);
  if (explanation.kind >= MatchKind::kSameSolution) explanation.chance = chance;
  explanation.unusual = chance < kUnusualChance;
  while (chance_of(explanation.usual + 1) >= 0.5) ++explanation.usual;
  return explanation;
}

Explanation weighed(Explanation explanation, const Grid& from, const Grid& to) {
  return weighed(std::move(explanation), [a = from.clues(), b = to.clues()](int count) {
    return chance_of_aligning(count, a, b);
  });
}

void keep_shorter(std::optional<Operations>& best, Operations candidate) {
  if (!best || candidate.size() < best->size()) best = std::move(candidate);
}

Explanation exact_copy(MatchKind kind, Operations operations, int clues) {
  return {kind, std::move(operations), clues, {}, {}, chance_of_copy(clues, clues, clues)};
}

std::optional<Explanation> explain_identical(const Grid& from, const Grid& to) {
  if (from != to) return std::nullopt;
  return exact_copy(MatchKind::kIdentical, {}, from.clues());
}

std::optional<Explanation> explain_equivalent(AnalyzedGrid& from, AnalyzedGrid& to) {
  if (from.grid() == to.grid()) return explain_identical(from.grid(), to.grid());
  if (from.clues() != to.clues() || from.canonical().form != to.canonical().form) {
    return std::nullopt;
  }
  const Transform transform = transform_between(from.canonical(), to.canonical());
  return exact_copy(MatchKind::kEquivalent, to_operations(transform, from.grid()), from.clues());
}

// The operations that carry a core of `from` with `shared` clues onto one of `to`.
std::optional<Operations> align_cores(AnalyzedGrid& from, AnalyzedGrid& to, int shared) {
  constexpr int kDenseClues = 50;
  std::optional<Operations> best;
  const std::span<AnalyzedGrid::Core> targets = to.cores_with(shared);
  for (AnalyzedGrid::Core& core : from.cores_with(shared)) {
    for (AnalyzedGrid::Core& target : targets) {
      if (core.fingerprint != target.fingerprint ||
          (shared >= kDenseClues && from.colouring_of(core) != to.colouring_of(target)))
        continue;
      const Canonical& a = from.canonical_of(core);
      const Canonical& b = to.canonical_of(target);
      if (a.form != b.form) continue;
      keep_shorter(best, to_operations(transform_between(a, b), from.grid_of(core)));
    }
  }
  return best;
}

std::optional<Explanation> explain_edited(AnalyzedGrid& from, AnalyzedGrid& to) {
  // The clue counts leave no choice: an edit shares all but one clue of the fuller grid.
  const int shared = std::max(from.clues(), to.clues()) - 1;
  if (shared < 0 || shared > std::min(from.clues(), to.clues())) return std::nullopt;
  if (from.clues() == to.clues() && align_cores(from, to, from.clues())) return std::nullopt;
  std::optional<Operations> operations = Operations{};
  if (clues_in_common(from.grid(), to.grid()) != shared) operations = align_cores(from, to, shared);
  if (!operations) return std::nullopt;
  Explanation edit =
      explanation_by(std::move(*operations), MatchKind::kEdited, from.grid(), to.grid());
  edit.chance = chance_of_copy(shared, from.clues(), to.clues());
  return weighed(std::move(edit), from.grid(), to.grid());
}

std::optional<Explanation> explain_same_solution(AnalyzedGrid& from, AnalyzedGrid& to) {
  const CanonicalSolution* solution = from.solution();
  const CanonicalSolution* other = solution != nullptr ? to.solution() : nullptr;
  if (other == nullptr || solution->form != other->form) return std::nullopt;

  const Grid target = other->transforms.front().apply(to.grid());
  std::vector<int> shared;
  shared.reserve(solution->transforms.size());
  for (const Transform& transform : solution->transforms) {
    shared.push_back(clues_in_common(transform.apply(from.grid()), target));
  }
  const int most = *std::max_element(shared.begin(), shared.end());
  const Transform back = other->transforms.front().inverse();
  std::optional<Operations> best;
  for (std::size_t i = 0; i < shared.size(); ++i) {
    if (shared[i] != most) continue;
    keep_shorter(best, to_operations(solution->transforms[i].then(back), from.grid()));
  }
  return weighed(
      explanation_by(std::move(best).value(), MatchKind::kSameSolution, from.grid(), to.grid()),
      [&](int count) {
        return chance_on_one_solution(count, from.clues(), to.clues(),
                                      static_cast<int>(shared.size()));
      });
}

// The best that any transform does, as kSimilar if it shares `similar_from` clues and else as
// kDifferent. Nothing if it shares fewer than `least`.
std::optional<Explanation> explain_closest(AnalyzedGrid& from, AnalyzedGrid& to, int least,
                                           int similar_from) {
  const std::optional<Transform> transform = closest_transform(from.grid(), to.grid(), least);
  if (!transform) return std::nullopt;
  // Only the shared clues need to move, which can save operations.
  const Grid target = transform->inverse().apply(to.grid());
  Grid shared = from.grid();
  for (int cell = 0; cell < kCells; ++cell) {
    if (shared.cells[cell] != target.cells[cell]) shared.cells[cell] = 0;
  }
  const MatchKind kind =
      shared.clues() >= similar_from ? MatchKind::kSimilar : MatchKind::kDifferent;
  Explanation explanation =
      weighed(explanation_by(to_operations(*transform, shared), kind, from.grid(), to.grid()),
              from.grid(), to.grid());
  if (kind == MatchKind::kSimilar) explanation.chance = chance_of_similar(from, to, *transform);
  return explanation;
}

constexpr int kNeverSimilar = kCells + 1;

std::optional<Explanation> explain_as(MatchKind kind, AnalyzedGrid& from, AnalyzedGrid& to) {
  switch (kind) {
    case MatchKind::kIdentical:
      return explain_identical(from.grid(), to.grid());
    case MatchKind::kEquivalent:
      return explain_equivalent(from, to);
    case MatchKind::kEdited:
      return explain_edited(from, to);
    case MatchKind::kSameSolution:
      return explain_same_solution(from, to);
    case MatchKind::kSimilar: {
      const int least = least_shared_if_similar(from.clues(), to.clues());
      return explain_closest(from, to, least, least);
    }
    case MatchKind::kDifferent:
      break;
  }
  return explain_closest(from, to, 0, kNeverSimilar);
}

}  // namespace

std::string_view name_of(MatchKind kind) {
  constexpr std::array<std::string_view, 6> kNames{"identical",     "equivalent", "edited",
                                                   "same_solution", "similar",    "different"};
  return kNames.at(static_cast<std::size_t>(kind));
}

int clues_in_common(const Grid& a, const Grid& b) {
  std::uint8_t count = 0;
  for (int cell = 0; cell < kCells; ++cell) {
    count += a.cells[cell] == b.cells[cell] && b.cells[cell] != 0 ? 1 : 0;
  }
  return count;
}

void prefer_transform(const Transform& preferred, const Grid& from, const Grid& to,
                      Explanation& explanation) {
  if (explanation.kind == MatchKind::kIdentical) return;
  const Grid moved = preferred.apply(from);
  if (clues_in_common(moved, to) != explanation.shared) return;
  if (explanation.kind == MatchKind::kSameSolution) {
    const Solved solved = solve(to);
    if (solved.solutions != Solutions::kOne ||
        clues_in_common(moved, solved.solution) != moved.clues())
      return;
  }
  Explanation other = explanation_by(to_operations(preferred), explanation.kind, from, to);
  explanation.transform = std::move(other.transform);
  explanation.removed = std::move(other.removed);
  explanation.added = std::move(other.added);
}

std::optional<Explanation> explain(const AnyGrid& from, const AnyGrid& to, MatchKind kind) {
  return Explainer(from).explain(to, kind);
}

Explanation compare(const Grid& from, const Grid& to, bool deep) {
  AnalyzedGrid first(from);
  AnalyzedGrid second(to);
  for (const auto kind : {MatchKind::kEquivalent, MatchKind::kEdited, MatchKind::kSameSolution}) {
    if (auto explanation = explain_as(kind, first, second)) return std::move(*explanation);
  }
  const int similar_from =
      deep ? least_shared_if_similar(first.clues(), second.clues()) : kNeverSimilar;
  return explain_closest(first, second, 0, similar_from).value();
}

Explainer::Explainer(AnyGrid from) : from_(std::move(from)) {
  if (const Grid* grid = from_.classic()) analyzed_ = std::make_unique<AnalyzedGrid>(*grid);
}

Explainer::Explainer(const Grid& from, const Canonical& canonical)
    : from_(from), analyzed_(std::make_unique<AnalyzedGrid>(from, canonical)) {}

Explainer::~Explainer() = default;

std::optional<Explanation> Explainer::explain(const AnyGrid& to, MatchKind kind) {
  stop_point();
  if (!analyzed_ || to.classic() == nullptr) return explain_boards(from_.board(), to.board(), kind);
  AnalyzedGrid second(*to.classic());
  return explain_as(kind, *analyzed_, second);
}

}  // namespace kopi
