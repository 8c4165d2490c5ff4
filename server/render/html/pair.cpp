#include "render/html/pair.h"

#include <fmt/format.h>

#include <string_view>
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

// All the clues are one element, since a report may hold a hundred thousand drawings.
std::string grid_svg(const Grid& grid, std::string_view name, std::string_view marks) {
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
  for (const auto& [row, column] : *origin.doubtful) {
    outline += fmt::format("M{} {}h10v10h-10z", column * 10, row * 10);
  }
  return fmt::format(R"(<path class="doubt" d="{}"/>)", outline);
}

std::string crop_image(const Side& side) {
  if (side.crop.empty()) return "";
  return fmt::format(R"(<img alt="The grid as it is printed" src="{}">)", crop_url(side.crop));
}

std::string side_figure(const Side& side, char letter, const std::string& marks) {
  return fmt::format(
      R"(<figure>{}<figcaption><b><span class="letter">{}</span> {}</b>)"
      "{}<dl>{}</dl>{}</figcaption></figure>",
      grid_svg(side.grid, fmt::format("Puzzle {}", letter), doubt_marks(side.origin) + marks),
      letter, side.heading, crop_image(side), side.facts, doubt_warning(side.origin));
}

std::string stressed_motion(const Grid& from, const Explanation& explanation) {
  return motion_words(from, explanation, "<strong>", "</strong>");
}

std::string marks_legend(const Explanation& explanation) {
  const auto entry = [](const std::vector<Clue>& clues, const std::string& mark, char letter) {
    if (clues.empty()) return std::string();
    return fmt::format(R"( <span class="key"><svg viewBox="0 0 10 10" aria-hidden="true">{}</svg>)"
                       " {} only in {}</span>",
                       mark, counted(clues.size(), "clue", "clues"), letter);
  };
  return entry(explanation.removed, ring_mark(0), 'A') +
         entry(explanation.added, square_mark(0), 'B');
}

std::string steps_list(const Explanation& explanation) {
  std::string items;
  for (const Operation& operation : explanation.transform) {
    items += fmt::format("<li>{} <code>{}</code></li>", step_words(operation), operation.text());
  }
  for (const Edit& edit : edits_of(explanation)) items += fmt::format("<li>{}</li>", edit.text);
  return items.empty() ? ""
                       : fmt::format(R"(<h4>From A to B</h4><ol class="steps">{}</ol>)", items);
}

// Lets a reader check any one clue without working through the steps.
std::string lookup_table(const Transform& net) {
  const Transform back = net.inverse();
  const auto row = [](std::string_view name, const std::uint8_t* values, int offset) {
    std::string html = fmt::format("<tr><th>{}", name);
    for (int i = 0; i < kSide; ++i) html += fmt::format("<td>{}", values[i] + offset);
    return html;
  };
  return fmt::format(
      R"(<table class="lookup"><tr><th>In A<th>1<th>2<th>3<th>4<th>5<th>6<th>7<th>8<th>9)"
      "{}{}{}</table>",
      row(net.transpose ? "Row → column in B" : "Row → row in B", back.rows.data(), 1),
      row(net.transpose ? "Column → row in B" : "Column → column in B", back.columns.data(), 1),
      row("Digit → digit in B", net.digits.data() + 1, 0));
}

}  // namespace

std::string drawn_alone(const Side& side) {
  return fmt::format(
      R"(<figure class="alone">{}{}<figcaption><b>{}</b><dl>{}</dl>{}</figcaption></figure>)",
      crop_image(side), grid_svg(side.grid, "The grid as read", doubt_marks(side.origin)),
      side.heading, side.facts, doubt_warning(side.origin));
}

std::string drawn_pair(const Side& a, const Side& b, const Explanation& explanation) {
  const Transform net = to_transform(explanation.transform);
  std::string rings;
  std::string squares;
  for (const int cell : cells_only_in_first(explanation)) rings += ring_mark(cell);
  for (const Clue& clue : explanation.added) squares += square_mark(cell_of(clue));
  return fmt::format(
      R"(<div class="pair">{}{}</div><p>{}{} {}{}</p>{})"
      R"(<div class="proof">{}<p class="cells">A <code>{}</code><br>)"
      "B <code>{}</code></p></div>",
      side_figure(a, 'A', rings), side_figure(b, 'B', squares), words_of(explanation.kind).meaning,
      stressed_motion(a.grid, explanation), overlap_words(a.grid, b.grid, explanation),
      marks_legend(explanation), steps_list(explanation),
      explanation.transform.empty() ? "" : lookup_table(net), a.grid.text(), b.grid.text());
}

std::string brief_pair(const Grid& from, const Grid& to, const Explanation& explanation) {
  std::string steps;
  for (const Operation& operation : explanation.transform) {
    steps += fmt::format("{}{}", steps.empty() ? "" : ", ", operation.text());
  }
  if (!steps.empty()) steps = fmt::format(" From A: <code>{}</code>.", steps);
  for (const Edit& edit : edits_of(explanation)) steps += fmt::format(" {}.", edit.text);
  return fmt::format(R"({}{}{}<span class="cells">B <code>{}</code></span>)",
                     overlap_words(from, to, explanation), stressed_motion(from, explanation),
                     steps, to.text());
}

}  // namespace kopi::render::html
