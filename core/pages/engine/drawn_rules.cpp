#include "core/pages/engine/drawn_rules.h"

#include <algorithm>
#include <array>
#include <cstdint>
#include <functional>
#include <map>
#include <numeric>
#include <set>
#include <string>

#include "core/puzzle/notation.h"

namespace kopi::pages {
namespace {

using Edge = Markings::Edge;
using Measure = std::function<float(const Edge&)>;

constexpr float kLightestBar = 800;  // Black, and a fifteenth of a cell wide.

float inset_on_a_side(const Edge& edge) {
  return std::max(edge.inset[0], edge.inset[1]);
}

float inset_on_both_sides(const Edge& edge) {
  return std::min(edge.inset[0], edge.inset[1]);
}

float quantile_of(const Markings& markings, const Measure& measure, float share) {
  std::vector<float> values(markings.edges().size());
  std::ranges::transform(markings.edges(), values.begin(), measure);
  return quantile(values, share);
}

template <class Labels>
bool divides(const Edge& edge, const Labels& labels) {
  return labels[edge.cells[0]] != labels[edge.cells[1]];
}

// Joins cells across the edges that measure up to `most`, the least first, into parts of at most a
// row's length. Gives each cell the first cell of its part.
std::vector<int> joined(const Markings& markings, const Measure& measure, float most) {
  std::vector<Edge> edges = markings.edges();
  std::ranges::stable_sort(edges, {}, measure);
  std::vector<int> parts(markings.side() * markings.side()), sizes(parts.size(), 1);
  std::iota(parts.begin(), parts.end(), 0);
  for (const Edge& edge : edges) {
    const auto [first, second] = std::minmax({parts[edge.cells[0]], parts[edge.cells[1]]});
    if (measure(edge) > most) break;
    if (first == second || sizes[first] + sizes[second] > markings.side()) continue;
    sizes[first] += sizes[second];
    std::ranges::replace(parts, second, first);
  }
  return parts;
}

// The share of the borders of a board's regions that `measure` misses or adds.
float misfit(const Markings& markings, const Measure& measure, float least, const Board& board) {
  std::array<std::vector<float>, 2> values;  // Within regions, and between them.
  for (const Edge& edge : markings.edges())
    values[divides(edge, board.regions)].push_back(measure(edge));
  const float thin = quantile(values[0], 0.5), heavy = quantile(values[1], 0.5);
  if (heavy < 1.2 * thin + least) return 1;
  const auto is_heavy = [&](float value) { return value > thin + 0.4 * (heavy - thin); };
  const float borders = values[1].size();
  return 1 -
         (std::ranges::count_if(values[1], is_heavy) - std::ranges::count_if(values[0], is_heavy)) /
             borders;
}

std::vector<Board> boxings(int side) {
  std::vector<Board> boards;
  for (int height = 2; height <= side / 2; ++height) {
    if (side % height == 0) boards.push_back(Board::empty({height, side / height}));
  }
  return boards;
}

std::optional<Board> regions_by(const Markings& markings, const Measure& measure, float least) {
  const int side = markings.side();
  std::optional<Board> best;
  float best_misfit = 0.45;
  const auto consider = [&](const Board& board, float worst) {
    const float found = misfit(markings, measure, least, board);
    if (found >= std::min(worst, best_misfit)) return;
    best = board;
    best_misfit = found;
  };
  for (const Board& board : boxings(side)) consider(board, 1);
  if (best_misfit == 0) return best;
  Board irregular{side, std::vector<std::uint8_t>(side * side)};
  std::map<int, int> numbers;
  for (const int part : joined(markings, measure, 1e9))
    irregular.regions.push_back(numbers.emplace(part, numbers.size()).first->second);
  if (std::ssize(numbers) == side) consider(irregular, 0.25);
  return best;
}

std::vector<CellGroup> sets_named(int side, const std::string& rule) {
  return parse_board(std::string(side * side, '.') + "/boxes=1x" + std::to_string(side) + rule)
      .groups;
}

// Whether `measure` is high on the outline of `sets`, and low elsewhere. The borders of regions are
// left out, as their own lines and shades are there.
bool is_outlined(const Markings& markings, const Board& board, const std::vector<CellGroup>& sets,
                 const Measure& measure, float least) {
  std::vector<bool> within(board.cells.size());
  for (const CellGroup& set : sets) {
    for (const int cell : set.cells) within[cell] = true;
  }
  std::array<std::vector<float>, 2> values;
  for (const Edge& edge : markings.edges()) {
    if (!divides(edge, board.regions)) values[divides(edge, within)].push_back(measure(edge));
  }
  const float plain = quantile(values[0], 0.5);
  return quantile(values[1], 0.15) - plain >
         std::max(least, 2 * (quantile(values[0], 0.85) - plain));
}

std::vector<float> weights_of(const Markings& markings, const Board& board, bool borders) {
  std::vector<float> weights;
  for (const Edge& edge : markings.edges()) {
    if (divides(edge, board.regions) == borders) weights.push_back(edge.weight);
  }
  return weights;
}

int count_heavy_within_regions(const Markings& markings, const Board& board, float least) {
  return std::ranges::count_if(markings.edges(), [&](const Edge& edge) {
    return !divides(edge, board.regions) && edge.relief > least;
  });
}

// `walls` is high between cages. A part without a sum is just the cells that no cage has.
std::optional<std::vector<CellGroup>> cages_by(const Markings& markings,
                                               const std::vector<int>& sums, const Measure& walls,
                                               float least) {
  const std::vector<int> parts = joined(markings, walls, least);
  std::map<int, CellGroup> by_part;
  for (int cell = 0; cell < std::ssize(parts); ++cell) {
    CellGroup& cage = by_part[parts[cell]];
    if (sums[cell] != 0 && cage.is_cage()) return std::nullopt;
    cage.cells.push_back(cell);
    cage.sum += sums[cell];
  }
  for (const Edge& edge : markings.edges()) {
    const bool caged = by_part[parts[edge.cells[0]]].is_cage() ||  //
                       by_part[parts[edge.cells[1]]].is_cage();
    if ((walls(edge) > least) != (caged && divides(edge, parts))) return std::nullopt;
  }
  std::vector<CellGroup> cages;
  for (const auto& [part, cage] : by_part) {
    if (!cage.is_cage()) continue;
    const int size = cage.cells.size();
    if (cage.sum < size || cage.sum > size * markings.side()) return std::nullopt;
    cages.push_back(cage);
  }
  return cages;
}

// Stripes, a chequerboard, and the shading of regions or of clues are only decoration.
bool has_shaded_cells(const Markings& markings, const Board& board) {
  std::array<int, 2> pairs{}, steps{};  // Side by side, and one above the other.
  int unlike_clues = 0;
  const float least = markings.faintest_shade() + 4 * quantile_of(markings, &Edge::step, 0.4);
  for (const Edge& edge : markings.edges()) {
    const auto [first, second] = edge.cells;
    const int clues = (board.cells[first] != 0) + (board.cells[second] != 0);
    if (divides(edge, board.regions) || clues == 2) continue;
    const bool step = edge.step > least;
    ++pairs[second != first + 1];
    steps[second != first + 1] += step;
    unlike_clues += step != (clues == 1);
  }
  return std::min(steps[0] + steps[1], unlike_clues) >= 4 && steps[0] < pairs[0] &&
         steps[1] < pairs[1];
}

// Lines through crossings, other than those along the long diagonals.
int count_slants(const Markings& markings, const Board& board) {
  const int side = board.side;
  int count = 0;
  for (int row = 1; row < side; ++row) {
    for (int column = 1; column < side; ++column) {
      for (const int rising : {0, 1}) {
        const int below = row * side + column - rising, above = below - side - 1 + 2 * rising;
        count += (rising ? row + column != side : row != column) &&
                 board.cells[below] * board.cells[above] == 0 &&
                 markings.slant(row, column, rising) > markings.faintest_mark();
      }
    }
  }
  return count;
}

}  // namespace

std::optional<Board> drawn_regions(const Markings& markings) {
  std::optional<Board> board = regions_by(markings, &Edge::weight, markings.faintest_mark());
  if (!board) board = regions_by(markings, &Edge::relief, markings.faintest_mark());
  return board ? board : regions_by(markings, &Edge::step, markings.faintest_shade());
}

std::optional<Board> likeliest_boxes(const Markings& markings) {
  std::optional<Board> best;
  double best_weight = -1;
  for (const Board& board : boxings(markings.side())) {
    const double weight = cv::mean(weights_of(markings, board, true))[0];
    if (weight <= 1.1 * best_weight) continue;
    best = board;
    best_weight = weight;
  }
  return best;
}

bool has_other_heavy_lines(const Markings& markings, const Board& board) {
  const float thin = quantile(weights_of(markings, board, false), 0.4);
  return count_heavy_within_regions(markings, board, 0.7F * thin + 3 * markings.faintest_mark()) >=
         board.side + 3;
}

bool add_lined_diagonals(const Markings& markings, Board& board) {
  const int side = board.side;
  bool added = false;
  for (const bool rising : {false, true}) {
    std::vector<float> slants;
    for (int row = 1; row < side; ++row)
      slants.push_back(markings.slant(row, rising ? side - row : row, rising));
    if (quantile(slants, 0.4) < markings.faintest_shade()) continue;
    board.groups.push_back(sets_named(side, "/diagonal")[rising]);
    added = true;
  }
  return added;
}

void add_outlined_sets(const Markings& markings, Board& board) {
  const auto add = [&](const std::vector<CellGroup>& sets, const Measure& measure, float least) {
    if (!is_outlined(markings, board, sets, measure, least)) return false;
    board.groups.insert(board.groups.end(), sets.begin(), sets.end());
    return true;
  };
  const float shade = markings.faintest_shade(), mark = markings.faintest_mark();
  const std::vector<CellGroup> diagonals = sets_named(board.side, "/diagonal");
  if (!add(diagonals, &Edge::step, shade) && board.side > kMinSide) {
    for (const CellGroup& diagonal : diagonals) add({diagonal}, &Edge::step, shade);
  }
  if (board.side != kSide) return;
  const std::vector<CellGroup> windows = sets_named(kSide, "/windows");
  if (!add(windows, &Edge::step, shade) && !add(windows, inset_on_a_side, mark))
    add(windows, &Edge::relief, 3 * mark);
}

bool add_cages(const Markings& markings, const std::vector<int>& sums, Board& board) {
  // How dark an outline is depends on its dashes, so the threshold is whichever makes sense.
  const std::array<Measure, 4> walls{inset_on_both_sides, inset_on_a_side, &Edge::step,
                                     &Edge::weight};
  for (const Measure& measure : walls) {
    const float high = quantile_of(markings, measure, 0.97);
    for (const float share : {0.25F, 0.15F, 0.35F, 0.08F, 0.5F, 0.03F, 0.7F}) {
      const auto cages = cages_by(markings, sums, measure, share * high);
      if (!cages) continue;
      board.groups.insert(board.groups.end(), cages->begin(), cages->end());
      board.tidy();
      return true;
    }
  }
  return false;
}

Signs unknown_signs(const Markings& markings, const Board& board) {
  const float faintest = markings.faintest_mark();
  const bool plain = board.groups.empty(), caged = board.has_cages();
  const int slants = caged ? 0 : count_slants(markings, board);
  int on_lines = slants, strays = 0, others = 0;
  std::set<int> crossed;  // Rows and columns. A crease runs along one or two.
  for (const Edge& edge : markings.edges()) {
    const bool first = board.cells[edge.cells[0]] == 0, second = board.cells[edge.cells[1]] == 0;
    if ((!first && !second) || (caged && inset_on_a_side(edge) > faintest / 2)) continue;
    const bool stray = edge.stray > faintest;
    strays += stray;
    if (const auto [from, to] = edge.cells; !stray && std::ranges::min(edge.bump) > faintest) {
      ++on_lines;
      crossed.insert(to == from + 1 ? from / board.side : board.side + from % board.side);
    }
    others += !caged && std::max(first * edge.bump[0], second * edge.bump[1]) > faintest;
    others += plain && first && second && inset_on_both_sides(edge) > faintest;
  }
  int blanks = 0, inked = 0, shapes = 0;
  for (int cell = 0; plain && cell < std::ssize(board.cells); ++cell) {
    if (board.cells[cell] != 0) continue;
    ++blanks;
    if (!markings.is_inked(cell)) continue;
    ++inked;
    shapes += markings.is_symmetric(cell);
  }
  if (inked == blanks) inked = shapes = 0;  // A dot may stand for a blank.
  const bool shaded = plain && has_shaded_cells(markings, board);
  const bool barred = plain && count_heavy_within_regions(markings, board, kLightestBar) >= 3;
  const bool lined = on_lines >= 2 + 2 * strays;
  const bool filled = strays < 2 && (shaded || barred || (shapes >= 2 && 2 * shapes > inked));
  if (lined && slants + crossed.size() >= 4) return Signs::kSure;
  if (markings.is_clean() && (lined || filled)) return Signs::kClear;
  if (barred || others + on_lines + strays >= 8) return Signs::kMany;
  return shaded || others + on_lines + inked >= 3 ? Signs::kFew : Signs::kNone;
}

}  // namespace kopi::pages
