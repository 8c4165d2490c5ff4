#include <fmt/format.h>

#include <algorithm>

#include "render/survey.h"
#include "render/text/report.h"
#include "render/words/phrases.h"
#include "render/words/reading.h"
#include "render/words/search.h"
#include "render/words/survey.h"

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

}  // namespace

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
  if (overlap.pairs.empty()) out(fmt::format("{}\n", no_overlap_words(overlap)));
  for (const Overlap::Pair& pair : overlap.pairs)
    out(fmt::format("  {}\n", printable(pair_words(overlap, pair))));
  out(fmt::format("{}\n", search_words(overlap.options.depth)));
  for (const std::string& caveat : survey_caveats(overlap))
    out(fmt::format("Note: {}\n", printable(caveat)));
}

}  // namespace kopi::render
