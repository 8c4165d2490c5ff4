#include "catalog/check/common_transform.h"

#include <algorithm>
#include <array>
#include <span>

#include "core/grid/solver.h"
#include "core/match/similar.h"
#include "core/support/sorted.h"
#include "core/support/stop_point.h"
#include "core/symmetry/canonical.h"
#include "core/symmetry/symmetries.h"

namespace kopi {
namespace {

// No solution has more.
constexpr std::size_t kMostSymmetries = 648;
constexpr std::uint64_t kMostTrials = 1 << 21;
constexpr std::size_t kTriedAtOnce = 4096;

template <typename AnyTransform>
auto orders_of(AnyTransform& transform) {
  return std::array{transform.rows.data(), transform.columns.data(), transform.digits.data() + 1};
}

// The ranks of its three permutations, as one number.
std::uint64_t code_of(const Transform& transform) {
  std::uint64_t code = transform.transpose ? 1 : 0;
  for (const std::uint8_t* order : orders_of(transform)) {
    for (int i = 0; i < kSide; ++i) {
      code *= kSide - i;
      for (int later = i + 1; later < kSide; ++later) code += order[later] < order[i] ? 1 : 0;
    }
  }
  return code;
}

Transform transform_of(std::uint64_t code) {
  std::array<int, 3 * kSide> ranks{};
  for (int i = 3 * kSide; i-- > 0; code /= kSide - i % kSide)
    ranks[i] = static_cast<int>(code % (kSide - i % kSide));
  Transform transform{.transpose = code != 0};
  const int* rank = ranks.data();
  for (std::uint8_t* order : orders_of(transform)) {
    for (int i = 0; i < kSide; ++i, ++rank)
      std::rotate(order + i, order + i + *rank, order + i + *rank + 1);
  }
  return transform;
}

// A transform, made ready to be tried on many grids.
class Trial {
 public:
  explicit Trial(const Transform& transform)
      : digits_(transform.digits), is_identity_(transform == Transform()) {
    for (int cell = 0; cell < kCells; ++cell) sources_[cell] = transform.source_of(cell);
  }

  // Whether it gives `from` all but `spare` of the clues of `to`. A wrong one fails in a few rows.
  bool explains(const Grid& from, const Grid& to, int spare) const {
    if (is_identity_) return to.clues() - clues_in_common(from, to) <= spare;
    for (int start = 0; start < kCells && spare >= 0; start += 2 * kSide) {
      for (int cell = start; cell < std::min(start + 2 * kSide, kCells); ++cell)
        spare -=
            int{to.cells[cell] != 0} & int{to.cells[cell] != digits_[from.cells[sources_[cell]]]};
    }
    return spare >= 0;
  }

 private:
  std::array<std::uint8_t, kCells> sources_{};
  std::array<std::uint8_t, kSide + 1> digits_;
  bool is_identity_;
};

}  // namespace

void TransformPoll::Ballots::begin(const Grid& puzzle, bool every_symmetry) {
  puzzle_ = puzzle;
  every_symmetry_ = every_symmetry;
  opened_ = false;
  ++voter_;
}

void TransformPoll::Ballots::add_copy(const Grid& to) {
  add(puzzle_, to, to.clues(),
      puzzle_ == to ? Transform() : transform_between(canonicalize(puzzle_), canonicalize(to)));
}

void TransformPoll::Ballots::add_match(const Grid& to, const Explanation& explanation) {
  const Transform transform = to_transform(explanation.transform);
  if (explanation.kind == MatchKind::kSameSolution) {
    const Solved solved = solve(puzzle_);
    if (solved.solutions == Solutions::kOne) add(solved.solution, to, to.clues(), transform);
  } else {
    add(puzzle_, to,
        explanation.kind == MatchKind::kSimilar
            ? least_shared_if_similar(puzzle_.clues(), to.clues())
            : explanation.shared,
        transform);
  }
}

void TransformPoll::Ballots::add(const Grid& from, const Grid& to, int least,
                                 const Transform& transform) {
  const bool is_first = !std::exchange(opened_, true);
  targets_.push_back({pack(from), pack(to), static_cast<std::uint8_t>(least), is_first});
  votes_.emplace_back(voter_, code_of(transform));
  if (!every_symmetry_ || !is_first) return;
  const auto vote_with = [&](const Grid& symmetric) {
    for (const Transform& symmetry : symmetries_of(symmetric, kMostSymmetries))
      votes_.emplace_back(voter_, code_of(transform.then(symmetry)));
  };
  const Grid moved = transform.apply(from);
  vote_with(to);
  if (moved == to) return;
  vote_with(moved);
  Grid shared = to;
  for (int cell = 0; cell < kCells; ++cell) {
    if (shared.cells[cell] != moved.cells[cell]) shared.cells[cell] = 0;
  }
  vote_with(shared);
}

void TransformPoll::cast(Ballots& ballots) {
  targets_.write({reinterpret_cast<const char*>(ballots.targets_.data()),
                  ballots.targets_.size() * sizeof(Target)});
  target_count_ += ballots.targets_.size();
  sort_distinct(ballots.votes_);
  for (const auto& [voter, code] : ballots.votes_) votes_.push_back(code);
}

std::vector<CommonTransform> TransformPoll::take_leaders() {
  const std::size_t wanted = std::clamp<std::size_t>(kMostTrials / target_count_, 2, 256);
  sort_stoppably(votes_);
  std::vector<std::pair<std::ptrdiff_t, std::uint64_t>> tally;  // The votes are negated.
  const auto trim = [&] {
    std::ranges::sort(tally);
    tally.resize(std::min(tally.size(), wanted));
  };
  for (auto first = votes_.begin(); first != votes_.end();) {
    const auto end = std::find_if(first, votes_.end(), [&](auto code) { return code != *first; });
    tally.emplace_back(first - end, *first);
    if (tally.size() == 4 * wanted) trim();
    first = end;
  }
  trim();
  std::vector<CommonTransform> leaders;
  leaders.reserve(tally.size());
  for (const auto& [votes, code] : tally) leaders.push_back({transform_of(code)});
  return leaders;
}

std::optional<CommonTransform> TransformPoll::count(const Progress& progress) {
  if (target_count_ < 2) return std::nullopt;
  std::vector<CommonTransform> leaders = take_leaders();
  std::vector<Trial> trials;
  trials.reserve(leaders.size());
  for (const CommonTransform& leader : leaders) trials.emplace_back(leader.transform);
  std::vector<std::uint64_t> last_counted(leaders.size());
  std::uint64_t voter = 0;
  std::vector<Target> targets;
  for (std::uint64_t done = 0; done < target_count_; done += targets.size()) {
    progress.report("comparing disguises", done, target_count_);
    targets.resize(std::min<std::uint64_t>(kTriedAtOnce, target_count_ - done));
    targets_.read_at(done * sizeof(Target),
                     {reinterpret_cast<char*>(targets.data()), targets.size() * sizeof(Target)});
    for (const Target& target : targets) {
      if (target.opens_ballot) ++voter;
      const Grid from = unpack(target.from);
      const Grid to = unpack(target.to);
      const int spare = to.clues() - target.least;
      for (std::size_t i = 0; i < leaders.size(); ++i) {
        if (last_counted[i] == voter || !trials[i].explains(from, to, spare)) continue;
        last_counted[i] = voter;
        ++leaders[i].count;
      }
    }
  }
  const CommonTransform best = std::ranges::max(leaders, {}, [](const CommonTransform& one) {
    return std::pair(one.count, kMaxOperations - to_operations(one.transform).size());
  });
  return best.count < 2 ? std::nullopt : std::optional(best);
}

}  // namespace kopi
