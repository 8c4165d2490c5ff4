#include "core/formats/parse/stated_rules.h"

#include <fmt/format.h>

#include <set>

#include "core/formats/json/json_document.h"
#include "core/formats/parse/diagnostics.h"
#include "core/formats/parse/symbols.h"
#include "core/formats/reader.h"
#include "core/puzzle/board_solver.h"
#include "core/text/text.h"

namespace kopi {
namespace {

constexpr std::size_t kLongestName = 60;

// Takes a short value that says what kind of puzzle this is.
void add_type(std::string_view value, StatedRules& rules) {
  const std::string lower = lowercase(trimmed(value));
  rules.named = rules_named_in(lower == "x" ? "diagonal" : value, rules.named);
  rules.has_type |= rules.named != NamedRules();
  for (const std::string_view word : split_words(lower, " \t-_,;:#/()[]\"")) {
    if (is_one_of(word, {"classic", "standard", "normal", "regular", "vanilla", "plain"})) {
      rules.has_type = true;
    } else if (word == "diag" || (word == "x" && !contains(lower, " x "))) {
      rules.heading.diagonal = true;
    } else if (std::ranges::none_of(word, is_digit) &&
               !is_one_of(word, {"sudoku", "puzzle", "grid", "x", "×", "mini", "kids", "junior",
                                 "daily", "very", "easy", "medium", "hard", "expert", "evil"})) {
      rules.odd_type = excerpt(trimmed(value));
    }
  }
}

bool gives_regions(std::string_view parts) {
  return contains(parts, "/regions=") || contains(parts, "/boxes=");
}

std::vector<int> numbers_in(std::string text) {
  // A data frame writes 7 as 7.0.
  for (std::size_t at = 0; (at = text.find(".0", at)) != text.npos; ++at) {
    if (!is_digit(text[at + 2])) text[at + 1] = ' ';
  }
  std::ranges::replace_if(
      text, [](char c) { return !is_digit(c); }, ' ');
  std::vector<int> numbers;
  for (const std::string_view word : split_words(text, " "))
    numbers.push_back(static_cast<int>(parse_number(word.substr(0, 4)).value_or(0)));
  return numbers;
}

// From "6x6" in any short field, or from a number that is called the size. 0 if there is none.
int side_stated_by(std::string_view name, std::string_view value) {
  const bool is_size = name.size() < kFewestCells && contains(lowercase(name), "size");
  if (value.size() > kLongestName || !(is_size || contains(value, 'x') || contains(value, "×")))
    return 0;
  const std::vector<int> numbers = numbers_in(std::string(value));
  const auto side =
      is_size && numbers.size() == 1 ? numbers.begin() : std::ranges::adjacent_find(numbers);
  return side != numbers.end() && *side >= kMinSide && *side <= kMaxSide ? *side : 0;
}

// A cage, region or extra set as a file lists it.
struct ListedSet {
  std::vector<int> numbers;  // One for each cell, or its row and column.
  bool in_pairs = true;
  int sum = 0;
};

// Its cells, or an object with them and a sum. They may be 10, "R2C1", [2, 1] or {"row": 2, …}.
ListedSet listed_set(JsonValue value, bool is_ipuz) {
  ListedSet set;
  for (const JsonValue member : value.is_object() ? value.children() : std::vector{value}) {
    const std::string name = value.is_object() ? lowercase(member.name()) : "cells";
    const std::string text = member.is_null() ? "" : member.text();
    const std::vector<int> numbers = numbers_in(text);
    if (is_one_of(name, {"value", "sum", "total", "target"}) && !text.empty()) {
      if (!all_digits(text.ends_with(".0") ? text.substr(0, text.size() - 2) : text))
        throw OtherVariant("a cage marked " + excerpt(text));
      set.sum = numbers[0];
    } else if (is_one_of(name, {"operator", "operation", "op", "rule"}) &&
               !is_one_of(text, {"", "+", "sum"})) {
      throw OtherVariant("a cage marked " + excerpt(text));
    } else if (name == "rect" && numbers.size() == 4) {
      for (int row = numbers[1]; row <= std::min(numbers[3], kMaxSide); ++row) {
        for (int column = numbers[0]; column <= std::min(numbers[2], kMaxSide); ++column)
          set.numbers.insert(set.numbers.end(), {row, column});
      }
    } else if (name == "cells") {
      set.numbers = numbers;
      set.in_pairs = numbers.size() != member.size();
      // A set's cells may come in any order.
      if (is_ipuz || text.starts_with("[{\"c") || text.starts_with("[{\"x"))
        std::ranges::reverse(set.numbers);
    }
  }
  return set;
}

// JSON, or text such as "r1c1+r1c2=7; r1c3+r2c3=9".
std::vector<ListedSet> listed_sets(const std::string& value, bool is_ipuz) {
  std::vector<ListedSet> sets;
  if (is_json(value)) {
    JsonDocument document;
    document.load(value, 0, ReadLimits().json_depth);
    for (const JsonValue set : document.root().children()) sets.push_back(listed_set(set, is_ipuz));
    return sets;
  }
  const std::string lower = lowercase(value);
  for (const std::string_view set : split_words(lower, ";|\n")) {
    const std::vector<std::string_view> halves = split_words(trimmed(set), "=:");
    if (halves.size() != 2) return {};
    const std::size_t cells = contains(halves[0], 'r') ? 0 : 1;
    const std::vector<int> sum = numbers_in(std::string(halves[1 - cells]));
    if (sum.size() != 1 || !contains(halves[cells], 'r')) return {};
    sets.push_back({numbers_in(std::string(halves[cells])), true, sum[0]});
  }
  return sets;
}

// Empty if they cannot be placed. Cells count from 0 if any does.
std::vector<CellGroup> placed_sets(const std::vector<ListedSet>& sets, int side, bool from_one) {
  std::set<int> all;
  for (const ListedSet& set : sets) all.insert(set.numbers.begin(), set.numbers.end());
  const int origin = all.contains(0) ? 0 : 1;
  std::vector<CellGroup> groups;
  for (const auto& [numbers, in_pairs, sum] : sets) {
    const int last = (in_pairs ? side : side * side) - 1 + origin;
    if (numbers.empty() || (in_pairs && numbers.size() % 2 != 0) || *all.rbegin() > last ||
        (origin == 1 && !from_one && !all.contains(last)))
      return {};
    CellGroup& group = groups.emplace_back(CellGroup{{}, sum});
    for (std::size_t i = 0; i < numbers.size(); i += in_pairs ? 2 : 1) {
      group.cells.push_back(in_pairs ? (numbers[i] - origin) * side + numbers[i + 1] - origin
                                     : numbers[i] - origin);
    }
  }
  return groups;
}

// Removes the first `side` groups in a row that cover the grid, and returns them as regions.
std::string take_regions(std::vector<CellGroup>& groups, int side) {
  for (auto first = groups.begin(); groups.end() - first >= side; ++first) {
    std::vector<std::uint8_t> labels(static_cast<std::size_t>(side) * side);
    for (int i = 0; i < side; ++i) {
      for (const int cell : first[i].cells) labels[cell] = i + 1;
    }
    const std::string map = std::ranges::count(labels, 0) == 0 ? region_map(labels, true) : "";
    if (map.empty()) continue;
    groups.erase(first, first + side);
    return map;
  }
  return {};
}

std::string parts_of_field(const std::string& name, const std::string& value, int side,
                           const StatedRules& rules) {
  const bool cages = rules_named_in(name).cages;
  const bool regions =
      !cages && !contains(name, "extra") && (!rules.is_ipuz || rules.named.regions);
  std::string parts = regions ? region_map(value, true) : "";
  if (!parts.empty()) return parts;
  const bool from_one = rules.is_ipuz || contains(value, "R") || contains(value, "c1");
  std::vector<CellGroup> groups = placed_sets(listed_sets(value, rules.is_ipuz), side, from_one);
  if (regions) parts = take_regions(groups, side);
  if (parts.empty() &&
      (groups.empty() || (cages && std::ranges::none_of(groups, &CellGroup::is_cage))))
    throw OtherVariant(cages ? "killer" : regions ? "jigsaw" : "extra-region");
  for (const CellGroup& group : groups) parts += part_for(group);
  return parts;
}

// Few files say which way their boxes lie, but the clues do.
Board with_likeliest_boxes(Board board) {
  constexpr std::int64_t kBudget = kBoardSolverBudget / 20;
  const std::optional<Boxes> boxes = board.boxes();
  if (!boxes || boxes->height == 1 || boxes->height == boxes->width ||
      solve_within(board, kBudget).solutions != Solutions::kNone)
    return board;
  Board turned = board;
  turned.regions = Board::empty({boxes->width, boxes->height}).regions;
  return solve_within(turned, kBudget).solutions == Solutions::kOne ? turned : board;
}

}  // namespace

std::string parse_rules(std::string_view text) {
  std::string parts;
  for (const std::string_view rule : split_words(text, "/,")) {
    const std::string part = '/' + lowercase(trimmed(rule));
    const NamedRules named = rules_named_in(part == "/x" ? "diagonal" : part);
    if (contains(part, '=') && starts_with_rule(part)) {
      parts += part;
    } else if (named == NamedRules{named.diagonal, named.windows} &&
               (named != NamedRules() || part == "/classic")) {
      parts += named.notation();
    } else {
      throw InputError(
          fmt::format("unknown rule {}; use diagonal, windows, boxes=, regions=, extra= or cage=",
                      excerpt(rule)));
    }
  }
  return parts;
}

bool StatedRules::add(std::string_view name, Role role, std::string_view value) {
  if (side == 0) side = side_stated_by(name, value);
  if (role == Role::kTitle || role == Role::kOther) {
    const bool is_set = value == "true" || (value.starts_with('[') && value.size() > 2);
    if (is_set) heading = rules_named_in(name, heading);
    if (value.size() <= (role == Role::kTitle ? 4 : 1) * kLongestName && !contains(name, "ymmetr"))
      heading = rules_named_in(value, heading);
  }
  if (role != Role::kVariant && role != Role::kRules && role != Role::kRule) return false;
  const std::string lower = lowercase(trimmed(value));
  if (is_one_of(lower, {"", "0", "false", "no", "none", "null", "[]", "{}", "-"})) return false;
  const std::string own_parts = '/' + std::string(trimmed(lower, "/"));
  if (contains(own_parts, '=') && starts_with_rule(own_parts)) {
    parts += own_parts;
  } else if (role == Role::kRule) {
    const NamedRules own = rules_named_in(name);
    const bool has_shapes = own.cages || own.regions || own.unknown == "extra-region";
    if (own != NamedRules() && (!has_shapes || is_one_of(lower, {"true", "yes", "1"}))) {
      named = rules_named_in(name, named);
    } else {
      shapes.emplace_back(lowercase(name), trimmed(value));
    }
  } else if (value.size() > kLongestName) {
    add_prose(value);
    return false;
  } else {
    add_type(value, *this);
  }
  return value.size() > kLongestName;
}

void StatedRules::add_prose(std::string_view text) {
  heading = rules_named_in(text, heading);
  if (heading == NamedRules() && !text.empty()) heading.unknown = "rules of its own";
}

void StatedRules::add_link(std::string_view text) {
  const std::size_t scheme = text.find("://");
  const std::size_t path = scheme == text.npos ? scheme : text.find('/', scheme + 3);
  if (path != text.npos && form != Form::kComplete)
    named = rules_named_in(text.substr(path, text.find(' ', path) - path), named);
}

void StatedRules::inherit(const StatedRules& outer) {
  if (!has_type && named == NamedRules()) named = outer.named;
  if (heading == NamedRules()) heading = outer.heading;
  if (side == 0) side = outer.side;
  if (odd_type.empty()) odd_type = outer.odd_type;
  if (parts.empty()) parts = outer.parts;
  if (shapes.empty()) shapes = outer.shapes;
  has_type |= outer.has_type;
}

AnyGrid StatedRules::empty_grid() const {
  std::size_t caged = 0;
  for (const auto& [name, value] : shapes) {
    for (const ListedSet& set : listed_sets(value, is_ipuz))
      caged += set.sum == 0 ? 0 : set.numbers.size() / (set.in_pairs ? 2 : 1);
  }
  const auto grid = grid_of_symbols(Symbols(side != 0 ? side * side : caged, kBlank));
  if (!grid || caged == 0) throw OtherVariant("killer");
  return *grid;
}

AnyGrid StatedRules::applied_to(const AnyGrid& grid, std::string_view option) const {
  const bool is_odd = !has_type && !odd_type.empty();
  if (grid.classic() != nullptr && !is_odd && named == NamedRules() && heading == NamedRules() &&
      parts.empty() && shapes.empty() && option.empty())
    return grid;
  if (!named.unknown.empty()) throw OtherVariant(named.unknown);
  if (named.windows && grid.side() != kSide) throw OtherVariant("windoku");
  Board board = grid.board();
  std::string all = parts + named.notation();
  for (const auto& [name, value] : shapes) all += parts_of_field(name, value, board.side, *this);
  if (form != Form::kComplete && !has_type && board.groups.empty()) {
    for (const std::string_view part : split_words(option, "/")) {
      const std::string own = '/' + std::string(part);
      if (!gives_regions(own) || (board.boxes() && !gives_regions(all))) all += own;
    }
  }
  board = with_parts(board, all);
  const bool has_regions = form == Form::kComplete || gives_regions(all);
  if (const std::string_view lacking = named.lacking_in(board);
      !lacking.empty() && !(lacking == "jigsaw" && gives_regions(all)))
    throw OtherVariant(lacking);
  if (!has_regions) board = with_likeliest_boxes(std::move(board));
  const std::optional<Board> headed = under_heading(board, heading);
  if (!headed) {
    const std::string_view lacking = heading.lacking_in(board);
    throw OtherVariant(!lacking.empty() ? lacking : heading.diagonal ? "diagonal" : "windoku");
  }
  const Solutions solutions = is_odd ? solve(*headed).solutions : Solutions::kUnknown;
  if (solutions != Solutions::kOne && solutions != Solutions::kUnknown)
    throw OtherVariant(odd_type);
  return *headed;
}

Board with_parts(const Board& board, std::string_view parts) {
  if (parts.empty()) return board;
  std::string text = text_of(board);
  const std::size_t cells = board.cells.size();
  if (gives_regions(parts) && gives_regions(text))
    text.erase(cells, text.find('/', cells + 1) - cells);
  return parse_board(text.append(parts));
}

std::string part_for(const CellGroup& group) {
  std::string part = group.is_cage() ? fmt::format("/cage={}:", group.sum) : "/extra=";
  for (const int cell : group.cells) part += fmt::format("{}.", cell + 1);
  part.pop_back();
  return part;
}

bool has_one_solution(const AnyGrid& grid) {
  return solve(grid.board()).solutions == Solutions::kOne;
}

}  // namespace kopi
