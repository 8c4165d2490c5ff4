#include "render/html/pair.h"

#include <fmt/format.h>

#include <algorithm>
#include <string_view>
#include <utility>
#include <vector>

#include "render/html/drawing.h"
#include "render/html/markup.h"
#include "render/words/kinds.h"
#include "render/words/reading.h"
#include "render/words/steps.h"

namespace kopi::render::html {
namespace {

std::string ring_mark(int cell, int side) {
  return fmt::format(R"(<circle cx="{}" cy="{}" r="4.2"/>)", cell % side * 10 + 5,
                     cell / side * 10 + 5);
}

std::string square_mark(int cell, int side) {
  return fmt::format(R"(<rect x="{}" y="{}" width="8" height="8"/>)", cell % side * 10 + 1,
                     cell / side * 10 + 1);
}

// A corner of the cell, which leaves room for any other mark.
std::string corner_mark(int cell, int side) {
  return fmt::format(R"(<path class="corrected" d="M{} {}h3.6l-3.6 3.6z"/>)", cell % side * 10,
                     cell / side * 10);
}

// For the grid as `moved` leaves it.
std::string corrected_marks(const Origin& origin, int side, const BoardTransform& moved = {}) {
  std::string marks;
  for (const CorrectedCell& one : origin.corrected) {
    marks +=
        corner_mark(moved.inverse().source_of(one.cell.row * side + one.cell.column, side), side);
  }
  return marks;
}

std::string doubt_marks(const Origin& origin, int side) {
  if (!origin.doubtful) return "";
  std::string outline;
  for (const auto& [row, column] : *origin.doubtful)
    outline += cell_outline(row * side + column, side);
  return classed_path("doubt", outline);
}

// The cells of its cages and extra sets that `other` lacks.
std::string regrouped_marks(const Board& board, const Board& other) {
  std::string outline;
  for (const CellGroup& group : board.groups) {
    if (std::ranges::binary_search(other.groups, group)) continue;
    for (const int cell : group.cells) outline += cell_outline(cell, board.side);
  }
  return classed_path("regrouped", outline);
}

std::string crop_image(const Side& side) {
  if (side.crop.empty()) return "";
  return fmt::format(R"(<img alt="The grid as it is printed" src="{}">)", crop_url(side.crop));
}

std::string side_figure(const Side& side, char letter, const std::string& marks) {
  return fmt::format(R"(<figure>{}<figcaption><b><span class="letter">{}</span> {}</b>)"
                     "{}<dl>{}</dl>{}</figcaption></figure>",
                     grid_svg(side.grid, fmt::format("Puzzle {}", letter),
                              doubt_marks(side.origin, side.grid.side()) + marks +
                                  corrected_marks(side.origin, side.grid.side())),
                     letter, side.heading, crop_image(side), side.facts,
                     doubt_warning(side.origin));
}

std::string stressed_motion(const AnyGrid& from, const Explanation& explanation) {
  return motion_words(from, explanation, "<strong>", "</strong>");
}

// What the pair's likeness rests on, if a person has changed either grid.
std::string correction_proviso(const Side& a, const Side& b) {
  std::string which;
  for (const auto& [side, letter] : {std::pair{&a, 'A'}, std::pair{&b, 'B'}}) {
    if (side->origin.corrected.empty()) continue;
    which += fmt::format("{}{} of {}", which.empty() ? "" : " and ",
                         counted(side->origin.corrected.size(), "cell", "cells"), letter);
  }
  if (which.empty()) return "";
  return fmt::format(" <strong>That is after a person corrected {}.</strong>", which);
}

std::string legend_entry(std::string_view mark, std::string_view words) {
  return fmt::format(
      R"(<span class="key"><svg viewBox="0 0 10 10" aria-hidden="true">{}</svg> {}</span>)", mark,
      words);
}

std::string marks_legend(const Course& course) {
  const auto entry = [&](std::size_t count, const std::string& mark, const std::string& words) {
    return count == 0 ? "" : legend_entry(mark, counted(count, "clue", "clues") + words);
  };
  const auto only_in = [&](char letter, std::string_view change) {
    return fmt::format(" only in {}{}", letter, course.dates ? change : "");
  };
  const Explanation& how = course.how;
  const std::string cell = cell_outline(0, 1);
  std::string legend =
      entry(course.from.clues() - how.removed.size(), classed_path("shared", cell), " shared") +
      entry(how.removed.size(), ring_mark(0, 1), only_in(course.from_name, ": removed")) +
      entry(how.added.size(), square_mark(0, 1), only_in(course.to_name, ": added"));
  if (how.other_rules || !how.removed_cages.empty() || !how.added_cages.empty())
    legend +=
        legend_entry(classed_path("regrouped", cell), "In a cage or set that the other lacks");
  return legend;
}

// The first grid as the swaps leave it, beside the second, so that shared clues stand alike.
std::string lined_up(const Course& course, const Origin& from, const Origin& to) {
  const BoardTransform net = net_transform(course.from, course.how);
  const Board moved = course.how.other_rules && !course.how.transform.empty()
                          ? moves_of(course.from, course.how).back().board
                          : net.apply(course.from.board());
  const Board target = course.to.board();
  const int side = moved.side;
  std::string shared;
  std::string rings;
  std::string squares;
  for (int cell = 0; cell < side * side; ++cell) {
    const int before = moved.cells[cell];
    const int after = target.cells[cell];
    if (before != 0 && before == after) shared += cell_outline(cell, side);
    if (before != 0 && before != after) rings += ring_mark(cell, side);
    if (after != 0 && before != after) squares += square_mark(cell, side);
  }
  const auto drawing = [&](const Board& board, const Board& other, const std::string& name,
                           const std::string& marks) {
    const std::string shades = regrouped_marks(board, other) + classed_path("shared", shared);
    return fmt::format("<div>{}<small>{}</small></div>", grid_svg(board, name, shades + marks),
                       name);
  };
  return drawing(moved, target,
                 fmt::format("{}, lined up with {}", course.from_name, course.to_name),
                 rings + corrected_marks(from, side, net)) +
         drawing(target, moved, fmt::format("{} as it stands", course.to_name),
                 squares + corrected_marks(to, side));
}

std::string steps_list(const Course& course) {
  std::string items;
  auto operation = course.how.transform.begin();
  for (const Move& move : moves_of(course.from, course.how))
    items += fmt::format("<li>{} <code>{}</code></li>", move.text, operation++->text());
  for (const Edit& edit : edits_of(course.how, course.from_name, course.from))
    items += fmt::format("<li>{}</li>", edit.text);
  if (items.empty()) return "";
  return fmt::format(R"(<h4>From {} to {}</h4><ol class="steps">{}</ol>)", course.from_name,
                     course.to_name, items);
}

// Lets a reader check any one clue without working through the steps.
std::string lookup_table(const Course& course) {
  if (course.how.transform.empty()) return "";
  const BoardTransform net = net_transform(course.from, course.how);
  const BoardTransform back = net.inverse();
  const auto cells = [&](std::string_view tag, const std::uint8_t* values, int offset) {
    std::string html;
    for (int i = 0; i < course.from.side(); ++i)
      html += fmt::format("<{}>{}", tag, values[i] + offset);
    return html;
  };
  const auto row = [&](std::string_view name, const std::uint8_t* values, int offset) {
    return fmt::format("<tr><th>{} in {}{}", name, course.to_name, cells("td", values, offset));
  };
  return fmt::format(
      R"(<table class="lookup"><tr><th>In {}{}{}{}{}</table>)", course.from_name,
      cells("th", BoardTransform::kInOrder.data(), 1),
      row(net.transpose ? "Row → column" : "Row → row", back.rows.data(), 1),
      row(net.transpose ? "Column → row" : "Column → column", back.columns.data(), 1),
      row("Digit → digit", net.digits.data() + 1, 0));
}

}  // namespace

std::string drawn_alone(const Side& side) {
  return fmt::format(
      R"(<figure class="alone">{}{}<figcaption><b>{}</b><dl>{}</dl>{}</figcaption></figure>)",
      crop_image(side),
      grid_svg(side.grid, "The grid as read", doubt_marks(side.origin, side.grid.side())),
      side.heading, side.facts, doubt_warning(side.origin));
}

std::string drawn_pair(const Side& a, const Side& b, const Explanation& explanation) {
  const Course course = course_of(a.grid, b.grid, explanation, a.published, b.published);
  const bool from_a = course.from_name == 'A';
  std::string rings;
  std::string squares;
  const int side = course.from.side();
  for (const int cell : cells_only_in_first(course.how, course.from))
    rings += ring_mark(cell, side);
  for (const Clue& clue : course.how.added) squares += square_mark(cell_of(clue, side), side);
  std::string drawings;
  std::string legend;
  // Identical grids are lined up as they stand.
  if (explanation.kind != MatchKind::kIdentical) {
    drawings = lined_up(course, (from_a ? a : b).origin, (from_a ? b : a).origin);
    legend = marks_legend(course);
  }
  const std::string proviso = correction_proviso(a, b);
  if (!proviso.empty()) {
    legend += legend_entry(classed_path("box", cell_outline(0, 1)) + corner_mark(0, 1),
                           "Corrected by a person");
  }
  return fmt::format(
      R"(<div class="pair">{}{}</div><div class="lined">{}<div><p>{}{}{} {}</p><p>{}</p>{}</div></div>{})"
      R"(<div class="proof">{}<p class="cells">A <code>{}</code><br>)"
      "B <code>{}</code></p></div>",
      side_figure(a, 'A', from_a ? rings : squares), side_figure(b, 'B', from_a ? squares : rings),
      drawings, meaning_of(explanation), proviso, stressed_motion(course.from, course.how),
      overlap_words(a.grid, b.grid, explanation), course_words(course), legend, steps_list(course),
      lookup_table(course), a.grid.text(), b.grid.text());
}

std::string brief_pair(const AnyGrid& from, const AnyGrid& to, const Explanation& explanation) {
  std::string steps;
  for (const Operation& operation : explanation.transform) {
    steps += fmt::format("{}{}", steps.empty() ? "" : ", ", operation.text());
  }
  if (!steps.empty()) steps = fmt::format(" From A: <code>{}</code>.", steps);
  for (const Edit& edit : edits_of(explanation, 'A', from)) steps += fmt::format(" {}.", edit.text);
  return fmt::format(R"({}{}{}<span class="cells">B <code>{}</code></span>)",
                     overlap_words(from, to, explanation), stressed_motion(from, explanation),
                     steps, to.text());
}

}  // namespace kopi::render::html
