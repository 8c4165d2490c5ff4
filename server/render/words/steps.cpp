#include "render/words/steps.h"

#include <fmt/format.h>

#include <fmt/ranges.h>
#include <algorithm>
#include <array>
#include <cmath>
#include <functional>
#include <span>
#include <string_view>
#include <utility>

#include "core/match/board_match.h"
#include "core/symmetry/general/board_steps.h"
#include "render/words/kinds.h"
#include "render/words/phrases.h"

namespace kopi::render {
namespace {

struct PlainMotion {
  bool transpose;
  bool reverse_rows;
  bool reverse_columns;
  std::string_view name;

  BoardTransform whole(int side) const {
    BoardTransform transform{.transpose = transpose};
    if (reverse_rows) std::reverse(transform.rows.begin(), transform.rows.begin() + side);
    if (reverse_columns) std::reverse(transform.columns.begin(), transform.columns.begin() + side);
    return transform;
  }
};

constexpr std::array<PlainMotion, 7> kPlainMotions{{
    {true, false, true, "a quarter turn clockwise"},
    {false, true, true, "a half turn"},
    {true, true, false, "a quarter turn anticlockwise"},
    {false, false, true, "a mirror image, left to right"},
    {false, true, false, "a mirror image, top to bottom"},
    {true, false, false, "a mirror image in the diagonal from the top left"},
    {true, true, true, "a mirror image in the diagonal from the top right"},
}};

bool same_but_for_labels(const Board& a, const Board& b) {
  if (a.regions != b.regions || a.groups != b.groups) return false;
  std::array<int, kMaxSide + 1> forward{};
  std::array<int, kMaxSide + 1> backward{};
  for (std::size_t cell = 0; cell < a.cells.size(); ++cell) {
    const int x = a.cells[cell];
    const int y = b.cells[cell];
    if (forward[x] == 0 && backward[y] == 0 && x != 0 && y != 0) {
      forward[x] = y;
      backward[y] = x;
    }
    if (forward[x] != y || backward[y] != x) return false;
  }
  return true;
}

std::string run_words(std::string_view lines, int size, int a, int b) {
  if (size == 1) return fmt::format("Swap {} {} and {}", lines, a, b);
  return fmt::format("Swap {0} {1}–{2} with {0} {3}–{4}", lines, size * (a - 1) + 1, size * a,
                     size * (b - 1) + 1, size * b);
}

std::string clue_words(std::string_view article, const Clue& clue) {
  return fmt::format("{} {} in row {}, column {}", article, clue.digit, clue.row, clue.column);
}

std::string_view indefinite_article(const Clue& clue) {
  return clue.digit == 8 || clue.digit == 11 || clue.digit == 18 ? "an" : "a";
}

// Where a cell of the second grid lies in the first, with its clue there if it is `present`. Empty
// if that is no different.
std::string origin_words(const BoardTransform& net, int side, const Clue& clue, bool present,
                         char name) {
  const int cell = net.source_of(cell_of(clue, side), side);
  const Clue origin{cell / side + 1, cell % side + 1,
                    present ? net.inverse().digits[clue.digit] : clue.digit};
  if (origin == clue) return "";
  if (present) return fmt::format(" (in {}, {})", name, clue_words("the", origin));
  return fmt::format(" (in {}, row {}, column {})", name, origin.row, origin.column);
}

const Clue* clue_in_cell_of(const Clue& clue, const std::vector<Clue>& clues) {
  const auto found = std::ranges::find_if(
      clues, [&](const Clue& one) { return one.row == clue.row && one.column == clue.column; });
  return found != clues.end() ? &*found : nullptr;
}

// Empty if all the clues are changed ones.
Edit clue_list_edit(const Explanation& explanation, bool removed, char from_name,
                    const AnyGrid& from) {
  // A long list is hard enough to read without the origins.
  constexpr std::size_t kMostWithOrigins = 6;
  const std::vector<Clue>& clues = removed ? explanation.removed : explanation.added;
  const BoardTransform net =
      clues.size() <= kMostWithOrigins ? net_transform(from, explanation) : BoardTransform();
  Edit edit;
  for (const Clue& clue : clues) {
    if (clue_in_cell_of(clue, removed ? explanation.added : explanation.removed) != nullptr)
      continue;
    edit.text += !edit.text.empty() ? "; " : removed ? "Remove " : "Add ";
    edit.text += clue_words(removed ? "the" : indefinite_article(clue), clue) +
                 origin_words(net, from.side(), clue, removed, from_name);
    edit.cells.push_back({clue.row, clue.column, removed ? 0 : clue.digit});
  }
  return edit;
}

std::string rule_edit_words(const Explanation& explanation, int side) {
  if (explanation.other_rules) return "Change the rules";
  std::string text = clues_text({}, explanation.removed_cages, side);
  if (!text.empty()) text = "Remove " + text;
  if (explanation.added_cages.empty()) return text;
  return text + (text.empty() ? "Add " : "; add ") + clues_text({}, explanation.added_cages, side);
}

// Each operation undoes itself, so the way back is the same ones from last to first.
Explanation way_back(Explanation how) {
  const Transform net = to_transform(how.transform);
  const Transform back = net.inverse();
  std::ranges::reverse(how.transform);
  std::swap(how.removed, how.added);
  for (std::vector<Clue>* clues : {&how.removed, &how.added}) {
    for (Clue& clue : *clues) {
      const int cell = net.source_of(cell_of(clue));
      clue = {cell / kSide + 1, cell % kSide + 1, back.digits[clue.digit]};
    }
    std::ranges::sort(*clues, {}, [](const Clue& clue) { return cell_of(clue); });
  }
  return how;
}

// `order` counts from `first`. Empty if it leaves all as they are; `listed` leads in a whole list.
std::string reordering_words(std::string_view things, std::span<const std::uint8_t> order,
                             int first, std::string_view listed) {
  std::vector<int> all;
  std::vector<int> moved;
  for (int place = 1; place <= kSide; ++place) {
    all.push_back(order[place - 1] + 1 - first);
    if (all.back() != place) moved.push_back(place);
  }
  if (moved.empty()) return "";
  if (moved.size() == 2) return fmt::format("{} {} and {} swapped", things, moved[0], moved[1]);
  return fmt::format("{} {} {}", things, listed, fmt::join(all, ", "));
}

// Rounded down, so that 100% means all.
std::string share_of(int shared, const AnyGrid& grid, std::string_view name) {
  const int clues = grid.clues();
  if (clues == 0) return fmt::format("{} has no clues", name);
  return fmt::format("{}% of {}’s {}", 100 * shared / clues, name, clues);
}

}  // namespace

// Two significant digits: the model behind the figure supports no more.
std::string frequency_words(double chance) {
  if (chance > 0.5) return "more often than not";
  if (chance <= 1e-12) return "less than 1 time in a trillion";
  const double unit = std::pow(10, std::max(0.0, std::floor(std::log10(1 / chance)) - 1));
  const double odds = std::round(1 / chance / unit) * unit;
  for (const auto& [size, name] :
       {std::pair{1e12, "trillion"}, std::pair{1e9, "billion"}, std::pair{1e6, "million"}}) {
    if (odds >= size) return fmt::format("about 1 time in {:g} {}", odds / size, name);
  }
  const auto whole = static_cast<int>(odds);
  return whole < 1000 ? fmt::format("about 1 time in {}", whole)
                      : fmt::format("about 1 time in {},{:03}", whole / 1000, whole % 1000);
}

std::string step_words(const Operation& operation, Boxes boxes) {
  const int a = operation.a;
  const int b = operation.b;
  switch (operation.kind) {
    case Operation::Kind::kDigits:
      return fmt::format("Swap the digits {} and {}", a, b);
    case Operation::Kind::kBands:
      return run_words("rows", boxes.height, a, b);
    case Operation::Kind::kStacks:
      return run_words("columns", boxes.width, a, b);
    case Operation::Kind::kRows:
      return run_words("rows", 1, a, b);
    case Operation::Kind::kColumns:
      return run_words("columns", 1, a, b);
    case Operation::Kind::kInvert:
      return "Reverse the order of the digits, so that 1 becomes the highest";
    case Operation::Kind::kTranspose:
      break;
  }
  return "Turn the rows into columns";
}

std::vector<Move> moves_of(const AnyGrid& from, const Explanation& explanation) {
  std::vector<Move> moves;
  Move last{.board = from.board()};
  // Under other rules the digits may be relabelled, which no cage allows.
  if (explanation.other_rules) std::erase_if(last.board.groups, std::mem_fn(&CellGroup::is_cage));
  for (const Operation& operation : explanation.transform) {
    const BoardTransform step = to_transform(operation, last.board);
    last = {step_words(operation, last.board.boxes().value_or(Boxes())), last.net.then(step),
            step.apply(last.board)};
    moves.push_back(last);
  }
  return moves;
}

BoardTransform net_transform(const AnyGrid& from, const Explanation& explanation) {
  if (explanation.is_classic && from.classic() != nullptr)
    return BoardTransform::of(to_transform(explanation.transform));
  return explanation.transform.empty() ? BoardTransform() : moves_of(from, explanation).back().net;
}

Course course_of(const AnyGrid& a, const AnyGrid& b, const Explanation& a_to_b,
                 const std::optional<Date>& a_date, const std::optional<Date>& b_date) {
  Course course{a, b, a_to_b};
  if (!a_date || !b_date) return course;
  if (b_date->is_before(*a_date)) {
    const bool is_classic = a.classic() != nullptr && b.classic() != nullptr;
    return {b,   a,   is_classic ? way_back(a_to_b) : compare(b.board(), a.board()),
            'B', 'A', std::pair(*b_date, *a_date)};
  }
  if (a_date->is_before(*b_date)) course.dates = std::pair(*a_date, *b_date);
  return course;
}

std::string course_words(const Course& course) {
  if (!course.dates) return "The stated dates do not show which is the earlier.";
  std::string order =
      fmt::format("By the stated dates, {} ({}) is earlier than {} ({}).", course.from_name,
                  course.dates->first.text(), course.to_name, course.dates->second.text());
  // Strangers have no change to tell.
  if (course.how.kind == MatchKind::kDifferent || course.from.clues() == 0) return order;
  const std::size_t changed = changes_of(course.how, course.from_name, course.from).size();
  const std::size_t removed = course.how.removed.size();
  const auto clues = static_cast<std::size_t>(course.from.clues());
  std::vector<std::string> parts{fmt::format("keeps {} of {}’s {}",
                                             removed == 0 ? "all" : number(clues - removed),
                                             course.from_name, counted(clues, "clue", "clues"))};
  if (changed > 0) parts.push_back(fmt::format("changes {}", changed));
  if (removed > changed) parts.push_back(fmt::format("drops {}", removed - changed));
  const std::size_t added = course.how.added.size() - changed;
  return fmt::format("{} {} {} and adds {}.", order, course.to_name, fmt::join(parts, ", "),
                     added == 0 ? "none" : number(added));
}

std::string transform_words(const Transform& transform) {
  BoardTransform motion = BoardTransform::of(transform);
  motion.digits = BoardTransform::kInOrder;
  const std::span motions(kPlainMotions);
  const auto plain =
      std::ranges::find(motions, motion, [](const PlainMotion& one) { return one.whole(kSide); });
  std::vector<std::string> parts;
  if (plain != motions.end()) {
    parts.emplace_back(plain->name);
  } else {
    parts = {transform.transpose ? "rows turned into columns" : "",
             reordering_words("rows", transform.rows, 0, "put in the order"),
             reordering_words("columns", transform.columns, 0, "put in the order")};
  }
  parts.push_back(reordering_words("the digits", std::span(transform.digits).subspan(1), 1,
                                   "1 to 9 written as"));
  std::erase(parts, "");
  return fmt::format("{}", fmt::join(parts, "; then "));
}

std::vector<int> cells_only_in_first(const Explanation& explanation, const AnyGrid& from) {
  const BoardTransform net = net_transform(from, explanation);
  std::vector<int> cells;
  cells.reserve(explanation.removed.size());
  for (const Clue& clue : explanation.removed)
    cells.push_back(net.source_of(cell_of(clue, from.side()), from.side()));
  return cells;
}

std::vector<Edit> changes_of(const Explanation& explanation, char from_name, const AnyGrid& from) {
  std::vector<Edit> edits;
  for (const Clue& old : explanation.removed) {
    if (const Clue* changed = clue_in_cell_of(old, explanation.added)) {
      edits.push_back({fmt::format("Change {} to {} {}{}", clue_words("the", old),
                                   indefinite_article(*changed), changed->digit,
                                   origin_words(net_transform(from, explanation), from.side(), old,
                                                true, from_name)),
                       {*changed}});
    }
  }
  return edits;
}

std::vector<Edit> edits_of(const Explanation& explanation, char from_name, const AnyGrid& from) {
  std::vector<Edit> edits = changes_of(explanation, from_name, from);
  for (const bool removed : {true, false}) {
    if (Edit list = clue_list_edit(explanation, removed, from_name, from); !list.cells.empty())
      edits.push_back(std::move(list));
  }
  if (std::string text = rule_edit_words(explanation, from.side()); !text.empty())
    edits.push_back({std::move(text), {}, true});
  return edits;
}

std::optional<std::string> plain_motion(const AnyGrid& from, const AnyGrid& to) {
  if (from == to || from.side() != to.side()) return std::nullopt;
  const Board start = from.board();
  const Board end = to.board();
  for (const PlainMotion& motion : kPlainMotions) {
    if (motion.whole(start.side).apply(start) == end) return std::string(motion.name);
  }
  if (same_but_for_labels(start, end)) return "a relabelling of the digits";
  for (const PlainMotion& motion : kPlainMotions) {
    if (same_but_for_labels(motion.whole(start.side).apply(start), end)) {
      return fmt::format("{}, with the digits relabelled", motion.name);
    }
  }
  return std::nullopt;
}

std::string motion_words(const AnyGrid& from, const Explanation& explanation, std::string_view open,
                         std::string_view close) {
  const auto motion = plain_motion(from, net_transform(from, explanation).apply(from.board()));
  return motion ? fmt::format(" The rearrangement is {}{}{}.", open, *motion, close) : "";
}

std::string_view meaning_of(const Explanation& explanation) {
  if (explanation.other_rules) return kOtherRules;
  if (explanation.kind == MatchKind::kEdited && !explanation.added_cages.empty())
    return "Once lined up, they differ only in how a few cells are divided into cages.";
  return words_of(explanation.kind).meaning;
}

std::string relation_words(const AnyGrid& from, const Explanation& explanation) {
  return std::string(meaning_of(explanation)) + motion_words(from, explanation);
}

std::string overlap_words(const AnyGrid& a, const AnyGrid& b, const Explanation& explanation,
                          std::string_view a_name, std::string_view b_name) {
  const auto cages =
      a.classic() != nullptr ? 0 : std::ranges::count_if(a.other()->groups, &CellGroup::is_cage);
  if (cages > 0 && a.clues() + b.clues() == 0) {
    return fmt::format("They have no clues, and share {} of the {} of {}.",
                       cages - std::ssize(explanation.removed_cages),
                       counted(cages, "cage", "cages"), a_name);
  }
  if (explanation.kind <= MatchKind::kEquivalent)
    return fmt::format("They share all their clues ({}).", a.clues());
  std::string contains;
  if (explanation.shared > 0 && explanation.removed.empty() != explanation.added.empty()) {
    const bool in_b = explanation.removed.empty();
    contains = fmt::format(" Once lined up, {} contains all the clues of {}.",
                           in_b ? b_name : a_name, in_b ? a_name : b_name);
  }
  return fmt::format("{} shared: {}, {}.{}{}", counted(explanation.shared, "clue is", "clues are"),
                     share_of(explanation.shared, a, a_name),
                     share_of(explanation.shared, b, b_name), contains,
                     explanation.is_classic ? ' ' + weight_words(explanation) : "");
}

std::string likeness_words(MatchKind kind, bool unusual) {
  return fmt::format("{} unrelated puzzles share{}", unusual ? "far more than" : "about what",
                     kind == MatchKind::kSameSolution ? " on one solution" : "");
}

std::string usual_words(const Explanation& explanation) {
  return fmt::format("{} (usually {})", likeness_words(explanation.kind, explanation.unusual),
                     explanation.usual);
}

std::string chance_words(double chance, MatchKind kind) {
  const bool given = kind == MatchKind::kSameSolution;
  return fmt::format(
      "Two unrelated puzzles {} would share this many clues {}. {}{}",
      given ? "on this solution" : "of these sizes", frequency_words(chance),
      chance >= kUnusualChance
          ? "That can well be coincidence."
          : "That is rare for one pair, but a search tries many pairs, and the figure is not the "
            "probability that anyone copied.",
      given ? " It takes the shared solution as given: puzzles made apart almost never have the "
              "same one, but many generators use one solution for all their puzzles."
            : "");
}

std::string weight_words(const Explanation& explanation) {
  const std::string usual = fmt::format("That is {}.", usual_words(explanation));
  return explanation.chance ? usual + ' ' + chance_words(*explanation.chance, explanation.kind)
                            : usual;
}

}  // namespace kopi::render
