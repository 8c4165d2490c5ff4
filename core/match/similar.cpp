#include "core/match/similar.h"

#include <array>
#include <bit>
#include <functional>

namespace kopi {
namespace {

// About the logarithm, in tenths of bits, of the ways to place so many clues of one digit. The last
// few are lower than that, as nearly full digits leave each other little room.
constexpr std::array<int, kSide + 1> kInformation{0, 63, 112, 151, 179, 198, 200, 180, 150, 130};
// A part with this much is rare enough to look up.
constexpr int kEnoughInformation = 410;
// Two clues removed and two added leave five digits alone, so five are enough whatever they hold.
constexpr int kEnoughDigits = 5;

constexpr int kSketchBits = 40;  // With the number of clues, SQLite stores that in six bytes.
constexpr std::uint64_t kSketchMask = (std::uint64_t{1} << kSketchBits) - 1;

constexpr std::uint64_t scrambled(std::uint64_t value) {
  value = (value ^ value >> 32) * 0x9e3779b97f4a7c15;
  return value ^ value >> 29;
}

// 2 for the same line, 1 for the same band or stack, else 0.
constexpr int closeness(int line_a, int line_b) {
  return (line_a == line_b ? 1 : 0) + (line_a / 3 == line_b / 3 ? 1 : 0);
}

// A hash for the grid as it stands, and one for it transposed. A transform at most swaps the two.
struct Oriented {
  std::uint64_t upright = 0;
  std::uint64_t transposed = 0;

  std::uint64_t either_way() const { return scrambled(upright) + scrambled(transposed); }
};

// How two clues stand to each other: their rows, their columns, and whether their digits are equal.
// These relations are all that a transform keeps. Each has an odd number, to multiply by.
constexpr auto kRelationFactors = [] {
  const auto factor = [](int rows, int columns, int digits) {
    return scrambled(scrambled(1 + 6 * rows + 2 * columns + digits)) | 1;
  };
  std::array<Oriented, 18> factors;
  for (int i = 0; i < 18; ++i) {
    factors[i] = {factor(i / 6, i / 2 % 3, i % 2), factor(i / 2 % 3, i / 6, i % 2)};
  }
  return factors;
}();

// Hashes parts by colour refinement, which takes a fraction of a canonical form's time. Different
// parts seldom get one hash, and every hit is confirmed on the grids.
class PartHasher {
 public:
  explicit PartHasher(const Grid& grid) {
    std::array<int, kCells> cells;
    for (int cell = 0; cell < kCells; ++cell) {
      if (grid.cells[cell] == 0) continue;
      digits_[clues_] = grid.cells[cell];
      cells[clues_++] = cell;
    }
    for (int i = 0; i < clues_; ++i) {
      for (int j = 0; j < clues_; ++j) {
        relations_[i][j] = 6 * closeness(cells[i] / kSide, cells[j] / kSide) +
                           2 * closeness(cells[i] % kSide, cells[j] % kSide) +
                           (digits_[i] == digits_[j] ? 1 : 0);
      }
    }
  }

  // Bit d - 1 of `digits` stands for the digit d.
  PartKey key_of_part(unsigned digits) {
    const auto in_part = [&](int clue) { return (digits >> (digits_[clue] - 1) & 1) != 0; };
    size_ = 0;
    for (int clue = 0; clue < clues_; ++clue) {
      if (!in_part(clue)) continue;
      colours_[size_] = {1, 1};
      part_[size_++] = clue;
    }
    refine();
    const Oriented whole = refine();
    std::uint64_t sketch = 0;
    for (int clue = 0; clue < clues_; ++clue) {
      if (in_part(clue)) continue;
      sketch |= std::uint64_t{1} << ((view_from(clue).either_way() >> 32) * kSketchBits >> 32);
    }
    return {static_cast<Key>(whole.either_way() >> 32 << 24),
            sketch | static_cast<std::uint64_t>(clues_) << kSketchBits};
  }

 private:
  // The colours of the part's clues, each weighted by its relation to this clue.
  Oriented view_from(int clue) const {
    Oriented sum;
    for (int i = 0; i < size_; ++i) {
      const Oriented& factor = kRelationFactors[relations_[clue][part_[i]]];
      sum.upright += factor.upright * colours_[i].upright;
      sum.transposed += factor.transposed * colours_[i].transposed;
    }
    return sum;
  }

  // Gives each clue of the part its view as its colour, and returns the sum of the colours.
  Oriented refine() {
    Oriented sum;
    for (int i = 0; i < size_; ++i) {
      const Oriented view = view_from(part_[i]);
      next_[i] = {scrambled(view.upright), scrambled(view.transposed)};
      sum.upright += next_[i].upright;
      sum.transposed += next_[i].transposed;
    }
    std::copy_n(next_.begin(), size_, colours_.begin());
    return sum;
  }

  int clues_ = 0;
  std::array<std::uint8_t, kCells> digits_{};
  std::array<std::array<std::uint8_t, kCells>, kCells> relations_{};
  int size_ = 0;  // Of the part in hand.
  std::array<std::uint8_t, kCells> part_{};
  std::array<Oriented, kCells> colours_;
  std::array<Oriented, kCells> next_;
};

struct DigitSet {
  unsigned digits = 0;
  int information = 0;
};

// The sets of digits that are enough, and are not once any digit is left out. That depends on the
// set's own clues alone, so a copy that leaves those clues alone takes the same set.
std::vector<DigitSet> smallest_sufficient_sets(const Grid& grid) {
  std::array<int, kSide + 1> counts{};
  for (const std::uint8_t digit : grid.cells) ++counts[digit];
  std::vector<DigitSet> sets;
  std::array<int, 1 << kSide> information{};
  std::array<int, 1 << kSide> least{kEnoughInformation};  // Of any one of the set's digits.
  const auto is_enough = [](int size, int sum) {
    return size >= kEnoughDigits || sum >= kEnoughInformation;
  };
  for (unsigned digits = 1; digits < information.size(); ++digits) {
    const int lowest = kInformation[std::min(counts[std::countr_zero(digits) + 1], kSide)];
    information[digits] = information[digits & (digits - 1)] + lowest;
    least[digits] = std::min(least[digits & (digits - 1)], lowest);
    const int size = std::popcount(digits);
    if (is_enough(size, information[digits]) &&
        !is_enough(size - 1, information[digits] - least[digits])) {
      sets.push_back({digits, information[digits]});
    }
  }
  std::ranges::stable_sort(sets, std::greater(), &DigitSet::information);
  return sets;
}

}  // namespace

std::vector<PartKey> part_keys(const Grid& grid) {
  std::vector<PartKey> keys;
  if (grid.clues() < least_shared_if_similar(0, 0)) return keys;
  PartHasher hasher(grid);
  for (const DigitSet& set : smallest_sufficient_sets(grid)) {
    const PartKey part = hasher.key_of_part(set.digits);
    if (std::ranges::find(keys, part) == keys.end()) keys.push_back(part);
  }
  return keys;
}

bool may_be_similar(std::uint64_t sketch_a, std::uint64_t sketch_b) {
  const auto clues_a = static_cast<int>(sketch_a >> kSketchBits);
  const auto clues_b = static_cast<int>(sketch_b >> kSketchBits);
  const int needed = least_shared_if_similar(clues_a, clues_b);
  if (needed > std::min(clues_a, clues_b)) return false;
  const std::uint64_t a = sketch_a & kSketchMask;
  const std::uint64_t b = sketch_b & kSketchMask;
  // A bit that only one sketch has stands for a clue that only one grid has.
  return std::popcount(a & ~b) <= clues_a - needed && std::popcount(b & ~a) <= clues_b - needed;
}

}  // namespace kopi
