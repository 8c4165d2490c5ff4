#include "render/survey.h"

#include <fmt/format.h>

#include <algorithm>

#include "core/support/error.h"
#include "render/reading_words.h"
#include "render/step_words.h"
#include "render/text_report.h"
#include "render/words.h"

namespace kopi::render {
namespace {

void write_clue_lines(const Profile& profile, const ByteSink& out) {
  constexpr std::uint64_t kLongestBar = 40;
  const std::uint64_t most = std::ranges::max(profile.clues);
  out("\nClues     Puzzles\n");
  for (std::size_t clues = 0; clues < profile.clues.size(); ++clues) {
    const std::uint64_t count = profile.clues.at(clues);
    if (count == 0) continue;
    out(fmt::format("{:>5} {:>11} {}\n", clues, number(count),
                    std::string((count * kLongestBar + most - 1) / most, '#')));
  }
}

void write_text_survey(const Profile& profile, const ByteSink& out) {
  out(fmt::format("Profile of {}\n{}", printable(profile.name),
                  statement_lines(profile_statements(profile))));
  for (const std::string& caveat : survey_caveats(profile))
    out(fmt::format("Note: {}\n", printable(caveat)));
  write_clue_lines(profile, out);
  if (!profile.families.empty())
    out(fmt::format("\nFamilies, the largest first. {}\n", kFamilyMeaning));
  for (std::size_t i = 0; i < std::min(profile.families.size(), kMostListedFamilies); ++i)
    out(fmt::format("  {}\n", family_words(profile, profile.families[i])));
  if (profile.families.size() > kMostListedFamilies) out("  The JSON lists the rest.\n");
  if (!profile.faults.empty()) out("\nFaults:\n");
  for (const Fault& fault : profile.faults)
    out(fault_line({profile.file.puzzle(fault.index), fault.kind}));
}

void write_text_survey(const Overlap& overlap, const ByteSink& out) {
  out(fmt::format("Compared {}, with {} in all.\n",
                  counted(overlap.collections.size(), "collection", "collections"),
                  counted(overlap.puzzles.puzzle_count(), "puzzle", "puzzles")));
  if (overlap.pairs.empty()) out(fmt::format("{}\n", kNoOverlap));
  for (const Overlap::Pair& pair : overlap.pairs)
    out(fmt::format("  {}\n", printable(pair_words(overlap, pair))));
  out(fmt::format("{}\n", search_words(overlap.options.near, overlap.options.deep)));
  for (const std::string& caveat : survey_caveats(overlap))
    out(fmt::format("Note: {}\n", printable(caveat)));
}

template <typename Survey>
void write_in_format(const Survey& survey, ReportFormat format, const ByteSink& out) {
  if (format == ReportFormat::kJson) return write_json_survey(survey, out);
  if (format == ReportFormat::kHtml) return write_html_survey(survey, out);
  write_text_survey(survey, out);
}

}  // namespace

ReportFormat parse_survey_format(std::string_view name) {
  if (name == "text" || name == "json" || name == "html") return parse_report_format(name);
  throw InputError("must be json, html or text", {.field = "format"});
}

void write_survey(const Profile& profile, ReportFormat format, const ByteSink& out) {
  write_in_format(profile, format, out);
}

void write_survey(const Overlap& overlap, ReportFormat format, const ByteSink& out) {
  write_in_format(overlap, format, out);
}

std::vector<Statement> profile_statements(const Profile& profile) {
  const SearchOptions& options = profile.options;
  return {{"Puzzles", number(profile.file.puzzle_count())},
          {"Classes", number(profile.file.class_count()) + ", counting all disguises as one"},
          {"Solution classes",
           number(profile.solution_classes) + ", among the puzzles with one solution"},
          {"Clusters", fmt::format("{}, joined by {} matches; the largest has {}",
                                   number(profile.clusters.count),
                                   options.deep   ? "exact, edited, same-solution and similar"
                                   : options.near ? "exact, edited and same-solution"
                                                  : "exact",
                                   counted(profile.clusters.largest, "puzzle", "puzzles"))},
          {"Families", number(profile.families.size())},
          {"Faults", number(profile.faults.size())}};
}

std::string family_words(const Profile& profile, const Profile::Family& family) {
  constexpr std::size_t kNamed = 12;
  std::string words =
      fmt::format("{} classes on one solution, in {} puzzles:", number(family.classes),
                  number(family.puzzles.size()));
  for (std::size_t i = 0; i < std::min(family.puzzles.size(), kNamed); ++i)
    words += fmt::format("{} {}", i == 0 ? "" : ",", profile.file.position(family.puzzles[i]));
  if (family.puzzles.size() <= kNamed) return words;
  return fmt::format("{} and {} more", words, number(family.puzzles.size() - kNamed));
}

std::vector<std::string> survey_caveats(const Profile& profile) {
  std::vector<std::string> caveats = note_lines(profile.file.notes());
  std::ranges::move(page_notes(profile.file.notes()), std::back_inserter(caveats));
  if (profile.undecided > 0) {
    caveats.push_back(fmt::format("The solver gave up on {}, which may be faulty too.",
                                  counted(profile.undecided, "puzzle", "puzzles")));
  }
  if (profile.clusters.search_cut_short) caveats.emplace_back(kSearchCutShort);
  return caveats;
}

std::vector<std::string> survey_caveats(const Overlap& overlap) {
  std::vector<std::string> caveats;
  caveats.reserve(overlap.unindexed.size() + 1);
  for (const std::string& name : overlap.unindexed) {
    caveats.push_back(fmt::format(
        "{} lacks the {} index. It is counted in full here, but a check can miss matches in it "
        "until `kopi reindex{}` has run.",
        collection_words(name), name_of(overlap.options.indexes()),
        overlap.options.deep ? " --deep" : ""));
  }
  if (overlap.search_cut_short) caveats.emplace_back(kSearchCutShort);
  return caveats;
}

std::string pair_words(const Overlap& overlap, const Overlap::Pair& pair) {
  const Collection& from = overlap.collections[pair.from];
  const std::uint64_t matched = pair.summary.total();
  return fmt::format("{} of the {} in {} ({}) {} a match in {}: {}.", number(matched),
                     number(from.puzzles), collection_words(from.name),
                     percent_words(matched, from.puzzles), matched == 1 ? "has" : "have",
                     collection_words(overlap.collections[pair.to].name),
                     kind_count_words(pair.summary));
}

std::string percent_words(std::uint64_t count, std::uint64_t all) {
  const std::uint64_t tenths = 1000 * count / all;
  if (tenths == 0 && count > 0) return "under 0.1%";
  return tenths >= 100 ? fmt::format("{}%", tenths / 10)
                       : fmt::format("{}.{}%", tenths / 10, tenths % 10);
}

}  // namespace kopi::render
