#include <map>
#include <set>
#include <unordered_map>
#include <utility>

#include "pairs.h"
#include "support/files.h"

namespace kopi::test {
namespace {

TEST(Corpora, TheSeventeenCluePuzzlesHaveTheirKnownRelatives) {
  const auto path = corpus_path("17-clue.txt");
  if (!path) GTEST_SKIP() << "17-clue.txt is absent";
  const std::vector<Grid> puzzles = read_list(*path);
  std::unordered_multimap<Key, int> holders;
  std::set<std::pair<int, int>> edits;
  std::set<int> edits_of_earlier;
  std::map<Key, int> families;
  int largest_family = 0;
  for (int i = 0; i < static_cast<int>(puzzles.size()); ++i) {
    const Grid form = canonical_form(puzzles[i]);
    for (const Key key : edit_keys(form)) {
      for (auto [holder, end] = holders.equal_range(key); holder != end; ++holder) {
        edits.emplace(i, holder->second);
        edits_of_earlier.insert(i);
      }
      holders.emplace(key, i);
    }
    const Key solution = solve_form(form).profile.value_or(SolutionProfile{}).key;
    largest_family = std::max(largest_family, ++families[solution]);
  }
  EXPECT_EQ(edits.size(), 23'102);
  EXPECT_EQ(edits_of_earlier.size(), 14'897);
  EXPECT_EQ(families.size(), 46'301);
  EXPECT_EQ(largest_family, 29);
  for (const auto& [later, earlier] : edits) {
    ASSERT_EQ(checked_explanation(puzzles[later], puzzles[earlier], MatchKind::kEdited).shared, 16);
  }
}

TEST(Corpora, TheTopPuzzlesHaveTheirKnownSources) {
  const auto sources_path = corpus_path("17-clue.txt");
  const auto top_path = corpus_path("top1465.txt");
  if (!sources_path || !top_path) GTEST_SKIP() << "17-clue.txt or top1465.txt is absent";
  const auto near_keys = [](const Grid& puzzle) {
    const Grid form = canonical_form(puzzle);
    std::vector<Key> keys = edit_keys(form);
    keys.push_back(solve_form(form).profile.value_or(SolutionProfile{}).key);
    return keys;
  };
  const std::vector<Grid> top = read_list(*top_path);
  std::unordered_multimap<Key, std::size_t> holders;
  for (std::size_t i = 0; i < top.size(); ++i) {
    for (const Key key : near_keys(top[i])) holders.emplace(key, i);
  }
  std::vector<MatchKind> strongest(top.size(), MatchKind::kDifferent);
  for (const Grid& source : read_list(*sources_path)) {
    for (const Key key : near_keys(source)) {
      for (auto [holder, end] = holders.equal_range(key); holder != end; ++holder) {
        const std::size_t i = holder->second;
        strongest[i] = std::min(strongest[i], compare(top[i], source).kind);
      }
    }
  }
  EXPECT_EQ(std::count(strongest.begin(), strongest.end(), MatchKind::kEquivalent), 69);
  EXPECT_EQ(std::count(strongest.begin(), strongest.end(), MatchKind::kEdited), 35);
  EXPECT_EQ(std::count(strongest.begin(), strongest.end(), MatchKind::kSameSolution), 3);
}

}  // namespace
}  // namespace kopi::test
