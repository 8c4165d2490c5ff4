#include "render/words/search.h"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <array>
#include <cctype>
#include <cmath>

#include "core/match/board_keys.h"
#include "render/words/phrases.h"
#include "render/words/reading.h"
#include "render/words/steps.h"
#include "render/words/verdict.h"

namespace kopi::render {
namespace {

// As one word to a POSIX shell.
std::string shell_word(std::string_view text) {
  const auto is_plain = [](unsigned char c) {
    return std::isalnum(c) != 0 ||
           std::string_view("_./:,+-").find(static_cast<char>(c)) != std::string_view::npos;
  };
  if (!text.empty() && std::ranges::all_of(text, is_plain)) return std::string(text);
  std::string word = "'";
  for (const char c : text) word += c == '\'' ? R"('\'')" : std::string(1, c);
  return word + '\'';
}

std::string file_word(const std::string& name) {
  return shell_word(name.starts_with('-') ? "./" + name : name);
}

std::string names_of(const std::vector<std::string>& collections) {
  std::vector<std::string> names(collections.size());
  std::ranges::transform(collections, names.begin(), collection_words);
  return fmt::format("{}", fmt::join(names, ", "));
}

}  // namespace

std::string_view search_words(Depth depth) {
  constexpr std::array<std::string_view, kDepths.size()> kWords{
      "The search was exact: for identical and equivalent puzzles only. A copy with even one "
      "changed clue is missed.",
      "The search was near: for identical, equivalent, edited and same-solution puzzles. A copy "
      "with several changed clues is missed unless it keeps its solution.",
      "The search was deep: for identical, equivalent, edited, same-solution and similar puzzles. "
      "A copy with more than two clues removed or added can be missed if its solution was changed "
      "in over four digits.",
      "The search was thorough: for identical, equivalent, edited, same-solution and similar "
      "puzzles, padded ones too. A copy can be missed if it has another solution and drops over "
      "two clues or adds over ten, or if the padded one is in the database and the other is "
      "checked."};
  return kWords.at(static_cast<std::size_t>(depth));
}

std::vector<std::string> shortfall_words(std::span<const Notice> incomplete) {
  std::vector<std::string> sentences;
  for (const Notice& notice : incomplete) sentences.push_back("Incomplete: " + notice.text() + '.');
  return sentences;
}

std::vector<MatchKind> untried_kinds(const Matches& found) {
  std::vector<MatchKind> kinds;
  if (found.depth >= Depth::kNear && found.grid.side() < kLeastSideForSameSolution)
    kinds.push_back(MatchKind::kSameSolution);
  if (found.depth >= Depth::kDeep && found.canonical.classic() == nullptr)
    kinds.push_back(MatchKind::kSimilar);
  return kinds;
}

std::string untried_words(std::uint64_t puzzles, Depth depth) {
  if (puzzles == 0 || depth == Depth::kExact) return "";
  return fmt::format(
      "Similar puzzles are sought only for a classic 9x9, which {} not. A copy of another size or "
      "with other rules that has several changed clues is found only if it keeps its solution and "
      "is at least 8x8.",
      counted(puzzles, "puzzle here is", "puzzles here are"));
}

std::vector<std::string> search_caveats(const Matches& found) {
  std::vector<std::string> caveats = shortfall_words(found.incomplete);
  if (!untried_kinds(found).empty()) caveats.push_back(untried_words(1, found.depth));
  return caveats;
}

std::string search_headline(const Matches& found) {
  const auto strong = static_cast<std::size_t>(std::ranges::count_if(
      found.matches, [](const Match& match) { return !match.strength.weak(); }));
  std::string words =
      found.total == 0 ? "No match found" : counted(found.total, "match", "matches");
  // The strong ones come first, so after a weak one all have been counted.
  if (strong < found.matches.size()) {
    words = strong == 0 ? "No strong match, only "
                        : counted(strong, "strong match", "strong matches") + " and ";
    words += counted(found.total - strong, "weak one", "weak ones");
  }
  return found.incomplete.empty() ? words : words + ", but the search is incomplete";
}

std::string strength_words(MatchKind kind, const Strength& strength) {
  const std::string_view solution =
      kind != MatchKind::kSameSolution ? ""
      : strength.reused_solution
          ? " Generators reuse this solution, so only the clues count."
          : " The solution counts, as no unrelated third puzzle among those compared has it.";
  if (strength.expected >= 1.5) {
    return fmt::format("Weak: accident would give about {} matches as good in such a search.{}",
                       number(static_cast<std::uint64_t>(std::round(strength.expected))), solution);
  }
  return fmt::format("{}: in such a search, accident would give as good a match {}.{}",
                     strength.weak() ? "Weak" : "Strong", frequency_words(strength.expected),
                     solution);
}

std::string scope_words(const Overview& overview) {
  if (overview.alone) return "Only " + own_name(overview);
  const Scope& scope = overview.options.scope;
  std::vector<std::string> names = scope.only;
  if (names.empty())
    std::ranges::transform(overview.against, std::back_inserter(names), &ReadFile::name);
  std::string words = names.empty() ? "All stored puzzles" : names_of(names);
  if (!scope.exclude.empty()) words += ", except " + names_of(scope.exclude);
  for (const Batch& own : overview.left_out) {
    words += fmt::format(", less import {} of {}, which is this file itself", own.id,
                         collection_words(own.collection.value_or("")));
  }
  return words;
}

std::string command_of(const Overview& overview) {
  std::string command = "kopi check";
  const auto add = [&](const std::string& option, const std::optional<std::string>& value) {
    if (!value) return;
    command += fmt::format(" {}{}{}", as_flag({option}), value->starts_with('-') ? '=' : ' ',
                           shell_word(*value));
  };
  if (overview.is_collection) {
    add("stored", overview.name);
  } else {
    for (const std::string& name : overview.arguments) command += ' ' + file_word(name);
  }
  for (const ReadFile& other : overview.against) command += " --against " + file_word(other.name);
  command += fmt::format(" --{}", name_of(overview.options.depth));
  for (const std::string& name : overview.options.scope.only) add("collection", name);
  for (const std::string& name : overview.options.scope.exclude) add("exclude", name);
  if (overview.alone) command += " --alone";
  if (overview.include_own) command += " --include-own";
  add("title", overview.about.title);
  add("author", overview.about.author);
  add("source", overview.about.source);
  add("published", text_of(overview.about.published));
  for (const auto& [option, value] : settings_of(overview.read)) add(option, value);
  if (overview.read.skip_invalid) command += " --skip-invalid";
  for (const auto& [position, grid] : overview.read.corrections)
    add("correct", fmt::format("{}:{}", position, grid.text()));
  for (const auto& [position, grid] : overview.against_corrections)
    add("correct_against", fmt::format("{}:{}", position, grid.text()));
  return command;
}

}  // namespace kopi::render
