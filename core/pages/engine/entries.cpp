#include "core/pages/engine/entries.h"

#include <algorithm>
#include <array>
#include <cmath>
#include <cstdint>
#include <functional>
#include <set>
#include <tuple>
#include <utility>

#include "core/pages/engine/cell_looks.h"
#include "core/pages/engine/grid_choice.h"
#include "core/pages/engine/markings.h"
#include "core/puzzle/board_solver.h"

namespace kopi::pages {
namespace {

using Cells = std::vector<int>;

// Chances of being an entry that leave a cell doubtful, and let the rules decide.
constexpr float kLikely = 0.8;
constexpr float kUnlikely = 0.2;
constexpr float kHidden = 0.5;  // A highlight hides the cell's style.

constexpr float kWorthOfATwin = 5;  // It divides the chance of a misreading.
constexpr float kOddsAgainstALetter = 20;
constexpr int kMostClues = 50;  // Of 81, before some are thought to be entries in the same style.

// On a logarithmic scale.
float odds_of(float chance) {
  return std::log((chance + 3e-4F) / (1 - chance + 3e-4F));
}

float chance_at(float odds) {
  return 1 / (1 + std::exp(-odds));
}

// Gives each digit of a grid its chance of being an entry.
class EntryFinder {
 public:
  EntryFinder(const Picture& picture, const Lattice& lattice, const Board& rules,
              const GridChances& chances)
      : rules_(rules),
        chances_(chances),
        look_(look_at(picture, lattice, chances)),
        digits_(chances.size()),
        entry_(chances.size()) {
    std::ranges::transform(look_.cells, digits_.begin(), &CellLook::digit);
    if (clues().empty()) return;
    find_handwriting();
    find_other_styles();
    spare_crossed_cells();
    find_unshaded_cells();
    find_slight_marks();
    if (look_.is_flat) doubt_unlike_clues();
    weigh_the_pattern();
    doubt_what_leaves_no_puzzle();
  }

  float chance(int cell) const { return entry_[cell]; }
  int handwritten() const { return handwritten_; }
  // On a photo, it takes a drawn rule to tell a line from dirt or a long stroke of a pen.
  bool is_crossed(int cell) const {
    return look_.cells[cell].is_crossed && (look_.is_flat || is_in_group(rules_, cell));
  }
  // The network takes a sharp 8 or 6 for a letter now and then.
  bool is_no_letter(int cell) const { return look_.is_flat && is_clue(cell); }

  // Whether the sure digit that is nearest to it in shape is a twin.
  bool is_confirmed(int cell) const {
    if (digits_[cell] == 0) return false;
    std::pair<double, int> nearest{0.97, 0};
    for (const int other : clues()) {
      if (other == cell || chances_[other][digits_[other]] < 0.95) continue;
      nearest = std::max(nearest,
                         {look_.cells[cell].shape.dot(look_.cells[other].shape), digits_[other]});
    }
    return nearest.second == digits_[cell];
  }

 private:
  int count() const { return static_cast<int>(digits_.size()); }
  bool is_clue(int cell) const { return digits_[cell] != 0 && entry_[cell] <= kHidden; }
  // Neither its style nor its lack of a twin tells anything.
  bool is_print_in_shadow(int cell) const {
    return !look_.is_flat && look_.cells[cell].is_half_lit && chances_[cell].by_hand < 0.5;
  }

  Cells clues() const {
    Cells cells;
    for (int cell = 0; cell < count(); ++cell) {
      if (is_clue(cell)) cells.push_back(cell);
    }
    return cells;
  }

  template <typename Trait>
  float mean(const Cells& cells, Trait trait) const {
    float sum = 0;
    for (const int cell : cells) sum += std::invoke(trait, look_.cells[cell]);
    return sum / static_cast<float>(cells.size());
  }

  std::set<int> digits_in(const Cells& cells) const {
    std::set<int> digits;
    for (const int cell : cells) digits.insert(digits_[cell]);
    return digits;
  }

  SolvedBoard solved(const Cells& cells) const {
    Board board = rules_;
    std::ranges::fill(board.cells, 0);
    for (const int cell : cells)
      board.cells[cell] = digits_[cell] <= board.side ? digits_[cell] : 0;
    return solve(board);
  }

  // The share of them whose opposite through the centre is also one of them.
  float symmetry(const Cells& cells) const {
    const auto is_paired = [&](int cell) {
      return std::ranges::count(cells, count() - 1 - cell) > 0;
    };
    return static_cast<float>(std::ranges::count_if(cells, is_paired)) /
           static_cast<float>(cells.size());
  }

  void mark(const Cells& cells, float chance) {
    for (const int cell : cells) entry_[cell] = chance;
  }

  // Print repeats itself exactly, as no hand does. This is how far a digit is from its closest
  // twin, on a logarithmic scale; above 0 if there is no other of its kind.
  float unlikeness(int cell) const {
    float best = 0;
    for (int other = 0; other < count(); ++other) {
      if (other != cell && digits_[other] == digits_[cell])
        best = std::max<float>(best, look_.cells[cell].shape.dot(look_.cells[other].shape));
    }
    return std::log(1.003F - best);
  }

  // Adds up the logarithms of the odds that the network, twins and style each give.
  void find_handwriting() {
    Cells all = clues();
    std::vector<float> odds(count()), apart(count()), closest;
    for (const int cell : all) closest.push_back(apart[cell] = unlikeness(cell));
    const float like_print =
        std::clamp(quantile(closest, 0.2), look_.is_flat ? -4.4F : -5.7F, -3.3F);
    for (const int cell : all) {
      apart[cell] =
          apart[cell] > 0 ? 0 : std::clamp(2.5F * (apart[cell] - like_print - 1.7F), -5.0F, 3.0F);
      odds[cell] = 0.6F * odds_of(chances_[cell].by_hand) + std::min(apart[cell], 0.0F);
    }
    const auto odds_for = [&](int cell) { return odds[cell]; };
    std::ranges::sort(all, {}, odds_for);
    const Cells print(all.begin(), all.begin() + std::min<int>(all.size(), 3 * rules_.side / 2));
    const std::vector<float> strays = distances_from(look_, print);
    for (const int cell : all) {
      // On a screen, either of two styles may be the one that looks most like print.
      if (!look_.is_flat) odds[cell] += std::clamp(4 * std::log(strays[cell] / 5.5F), -3.0F, 6.5F);
    }
    // The only clue of its digit has no twin either, but comes first.
    std::ranges::sort(all, {}, odds_for);
    std::set<int> seen;
    int missed = 0;  // Twinless digits that pass for print. Three may be blotted clues.
    for (const int cell : all) {
      apart[cell] = seen.insert(digits_[cell]).second ? 0 : std::max(apart[cell], 0.0F);
      odds[cell] += apart[cell];
      if (is_print_in_shadow(cell)) continue;
      missed += apart[cell] > 1.5 && chances_[cell].by_hand < 0.5;
      handwritten_ += odds[cell] > 4 && chances_[cell][digits_[cell]] > 0.8;  // Not a smudge.
    }
    // Lacking a twin tells more where the print is sharp, or the hand is neat enough to pass for
    // it.
    const float sharpness = std::max(-5.3F - like_print, 0.0F);
    const float neatness = handwritten_ + sharpness > 0.2 ? std::clamp(missed - 3, 0, 4) : 0;
    for (const int cell : all) {
      entry_[cell] = chance_at(odds[cell] + (3 * sharpness + 0.4F * neatness) * apart[cell] +
                               (handwritten_ > 0 ? 0.5F : -3));
    }
    // A puzzle may have been copied out by hand.
    if (std::ssize(clues()) < rules_.side && handwritten_ > 0) mark(all, kUnlikely);
  }

  // How much a style is like that of clues: plain, upright, bold, large, strong, symmetric and few.
  float merit(const Cells& style) const {
    const float tint = mean(style, [](const CellLook& look) { return cv::norm(look.tint()); });
    const float share = static_cast<float>(style.size()) / static_cast<float>(count());
    return 5 * mean(style, &CellLook::weight) + 8 * mean(style, &CellLook::height) +
           std::abs(mean(style, &CellLook::contrast)) / 200 - 5 * mean(style, &CellLook::slant) -
           std::min(tint / 100, 1.3F) + (symmetry(style) > 0.9 ? 2.0F : 0.0F) -
           10 * std::max(share - 0.47F, 0.0F);
  }

  // Whether it alone has one solution, or has with a digit that may be highlighted.
  bool makes_a_puzzle(const Cells& style, const CellGroups& others) const {
    return solved(style).solutions == Solutions::kOne ||
           std::ranges::any_of(others, [&](Cells more) {
             if (digits_in(more).size() > 1) return false;
             more.insert(more.end(), style.begin(), style.end());
             return solved(more).solutions == Solutions::kOne;
           });
  }

  bool share_an_ink(const Cells& some, const Cells& others) const {
    return std::ranges::any_of(others, [&](int cell) {
      return cv::norm(look_.cells[cell].ink - look_.cells[some[0]].ink) < 25;
    });
  }

  // An app may light up the cell under its cursor, or all the cells of one digit.
  float chance_of_a_few(const Cells& cells, const Cells& clue_style) const {
    const CellLook& look = look_.cells[cells[0]];
    const SolvedBoard answer = solved(clue_style);
    if (answer.solutions == Solutions::kOne && answer.solution.cells[cells[0]] != digits_[cells[0]])
      return 1;
    if (!look_.is_flat) {  // A stain or a crease changes the size of a digit, but seldom its ink.
      if (handwritten_ > 1) return kLikely;
      const bool is_spoilt = cells.size() < 3 && share_an_ink(cells, clue_style);
      return is_spoilt ? entry_[cells[0]] : kUnlikely;
    }
    // How a hairline falls on the pixels changes its weight a little.
    const auto is_near_twin = [&](int cell) {
      const CellLook& clue = look_.cells[cell];
      return clue.digit == look.digit && share_an_ink(cells, {cell}) &&
             clue.shape.dot(look.shape) > 0.97 && std::abs(clue.weight - look.weight) < 0.22;
    };
    if (std::ranges::any_of(clue_style, is_near_twin)) return kUnlikely;
    const bool is_inverted = look.contrast() * mean(clue_style, &CellLook::contrast) < 0;
    const bool has_all = std::ranges::count(digits_, digits_[cells[0]]) == std::ssize(cells);
    if (is_inverted || (has_all && cells.size() > 1)) return kHidden;
    const auto has_its_paper = [&](const CellLook& other) {
      return cv::norm(other.paper - look.paper) < 6;
    };
    return has_all || std::ranges::count_if(look_.cells, has_its_paper) == 1 ? kLikely : 1;
  }

  void find_other_styles() {
    const CellGroups all = by_style(look_, clues());
    if (all.size() < 2) return;
    const auto standing = [&](const Cells& style) {
      const bool is_large = std::ssize(style) > rules_.side;
      const bool is_puzzle = is_large && makes_a_puzzle(style, all);
      // Few entries seldom make a puzzle by chance.
      const float rarity = 24 * std::max(0.45F - static_cast<float>(style.size()) / count(), 0.0F);
      return std::tuple(is_large, is_puzzle, merit(style) + (is_puzzle ? rarity : 0));
    };
    const Cells& best = *std::ranges::max_element(all, {}, standing);
    const auto [is_large, is_puzzle, best_merit] = standing(best);
    if (!is_large) return;  // Each digit has a colour of its own.
    // A rival that is no puzzle may be the clues all the same, if one of them was misread.
    bool is_clear = true;
    for (const Cells& rival : all) {
      if (&rival == &best || std::ssize(rival) < 2L * rules_.side - 1) continue;
      const auto [large, is_another, its_merit] = standing(rival);
      is_clear &= is_another ? best_merit - its_merit > 1 : merit(best) - its_merit > -0.5;
    }
    for (const Cells& style : all) {
      if (&style == &best) continue;
      const bool are_few = digits_in(style).size() == 1 || (!look_.is_flat && style.size() < 4);
      const float chance = are_few ? chance_of_a_few(style, best) : 1;
      // Blur alone can make print of one ink look bolder or larger.
      const bool may_be_blur = !look_.is_flat && handwritten_ == 0 && share_an_ink(style, best);
      mark(style, is_puzzle ? std::min(chance, is_clear && !may_be_blur ? 1 : kLikely) : kUnlikely);
    }
  }

  // What lies behind a digit makes it look unlike its twins. So only its colour counts, and only if
  // the entries of other cells bear that out.
  void spare_crossed_cells() {
    Cells plain_clues, plain_entries;
    for (int cell = 0; cell < count(); ++cell) {
      if (digits_[cell] != 0 && !is_crossed(cell))
        (is_clue(cell) ? plain_clues : plain_entries).push_back(cell);
    }
    for (int cell = 0; cell < count(); ++cell) {
      if (is_print_in_shadow(cell))
        entry_[cell] = std::min(entry_[cell], handwritten_ > 1 ? kLikely : kUnlikely);
      if (!is_crossed(cell)) continue;
      const auto has_its_ink = [&](int other) {
        return cv::norm(look_.cells[other].ink - look_.cells[cell].ink) < 45;
      };
      const int hints = std::ranges::none_of(plain_clues, has_its_ink) +
                        std::ranges::any_of(plain_entries, has_its_ink);
      const std::array most{is_in_group(rules_, cell) ? 0 : kUnlikely, kLikely, 1.0F};
      entry_[cell] = std::min(entry_[cell], most.at(hints));
    }
  }

  // Clues may differ only by their shaded cells, of which no blank has one.
  void find_unshaded_cells() {
    const CellGroups papers = by_paper(look_);
    const auto is_open = [&](const Cells& cells) {
      return std::ranges::any_of(cells, [&](int cell) {
        return chances_[cell][0] + chances_[cell].small_print + entry_[cell] > 0.9;
      });
    };
    const auto contrast = [&](const Cells& cells) {
      return std::abs(mean(cells, &CellLook::contrast));
    };
    const auto colour = [&](const Cells& cells) {
      cv::Vec3f sum;
      for (const int cell : cells) sum += look_.cells[cell].paper;
      return sum / static_cast<float>(cells.size());
    };
    const Cells *shaded = nullptr, *plain = nullptr;
    for (const Cells& cells : papers) {
      if (is_open(cells) || !is_scattered(cells)) continue;
      if (shaded == nullptr || contrast(cells) < contrast(*shaded)) shaded = &cells;
    }
    for (const Cells& cells : papers) {
      if (&cells != shaded && (plain == nullptr || cells.size() > plain->size())) plain = &cells;
    }
    if (shaded == nullptr || plain == nullptr) return;
    // Some apps shade the entries instead.
    if (solved(*shaded).solutions != Solutions::kOne) {
      Cells rest = clues();
      std::erase_if(rest, [&](int cell) { return std::ranges::count(*shaded, cell) > 0; });
      if (papers.size() == 2 && solved(rest).solutions == Solutions::kOne)
        return mark(*shaded, kLikely);
    }
    // Where the ink has told the entries already, a highlight hides nothing.
    const auto is_entry = [&](int cell) { return entry_[cell] > kHidden; };
    if (std::ranges::count_if(*plain, is_entry) > 2 &&
        std::ranges::none_of(*plain, [&](int cell) { return is_clue(cell); }))
      return;
    // A highlight may tint both kinds of cell, and keep much of the step between them.
    const cv::Vec3f step = colour(*shaded) - colour(*plain);
    constexpr float kNoStep = 0.4;
    const auto misfit = [&](const Cells& from, const Cells& to) {
      const cv::Vec3f change = colour(to) - colour(from);
      const float share = change.dot(step) / step.dot(step);
      if (is_open(to) || share < 0.4 || share > 1.4 || &from == shaded ||
          (&from == plain) != (&to == shaded))
        return kNoStep;
      return static_cast<float>(cv::norm(change - share * step) / cv::norm(step));
    };
    const bool shows_cursor =
        std::ranges::any_of(papers, [](const Cells& cells) { return cells.size() == 1; });
    std::vector<float> chances = entry_;
    for (const Cells& cells : papers) {
      float as_shaded = kNoStep, as_plain = kNoStep;
      for (const Cells& other : papers) {
        as_shaded = std::min(as_shaded, misfit(other, cells));
        as_plain = std::min(as_plain, misfit(cells, other));
      }
      float chance = as_shaded == as_plain ? kHidden : static_cast<float>(as_plain < as_shaded);
      // A cursor has any colour. If it does not stand out, it is among the twins that it lights.
      if (cells.size() == 1 || (!shows_cursor && !is_open(cells) && digits_in(cells).size() == 1))
        chance = std::clamp(chance, kUnlikely, kLikely);
      for (const int cell : cells) {
        if (digits_[cell] != 0) chances[cell] = std::max(chances[cell], chance);
      }
    }
    entry_ = chances;
  }

  // Unlike a shaded box, a highlighted row or a highlighted digit.
  bool is_scattered(const Cells& cells) const {
    std::vector<int> in_region(rules_.side);
    for (const int cell : cells) ++in_region[rules_.regions[cell]];
    const auto mixed =
        std::ranges::count_if(in_region, [&](int some) { return some > 0 && some < rules_.side; });
    return 3 * mixed >= 2 * rules_.side && digits_in(cells).size() > 2 &&
           std::ssize(cells) > rules_.side && 5 * std::ssize(cells) < 3 * count();
  }

  // What is not quite a digit is no clue if it is by hand, or smaller, thinner or paler than they.
  void find_slight_marks() {
    const Cells all = clues();
    for (int cell = 0; cell < count(); ++cell) {
      const CellLook& look = look_.cells[cell];
      if (digits_[cell] != 0 || chances_[cell][0] > 0.5 || look.shape.empty()) continue;
      const float weight = look.weight - mean(all, &CellLook::weight);
      const float contrast = look.contrast() / mean(all, &CellLook::contrast);
      if (weight > 0.7 || contrast < 0.1) continue;  // A blot may hide a clue.
      if (look.height < mean(all, &CellLook::height) - 0.4 || weight < -0.3 || contrast < 0.75 ||
          (handwritten_ > 1 && chances_[cell].by_hand > 0.95))
        entry_[cell] = 1;
    }
  }

  // On a screen, twins are alike, unless there are two styles that were not told apart. A strong
  // highlight often gives a digit the colour of a clue.
  void doubt_unlike_clues() {
    const Cells all = clues();
    const float paper = mean(all, &CellLook::lightness);
    std::set<int> unlike;
    std::vector<float> likenesses;
    for (const int cell : all) {
      const CellLook& look = look_.cells[cell];
      int on_its_paper = 0;
      for (const int other : all) {
        const CellLook& twin = look_.cells[other];
        if (cv::norm(look.paper - twin.paper) > 12) continue;
        ++on_its_paper;
        if (other >= cell || twin.digit != look.digit || is_crossed(cell) || is_crossed(other))
          continue;
        if (likenesses.emplace_back(look.shape.dot(twin.shape)) < 0.955 ||
            cv::norm(look.tint() - twin.tint()) > 14)
          unlike.insert(look.digit);
      }
      if (on_its_paper == 1 && !is_crossed(cell) && std::abs(look.lightness() - paper) > 60)
        entry_[cell] = kHidden;
    }
    if (unlike.size() < 3 || quantile(likenesses, 0.7) < 0.99)
      return;  // A scan has no exact twins.
    const Cells likeliest = likeliest_half(all);
    for (const int cell : all) {
      entry_[cell] =
          std::ranges::count(likeliest, cell) > 0 ? std::max(entry_[cell], kUnlikely) : kLikely;
    }
  }

  // The clearest of the faint styles that make a puzzle, or else all of them.
  Cells likeliest_half(const Cells& all) const {
    std::pair<float, Cells> best{-1e9, all};
    for (const auto& [clarity, half] : faint_styles(look_, all)) {
      if (solved(half).solutions == Solutions::kOne)
        best = std::max(best, {2 * clarity + merit(half), half});
    }
    return best.second;
  }

  // Clues are seldom very many, and are often symmetric.
  void weigh_the_pattern() {
    const Cells all = clues();
    const auto entries = count() - std::ssize(all) - std::ranges::count(digits_, 0);
    const bool is_symmetric = symmetry(all) > 0.85;
    const bool is_crowded =
        rules_.side == kSide && std::ssize(all) > kMostClues && std::ssize(all) < count();
    const bool is_untouched = !look_.is_flat && entries + handwritten_ == 0 &&
                              std::ssize(all) <= kMostClues && symmetry(all) == 1;
    const std::vector<float> before = entry_;
    for (int cell = 0; cell < count(); ++cell) {
      if (digits_[cell] == 0) continue;
      float& chance = entry_[cell];
      if (is_untouched) {
        chance = chance_at(odds_of(chance) - (2 * cell + 1 == count() ? 0 : 3));
      } else if (is_crowded) {
        chance = std::max(chance, kUnlikely);
      } else if (is_symmetric && (entries > 0 || chance == kHidden)) {
        const int other = count() - 1 - cell;
        const float opposite = digits_[other] == 0 ? 1 : before[other];
        if (other != cell) chance = chance_at(odds_of(chance) + 5 * (opposite - kHidden));
        if ((chance > kHidden) != (opposite > kHidden))
          chance = std::clamp(chance, kUnlikely, kLikely);
      }
      // The rules will bring back a clue that is needed. Few of a sparse puzzle are not.
      if (chance == kHidden)
        chance = entries > 0 && entries + 24 > std::ssize(all) ? kLikely : kUnlikely;
    }
  }

  // Nobody begins what has many solutions, so some of those entries must be clues.
  void doubt_what_leaves_no_puzzle() {
    Cells all, possible;
    for (int cell = 0; cell < count(); ++cell) {
      if (digits_[cell] == 0) continue;
      all.push_back(cell);
      if (entry_[cell] < 0.99) possible.push_back(cell);
    }
    if (handwritten_ > 0 || possible == all || solved(possible).solutions != Solutions::kMany)
      return;
    const float most = solved(all).solutions == Solutions::kOne ? kUnlikely : kLikely;
    for (const int cell : all) entry_[cell] = std::min(entry_[cell], most);
  }

  const Board& rules_;
  const GridChances& chances_;
  GridLook look_;
  std::vector<int> digits_;
  std::vector<float> entry_;
  int handwritten_ = 0;  // The cells that surely are.
};

void move_to_blank(CellChances& cell, int reading, float chance) {
  cell[reading] -= chance;
  cell[0] += chance;
}

}  // namespace

bool is_in_group(const Board& rules, int cell) {
  return std::ranges::any_of(rules.groups, [&](const CellGroup& group) {
    return std::ranges::count(group.cells, cell) > 0;
  });
}

PageGrid Entries::added_to(PageGrid chosen) const {
  const Board clues = chosen.grid.board();
  for (const SolverEntry& entry : possible) {
    if (clues.cells[entry.row * clues.side + entry.column] == 0) chosen.entries.push_back(entry);
  }
  chosen.handwritten = handwritten;
  return chosen;
}

Entries take_out_entries(const Picture& picture, const Lattice& lattice, const Board& rules,
                         GridChances& chances) {
  GridChances seen = chances;
  const EntryFinder finder(picture, lattice, rules, seen);
  const bool has_letters = std::ranges::count_if(seen, [](const CellChances& cell) {
                             return cell[kOtherMarks] - cell.small_print > 0.99;
                           }) > 1;
  for (int cell = 0; cell < std::ssize(chances); ++cell) {
    const int best = seen[cell].likeliest_digit();
    if (!has_letters && finder.is_no_letter(cell)) {
      const float letter = seen[cell][kOtherMarks] - seen[cell].small_print;
      const float misread = letter * (1 - 1 / kOddsAgainstALetter);
      seen[cell][kOtherMarks] -= misread;
      for (float& chance : seen[cell]) chance /= 1 - misread;
      chances[cell] = seen[cell];
    }
    if (seen[cell][best] < 0.99 && finder.is_confirmed(cell)) {
      for (float& chance : seen[cell]) chance /= kWorthOfATwin;
      seen[cell][best] += 1 - 1 / kWorthOfATwin;
      seen[cell].small_print /= kWorthOfATwin;
      chances[cell] = seen[cell];
    }
    for (int digit = 1; digit < kOtherMarks; ++digit)
      move_to_blank(chances[cell], digit, seen[cell][digit] * finder.chance(cell));
  }
  // Small print and grey letters are signs of other rules, unless the clues need none.
  GridChances unmarked = chances;
  for (int cell = 0; cell < std::ssize(chances); ++cell) {
    move_to_blank(unmarked[cell], kOtherMarks,
                  finder.chance(cell) > 0.95 ? seen[cell][kOtherMarks] : seen[cell].small_print);
  }
  const auto is_marked = [](const CellChances& cell) { return cell[kOtherMarks] > 0.01; };
  const bool is_plain =
      std::ranges::any_of(seen, is_marked) && !rules.has_cages() &&
      solve(choose_from_pixels(unmarked, rules).grid.board()).solutions == Solutions::kOne;
  if (is_plain) chances = unmarked;

  Entries entries;
  for (int cell = 0; cell < std::ssize(chances); ++cell) {
    if (seen[cell].pencilled < 0.85 && chances[cell][0] - seen[cell][0] < 0.5) continue;
    const int best = seen[cell].likeliest_digit(), digit = seen[cell][best] > 0.6 ? best : 0;
    if (chances[cell][0] > 0.99)
      chances[cell] = {{1}};  // So that a text layer does not bring it back.
    if (digit == 0 && finder.is_crossed(cell) && is_in_group(rules, cell)) continue;  // A line.
    entries.possible.push_back({static_cast<std::uint8_t>(cell / rules.side),
                                static_cast<std::uint8_t>(cell % rules.side),
                                static_cast<std::uint8_t>(digit)});
    entries.are_plain |= !finder.is_crossed(cell) || seen[cell].small_print > 0.5;
  }
  entries.handwritten = 3L * finder.handwritten() > std::ssize(entries.possible);
  return entries;
}

}  // namespace kopi::pages
