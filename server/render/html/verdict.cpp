#include "render/html/verdict.h"

#include <fmt/format.h>

#include <algorithm>
#include <vector>

#include "render/html/markup.h"
#include "render/words/verdict.h"

namespace kopi::render::html {
namespace {

std::string statement_list(const std::vector<Statement>& statements) {
  std::string facts;
  for (const auto& [topic, text] : statements) facts += fact(user_text(topic), user_text(text));
  return fmt::format("<dl>{}</dl>", facts);
}

// The axes span the positions that are plotted, so that a run in a large source still slopes.
std::string position_plot(const Source& source) {
  if (source.strong.total() < 3) return "";
  const auto [left, right] = std::ranges::minmax(source.points, {}, &Source::Point::in_file);
  const auto [low, high] = std::ranges::minmax(source.points, {}, &Source::Point::in_source);
  const auto share = [](std::uint64_t value, std::uint64_t least, std::uint64_t most) {
    return most == least ? 0.5 : Progress::share(value - least, most - least);
  };
  std::string exact;
  std::string near;
  for (const auto& [in_file, in_source, kind] : source.points) {
    (kind <= MatchKind::kEquivalent ? exact : near) +=
        fmt::format("M{:.1f} {:.1f}h0", 14 + 92 * share(in_file, left.in_file, right.in_file),
                    96 - 92 * share(in_source, low.in_source, high.in_source));
  }
  return fmt::format(
      R"(<div class="plot"><svg viewBox="0 0 111 110" role="img" )"
      R"(aria-label="Each puzzle’s position against that of its match">)"
      R"(<path d="M10 .5h100v99.5h-100z"/><path class="exact" d="{}"/><path class="near" d="{}"/>)"
      R"svg(<g transform="translate(10 107)"><text class="start">{}</text>)svg"
      R"(<text x="50">position of the puzzle</text><text class="end" x="100">{}</text></g>)"
      R"svg(<g transform="translate(7 100) rotate(-90)"><text class="start">{}</text>)svg"
      R"(<text x="50">position of its match</text><text class="end" x="100">{}</text></g></svg>)"
      "<small>A run in the same order shows as a line.{}{}</small></div>",
      exact, near, number(left.in_file), number(right.in_file), number(low.in_source),
      number(high.in_source),
      source.strong.total() > Source::kMostPlotted ? " This is a sample." : "",
      near.empty() ? "" : " Near matches are violet.");
}

}  // namespace

std::string file_facts(const Overview& overview) {
  return statement_list(file_statements(overview));
}

std::string source_blocks(const Overview& overview, std::size_t begin, std::size_t end) {
  std::string html;
  for (std::size_t i = begin; i < std::min(end, overview.sources.size()); ++i) {
    const Source& source = overview.sources[i];
    const std::string headline = user_text(source_heading(source, overview));
    html += i >= kMostDetailedSources
                ? fmt::format("<p>{}</p>", headline)
                : fmt::format(R"(<div class="source"><h2>{}</h2>{}{}</div>)", headline,
                              statement_list(source_statements(source, overview)),
                              position_plot(source));
  }
  return html;
}

}  // namespace kopi::render::html
