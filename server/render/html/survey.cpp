#include <fmt/format.h>

#include <algorithm>
#include <cmath>

#include "core/support/sorted.h"
#include "render/html/frame.h"
#include "render/html/markup.h"
#include "render/html/overview.h"
#include "render/html/pair.h"
#include "render/survey.h"
#include "render/words/search.h"
#include "render/words/survey.h"

namespace kopi::render {
namespace html {
namespace {

constexpr std::size_t kMostTabledFaults = 10'000;

void open_survey(std::string_view title, const std::string& subject,
                 const std::vector<std::string>& caveats, const ByteSink& out) {
  out(opening(title, kPlainPolicy));
  out(fmt::format(R"(<header><p class="brand">kopi</p><h1>{}</h1><p>{}</p></header><main>)", title,
                  subject));
  for (const std::string& caveat : caveats)
    out(fmt::format(R"(<p class="caveat">{}</p>)", user_text(caveat)));
}

std::string clue_chart(const Profile& profile) {
  const std::uint64_t most = std::ranges::max(profile.clues);
  std::string html = R"(<h2>Clues</h2><table class="chart"><thead><tr><th class="number">Clues)"
                     R"(<th class="number">Puzzles<td></thead>)";
  for (std::size_t clues = 0; clues < profile.clues.size(); ++clues) {
    const std::uint64_t count = profile.clues.at(clues);
    if (count == 0) continue;
    html += fmt::format(
        R"(<tr><td class="number">{}<td class="number">{}<td><div style="width:{:.1f}%"></div>)",
        clues, number(count), 100 * Progress::share(count, most));
  }
  return html + "</table>";
}

std::string family_list(const Profile& profile) {
  if (profile.families.empty()) return "";
  std::string html = fmt::format("<h2>Families</h2><p>{}</p><ol>", kFamilyMeaning);
  for (std::size_t i = 0; i < std::min(profile.families.size(), kMostListedFamilies); ++i)
    html += fmt::format("<li>{}</li>", family_words(profile, profile.families[i]));
  return html + "</ol>" +
         (profile.families.size() > kMostListedFamilies ? "<p>The JSON lists the rest.</p>" : "");
}

// The square root keeps a small share visible.
std::string overlap_cell(const Overlap& overlap, const Overlap::Pair& pair) {
  const std::uint64_t matched = pair.summary.total();
  const std::uint64_t all = overlap.collections[pair.from].puzzles;
  return fmt::format(R"css(<td style="background:rgb(226 125 60/{:.2f})">)css"
                     R"(<a href="#pair-{}-{}">{}<small>{}</small></a>)",
                     0.08 + 0.72 * std::sqrt(Progress::share(matched, all)), pair.from + 1,
                     pair.to + 1, number(matched), percent_words(matched, all));
}

// Only the collections with a match have a row and a column.
void write_overlap_table(const Overlap& overlap, const ByteSink& out) {
  std::vector<std::size_t> shown;
  for (const Overlap::Pair& pair : overlap.pairs) shown.insert(shown.end(), {pair.from, pair.to});
  sort_distinct(shown);
  out("<p>Each cell counts the puzzles of its row’s collection that have a match in its column’s, "
      R"(and leads to the pairs.</p><div class="wide"><table class="overlap"><thead><tr><th>Collection)");
  for (std::size_t column = 1; column <= shown.size(); ++column) out(fmt::format("<th>{}", column));
  out("</thead>");
  auto pair = overlap.pairs.begin();
  std::size_t row = 0;
  for (const std::size_t from : shown) {
    const Collection& collection = overlap.collections[from];
    out(fmt::format("<tr><th>{}. {}<small>{}</small>", ++row, user_text(collection.name),
                    counted(collection.puzzles, "puzzle", "puzzles")));
    for (const std::size_t to : shown) {
      const bool has_pair = pair != overlap.pairs.end() && pair->from == from && pair->to == to;
      out(has_pair ? overlap_cell(overlap, *pair++) : from == to ? "<td>–" : "<td>");
    }
  }
  out("</table></div>");
  std::string apart;
  for (std::size_t i = 0; i < overlap.collections.size(); ++i) {
    if (!std::ranges::binary_search(shown, i))
      apart += (apart.empty() ? "" : ", ") + user_text(overlap.collections[i].name);
  }
  if (!apart.empty()) out(fmt::format("<p>No match with any other: {}.</p>", apart));
}

void write_overlap_pairs(const Overlap& overlap, const Overlap::Pair& pair, const ByteSink& out) {
  out(fmt::format(R"(<section class="pairs" id="pair-{}-{}"><h3>{}</h3><table class="others">)",
                  pair.from + 1, pair.to + 1, user_text(pair_words(overlap, pair))));
  for (const Overlap::Example& example : pair.examples) {
    const Puzzle from = overlap.puzzles.puzzle(example.from);
    const Puzzle to = overlap.puzzles.puzzle(example.to);
    const std::optional<Explanation> explanation = explain(from.grid, to.grid, example.kind);
    if (!explanation) continue;
    out(fmt::format(
        R"(<tr><td>{} Puzzles {} and {}<td>{}<span class="cells">A <code>{}</code></span>)"
        "\n",
        badge(example.kind), number(from.position), number(to.position),
        brief_pair(from.grid, to.grid, *explanation), from.grid.text()));
  }
  out("</table>");
  if (pair.examples.size() < pair.summary.total())
    out("<p>These are the strongest. <code>kopi check --stored FROM --collection TO</code> gives "
        "them all.</p>");
  out("</section>\n");
}

}  // namespace
}  // namespace html

void write_html_survey(const Profile& profile, const ByteSink& out) {
  html::open_survey("Sudoku profile", html::user_text(profile.name), survey_caveats(profile), out);
  std::string facts;
  for (const auto& [topic, text] : profile_statements(profile)) facts += html::fact(topic, text);
  out(fmt::format("<dl>{}</dl>{}{}", facts, html::clue_chart(profile), html::family_list(profile)));
  std::vector<FaultyPuzzle> faults;
  for (std::size_t i = 0; i < std::min(profile.faults.size(), html::kMostTabledFaults); ++i)
    faults.push_back({profile.file.puzzle(profile.faults[i].index), profile.faults[i].kind});
  out(html::faults_section(faults, profile.faults.size()));
  out(html::kClosing);
}

void write_html_survey(const Overlap& overlap, const ByteSink& out) {
  html::open_survey("Overlap of collections", std::string(search_words(overlap.options.depth)),
                    survey_caveats(overlap), out);
  if (overlap.pairs.empty()) {
    out(fmt::format("<p>{}</p>", no_overlap_words(overlap)));
  } else {
    html::write_overlap_table(overlap, out);
  }
  for (const Overlap::Pair& pair : overlap.pairs) html::write_overlap_pairs(overlap, pair, out);
  out(html::kClosing);
}

}  // namespace kopi::render
