#include "render/words/survey.h"

#include <fmt/format.h>

#include <algorithm>

#include "catalog/search/shortfalls.h"
#include "render/text/report.h"
#include "render/words/phrases.h"
#include "render/words/reading.h"
#include "render/words/search.h"

namespace kopi::render {

std::vector<Statement> profile_statements(const Profile& profile) {
  const SearchOptions& options = profile.options;
  return {{"Puzzles", number(profile.file.puzzle_count())},
          {"Classes", number(profile.file.class_count()) + ", counting all disguises as one"},
          {"Solution classes",
           number(profile.solution_classes) + ", among the puzzles with one solution"},
          {"Clusters", fmt::format("{}, joined by {} matches; the largest has {}",
                                   number(profile.clusters.count),
                                   options.deep()   ? "exact, edited, same-solution and similar"
                                   : options.near() ? "exact, edited and same-solution"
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
  std::ranges::move(profile_caveats(profile), std::back_inserter(caveats));
  return caveats;
}

std::vector<std::string> profile_caveats(const Profile& profile) {
  std::vector<std::string> caveats = page_caveats(profile.file.notes());
  if (profile.undecided > 0) {
    caveats.push_back(fmt::format("The solver gave up on {}, which may be faulty too.",
                                  counted(profile.undecided, "puzzle", "puzzles")));
  }
  if (profile.clusters.search_cut_short) caveats.push_back(sentence(kSearchCutShort));
  return caveats;
}

std::vector<Notice> overlap_notices(const Overlap& overlap) {
  std::vector<Notice> caveats;
  caveats.reserve(overlap.unindexed.size());
  for (const std::string& name : overlap.unindexed) {
    caveats.push_back({{"index_missing",
                        fmt::format("{} lacks the {} index. It is counted in full here, but a "
                                    "check can miss matches in it "
                                    "until it is reindexed.",
                                    collection_words(name), name_of(overlap.options.indexes()))}});
  }
  return caveats;
}

std::vector<std::string> survey_caveats(const Overlap& overlap) {
  std::vector<std::string> caveats = shortfall_words(overlap.incomplete);
  std::ranges::transform(overlap_notices(overlap), std::back_inserter(caveats), &Notice::message);
  return caveats;
}

std::string pair_words(const Overlap& overlap, const Overlap::Pair& pair) {
  const Collection& from = overlap.collections[pair.from];
  const std::uint64_t strong = pair.strong.total();
  const std::uint64_t weak = pair.summary.total() - strong;
  return fmt::format(
      "{} of the {} in {} ({}) {} a strong match in {}{}.{}", number(strong), number(from.puzzles),
      collection_words(from.name), percent_words(strong, from.puzzles),
      strong == 1 ? "has" : "have", collection_words(overlap.collections[pair.to].name),
      strong == 0 ? "" : ": " + kind_count_words(pair.strong),
      weak == 0 ? "" : fmt::format(" {} only weak ones.", counted(weak, "has", "have")));
}

std::string no_overlap_words(const Overlap& overlap) {
  return fmt::format("No collection has a match in another, as far as this {} search {}.",
                     name_of(overlap.options.depth),
                     overlap.incomplete.empty() ? "can find" : "went: it is incomplete");
}

std::string percent_words(std::uint64_t count, std::uint64_t all) {
  const std::uint64_t tenths = 1000 * count / all;
  if (tenths == 0 && count > 0) return "under 0.1%";
  // Only all of them are 100%.
  const std::uint64_t whole =
      std::min<std::uint64_t>((tenths + 5) / 10, count < all ? 99 : tenths / 10);
  return tenths >= 100 ? fmt::format("{}%", whole)
                       : fmt::format("{}.{}%", tenths / 10, tenths % 10);
}

}  // namespace kopi::render
