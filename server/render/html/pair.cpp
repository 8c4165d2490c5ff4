#include "render/html/pair.h"

#include <fmt/format.h>

#include <string_view>
#include <utility>
#include <vector>

#include "render/html/markup.h"
#include "render/words/kinds.h"
#include "render/words/reading.h"
#include "render/words/steps.h"

namespace kopi::render::html {
namespace {

// In the drawings a cell is 10 units wide.
std::string ring_mark(int cell) {
  return fmt::format(R"(<circle cx="{}" cy="{}" r="4.2"/>)", cell % kSide * 10 + 5,
                     cell / kSide * 10 + 5);
}

std::string square_mark(int cell) {
  return fmt::format(R"(<rect x="{}" y="{}" width="8" height="8"/>)", cell % kSide * 10 + 1,
                     cell / kSide * 10 + 1);
}

// A corner of the cell, which leaves room for any other mark.
std::string corner_mark(int cell) {
  return fmt::format(R"(<path class="corrected" d="M{} {}h3.6l-3.6 3.6z"/>)", cell % kSide * 10,
                     cell / kSide * 10);
}

std::string cell_outline(int cell) {
  return fmt::format("M{} {}h10v10h-10z", cell % kSide * 10, cell / kSide * 10);
}

std::string shading(std::string_view outlines) {
  return fmt::format(R"(<path class="shared" d="{}"/>)", outlines);
}

// For the grid as `moved` leaves it.
std::string corrected_marks(const Origin& origin, const Transform& moved = {}) {
  std::string marks;
  for (const CorrectedCell& one : origin.corrected)
    marks += corner_mark(moved.inverse().source_of(one.cell.row * kSide + one.cell.column));
  return marks;
}

// All the clues are one element, since a report may hold a hundred thousand drawings.
std::string grid_svg(const AnyGrid& any, std::string_view name, std::string_view marks) {
  if (any.classic() == nullptr) return fmt::format(R"(<p class="cells"><code>{}</code></p>)", any.text());
  const Grid& grid = *any.classic();
  std::string xs;
  std::string ys;
  std::string digits;
  for (int cell = 0; cell < kCells; ++cell) {
    if (grid.cells[cell] == 0) continue;
    const std::string_view gap = digits.empty() ? "" : " ";
    xs += fmt::format("{}{}", gap, cell % kSide * 10 + 5);
    ys += fmt::format("{}{}", gap, cell / kSide * 10 + 7);
    digits += static_cast<char>('0' + grid.cells[cell]);
  }
  return fmt::format(
      R"(<svg viewBox="-1 -1 92 92" role="img" aria-label="{}">{})"
      R"(<path d="M10 0v90M20 0v90M40 0v90M50 0v90M70 0v90M80 0v90)"
      R"(M0 10h90M0 20h90M0 40h90M0 50h90M0 70h90M0 80h90"/>)"
      R"(<path class="box" d="M0 0h90v90H0zM30 0v90M60 0v90M0 30h90M0 60h90"/>{}</svg>)",
      name, marks,
      digits.empty() ? "" : fmt::format(R"(<text x="{}" y="{}">{}</text>)", xs, ys, digits));
}

std::string doubt_marks(const Origin& origin) {
  if (!origin.is_doubtful()) return "";
  std::string outline;
  for (const auto& [row, column] : *origin.doubtful) outline += cell_outline(row * kSide + column);
  return fmt::format(R"(<path class="doubt" d="{}"/>)", outline);
}

std::string crop_image(const Side& side) {
  if (side.crop.empty()) return "";
  return fmt::format(R"(<img alt="The grid as it is printed" src="{}">)", crop_url(side.crop));
}

std::string side_figure(const Side& side, char letter, const std::string& marks) {
  return fmt::format(R"(<figure>{}<figcaption><b><span class="letter">{}</span> {}</b>)"
                     "{}<dl>{}</dl>{}</figcaption></figure>",
                     grid_svg(side.grid, fmt::format("Puzzle {}", letter),
                              doubt_marks(side.origin) + marks + corrected_marks(side.origin)),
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
  const auto entry = [&](std::size_t count, const std::string& mark, char letter,
                         std::string_view change) {
    if (count == 0) return std::string();
    return legend_entry(mark, fmt::format("{} only in {}{}", counted(count, "clue", "clues"),
                                          letter, course.dates ? change : ""));
  };
  const std::size_t removed = course.how.removed.size();
  return legend_entry(shading(cell_outline(0)),
                      counted(course.from.clues() - removed, "clue", "clues") + " shared") +
         entry(removed, ring_mark(0), course.from_name, ": removed") +
         entry(course.how.added.size(), square_mark(0), course.to_name, ": added");
}

// The first grid as the swaps leave it, beside the second, so that shared clues stand alike.
std::string lined_up(const Course& course, const Origin& from, const Origin& to) {
  const Transform net = to_transform(course.how.transform);
  const Grid moved = net.apply(*course.from.classic());
  std::string shared;
  std::string rings;
  std::string squares;
  for (int cell = 0; cell < kCells; ++cell) {
    const int before = moved.cells[cell];
    const int after = course.to.cells()[cell];
    if (before != 0 && before == after) shared += cell_outline(cell);
    if (before != 0 && before != after) rings += ring_mark(cell);
    if (after != 0 && before != after) squares += square_mark(cell);
  }
  const auto drawing = [&](const AnyGrid& grid, const std::string& name, const std::string& marks) {
    return fmt::format("<div>{}<small>{}</small></div>",
                       grid_svg(grid, name, shading(shared) + marks), name);
  };
  return drawing(moved, fmt::format("{}, lined up with {}", course.from_name, course.to_name),
                 rings + corrected_marks(from, net)) +
         drawing(course.to, fmt::format("{} as it stands", course.to_name),
                 squares + corrected_marks(to));
}

bool is_classic(const Course& course) {
  return course.from.classic() != nullptr && course.to.classic() != nullptr;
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
  if (course.how.transform.empty() || !is_classic(course)) return "";
  const Transform net = to_transform(course.how.transform);
  const Transform back = net.inverse();
  const auto row = [&](std::string_view name, const std::uint8_t* values, int offset) {
    std::string html = fmt::format("<tr><th>{} in {}", name, course.to_name);
    for (int i = 0; i < kSide; ++i) html += fmt::format("<td>{}", values[i] + offset);
    return html;
  };
  return fmt::format(
      R"(<table class="lookup"><tr><th>In {}<th>1<th>2<th>3<th>4<th>5<th>6<th>7<th>8<th>9)"
      "{}{}{}</table>",
      course.from_name, row(net.transpose ? "Row → column" : "Row → row", back.rows.data(), 1),
      row(net.transpose ? "Column → row" : "Column → column", back.columns.data(), 1),
      row("Digit → digit", net.digits.data() + 1, 0));
}

}  // namespace

std::string drawn_alone(const Side& side) {
  return fmt::format(
      R"(<figure class="alone">{}{}<figcaption><b>{}</b><dl>{}</dl>{}</figcaption></figure>)",
      crop_image(side), grid_svg(side.grid, "The grid as read", doubt_marks(side.origin)),
      side.heading, side.facts, doubt_warning(side.origin));
}

std::string drawn_pair(const Side& a, const Side& b, const Explanation& explanation) {
  const Course course = course_of(a.grid, b.grid, explanation, a.published, b.published);
  const bool from_a = course.from_name == 'A';
  std::string rings;
  std::string squares;
  if (is_classic(course)) {
 for (const int cell : cells_only_in_first(course.how)) rings += ring_mark(cell);
  for (const Clue& clue : course.how.added) squares += square_mark(cell_of(clue));
}
  std::string drawings;
  std::string legend;
  // Identical grids are lined up as they stand.
  if (explanation.kind != MatchKind::kIdentical && is_classic(course)) {
    drawings = lined_up(course, (from_a ? a : b).origin, (from_a ? b : a).origin);
    legend = marks_legend(course);
  }
  const std::string proviso = correction_proviso(a, b);
  if (!proviso.empty()) {
    legend += legend_entry(
        fmt::format(R"(<path class="box" d="{}"/>{})", cell_outline(0), corner_mark(0)),
        "Corrected by a person");
  }
  return fmt::format(
      R"(<div class="pair">{}{}</div><div class="lined">{}<div><p>{}{}{} {}</p><p>{}</p>{}</div></div>{})"
      R"(<div class="proof">{}<p class="cells">A <code>{}</code><br>)"
      "B <code>{}</code></p></div>",
      side_figure(a, 'A', from_a ? rings : squares), side_figure(b, 'B', from_a ? squares : rings),
      drawings, meaning_of(explanation), proviso,
      stressed_motion(course.from, course.how), overlap_words(a.grid, b.grid, explanation),
      course_words(course), legend, steps_list(course), lookup_table(course), a.grid.text(),
      b.grid.text());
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
