#pragma once

#include <cstdint>
#include <memory>
#include <optional>
#include <string_view>
#include <vector>

#include "core/grid/grid.h"
#include "core/match/chance.h"
#include "core/puzzle/any_grid.h"
#include "core/symmetry/operations.h"

// How two grids are related, and the steps from one to the other. Thread-safe. The same two grids
// always give the same answer, and every answer has been replayed.
namespace kopi {

// Strongest first.
enum class MatchKind : std::uint8_t {
  kIdentical,
  kEquivalent,
  kEdited,
  kSameSolution,
  kSimilar,
  kDifferent
};

// "identical", "equivalent", "edited", "same_solution", "similar" or "different".
std::string_view name_of(MatchKind kind);

// As users see it: rows and columns count from 1.
struct Clue {
  int row = 0;
  int column = 0;
  int digit = 0;

  friend bool operator==(const Clue&, const Clue&) = default;
};

// Apply `transform` to the first grid, blank `removed`, write `added`: that is the second grid.
struct Explanation {
  MatchKind kind = MatchKind::kDifferent;
  Operations transform;
  int shared = 0;
  std::vector<Clue> removed;
  std::vector<Clue> added;
  // The probability that two unrelated puzzles share as many clues. For
  // kSameSolution they are taken to have the one solution in common. For kSimilar it also weighs
  // what their solutions and their patterns of cells show.
  std::optional<double> chance;
  // From kEdited on: how many clues such puzzles usually share, and whether this is far more.
  int usual = 0;
  bool unusual = false;

  // False unless both grids are classic. Only then do the last three apply.
  bool is_classic = true;
  std::vector<CellGroup> removed_cages;
  std::vector<CellGroup> added_cages;
  // For kEdited: the two have these clues under other rules, so the steps lead only to the cells.
  bool other_rules = false;
  // For kDifferent: the kinds that were not ruled out.
  std::vector<MatchKind> untried;
};

// Explains a pair that is of `kind`; nothing if it is not. It does not look for a stronger kind,
// except that kEquivalent answers kIdentical for equal grids.
std::optional<Explanation> explain(const AnyGrid& from, const AnyGrid& to, MatchKind kind);

// Explains any pair under its strongest kind. For kSimilar and kDifferent, the transform is one
// with the most clues in common. Unless `deep`, a similar pair counts as different.
Explanation compare(const Grid& from, const Grid& to, bool deep = false);

// Rewrites an explanation with the steps of `preferred`, if that explains the pair as well.
void prefer_transform(const Transform& preferred, const Grid& from, const Grid& to,
                      Explanation& explanation);

// The cells that hold the same digit in both, as they stand.
int clues_in_common(const Grid& a, const Grid& b);

struct Canonical;
class AnalyzedGrid;

// Gives the answers of explain() for one grid against many, and works out that grid's forms and
// solution only once. Unlike the rest of this file it is for one thread at a time.
class Explainer {
 public:
  explicit Explainer(AnyGrid from);
  // For a caller that already has canonicalize(from).
  Explainer(const Grid& from, const Canonical& canonical);
  ~Explainer();
  Explainer(const Explainer&) = delete;
  Explainer& operator=(const Explainer&) = delete;

  std::optional<Explanation> explain(const AnyGrid& to, MatchKind kind);

 private:
  AnyGrid from_;
  std::unique_ptr<AnalyzedGrid> analyzed_;  // If it is classic.
};

}  // namespace kopi
