#include "render/html/overview.h"

#include <fmt/format.h>

#include <algorithm>
#include <string_view>
#include <vector>

#include "render/html/markup.h"
#include "render/html/verdict.h"
#include "render/words/kinds.h"
#include "render/words/reading.h"
#include "render/words/search.h"
#include "render/words/verdict.h"

namespace kopi::render::html {
namespace {

std::string kind_tiles(const Overview& overview) {
  if (overview.strong.total() == 0) return "";
  std::string html = R"(<ul class="tiles">)";
  for (const MatchKind kind : kReportedKinds) {
    const bool searched = is_searched(kind, overview.options);
    html += fmt::format(
        "<li>{}{}<small>{}</small></li>",
        searched ? fmt::format("<b>{}</b>", number(overview.strong[kind])) : "<i>Not searched</i>",
        badge(kind), words_of(kind).meaning);
  }
  return html + "</ul><p>Each puzzle is counted once, under its strongest match.</p>";
}

std::string inside_words(const Overview& overview) {
  return within_words(overview, [&](std::string_view section, const std::string& words) {
    return overview.strong_within == 0 ? words
                                       : fmt::format(R"(<a href="#{}">{}</a>)", section, words);
  });
}

std::string caveats(const Overview& overview) {
  std::string html;
  const auto add = [&](const std::string& words) {
    html += fmt::format(R"(<p class="caveat">{}</p>)", words);
  };
  for (const std::string& caveat : report_caveats(overview)) add(user_text(caveat));
  if (!overview.doubtful.empty()) {
    add(R"(<a href="#doubtful">The doubtful grids</a> are shown beside their pictures.)");
  }
  if (overview.fault_count != 0) {
    add(fmt::format(R"(<a href="#faults">{} a unique solution.</a>)",
                    counted(overview.fault_count, "puzzle lacks", "puzzles lack")));
  }
  return html;
}

std::string solution_counts(const Overview& overview) {
  const auto count = [&](Solutions solutions) {
    return number(overview.solutions.at(static_cast<std::size_t>(solutions)));
  };
  return fmt::format("{} with exactly one, {} with several, {} with none, {} undecided",
                     count(Solutions::kOne), count(Solutions::kMany), count(Solutions::kNone),
                     count(Solutions::kUnknown));
}

std::string collections_table(const Overview& overview) {
  std::string rows;
  std::uint64_t in_collections = 0;
  for (const Collection& collection : overview.collections) {
    in_collections += collection.puzzles;
    rows += fmt::format(
        R"(<tr><td>{}<td class="number">{}<td>{})", user_text(collection.name),
        number(collection.puzzles),
        overview.against_files ? "A file, read for this check" : moment(collection.received_at));
  }
  if (overview.searched_puzzles > in_collections) {
    rows += fmt::format(R"(<tr><td><i>In no collection</i><td class="number">{}<td>)",
                        number(overview.searched_puzzles - in_collections));
  }
  if (rows.empty()) return "";
  return fmt::format(R"(<table><thead><tr><th>Collection searched<th class="number">Puzzles)"
                     "<th>Received</thead>{}</table>",
                     rows);
}

}  // namespace

// Only the first source is sure to fit on the first page beside all that qualifies it.
std::string summary_section(const Overview& overview) {
  const std::size_t sources = overview.sources.size();
  std::string next;
  for (std::size_t i = 1; i < std::min<std::size_t>(sources, 4); ++i) {
    next += fmt::format(R"(<p><b>{}</b> <a href="#sources">The details follow.</a></p>)",
                        user_text(source_headline(overview.sources[i], overview)));
  }
  return fmt::format(
      R"(<header><p class="brand">kopi</p><h1>Sudoku evidence report</h1><p>Checked {}</p></header>)"
      R"(<main><section id="summary">{}<p class="verdict">{}{}</p>{}{})"
      "{}{}<p>{}</p><p>{}</p>{}{}</section>\n",
      moment(overview.checked_at), file_facts(overview), user_text(report_headline(overview)),
      sources > 1 ? fmt::format(R"( The matches lie in <a href="#sources">{} collections</a>.)",
                                number(sources))
                  : "",
      caveats(overview), source_blocks(overview, 0, 1) + next,
      overview.strong.total() == 0
          ? ""
          : fmt::format(R"(<p>{} <a href="#verify">Every match can be checked by hand.</a></p>)",
                        kWhatAMatchShows),
      kind_tiles(overview), inside_words(overview), search_words(overview.options.depth),
      sources > 1 ? R"(<h2 id="sources">Other collections with a match</h2>)" : "",
      source_blocks(overview, 1, sources));
}

std::string faults_section(const std::vector<FaultyPuzzle>& faults, std::uint64_t count) {
  if (faults.empty()) return "";
  std::string html = R"(<section id="faults"><h2>Faulty puzzles</h2><table><thead><tr>)"
                     "<th>Puzzle<th>Place<th>Fault</thead>";
  for (const auto& [puzzle, kind] : faults) {
    html += fmt::format("<tr><td>{} {}<td>{}<td>It {}", number(puzzle.position),
                        puzzle.about.title ? user_text(*puzzle.about.title) : "",
                        place(puzzle.line, puzzle.origin.part), fault_words(kind));
  }
  html += "</table>";
  if (count > faults.size()) {
    html += fmt::format("<p>There are {} more. A profile in text or JSON lists them all.</p>",
                        number(count - faults.size()));
  }
  return html + "</section>\n";
}

std::string scope_section(const Overview& overview) {
  std::string facts = fact("Checked", fmt::format("{}, {} of them distinct",
                                                  counted(overview.puzzles, "puzzle", "puzzles"),
                                                  number(overview.classes)));
  if (overview.options.near()) facts += fact("Solutions", solution_counts(overview));
  facts += fact("Looked in", user_text(scope_words(overview)));
  const auto add_digest = [&](const std::string& name, const Digest& digest) {
    facts += fact("SHA-256", fmt::format("{}<br><code>{}</code>", user_text(name), to_hex(digest)));
  };
  if (overview.is_collection) add_digest("Its export as a list", overview.input_sha256);
  for (const auto* side : {&overview.files, &overview.other_files}) {
    for (const auto& [name, digest] : *side) add_digest(name, digest);
  }
  facts += fact("Command",
                fmt::format("<code>{} --format html</code>", user_text(command_of(overview))));
  facts += fact("Program", fmt::format("kopi {}", user_text(overview.version)));
  return fmt::format(R"(<section id="scope"><h2>What was searched</h2><dl>{}</dl>{}</section>)"
                     "\n",
                     facts, collections_table(overview));
}

std::string reading_section(const Overview& overview) {
  const ReadNotes& notes = overview.notes;
  std::vector<Notice> notices = notes.notices;
  std::ranges::move(against_notices(overview), std::back_inserter(notices));
  if (notices.empty() && notes.skipped_total == 0) return "";
  std::string html = R"(<section id="reading"><h2>How the input was read</h2>)";
  for (const Notice& notice : notices) {
    html += fmt::format("<p>{}</p>", user_text(notice.text()));
  }
  if (!notes.skipped.empty()) {
    html += R"(<table><thead><tr><th>Place<th>Why it was skipped</thead>)";
    for (const Skipped& skipped : notes.skipped) {
      html += fmt::format("<tr><td>{}<td>{}", place(skipped.line, skipped.part),
                          user_text(skipped.cause));
    }
    html += "</table>";
  }
  if (notes.skipped_total > notes.skipped.size()) {
    html +=
        fmt::format("<p>{} skipped but not listed.</p>",
                    counted(notes.skipped_total - notes.skipped.size(), "more was", "more were"));
  }
  return html + "</section>\n";
}

}  // namespace kopi::render::html
