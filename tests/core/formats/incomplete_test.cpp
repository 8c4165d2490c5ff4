// What makes a reading incomplete, and what does not.

#include <fmt/format.h>

#include "files.h"
#include "zips.h"

namespace kopi::test {
namespace {

// The codes of the causes, and then the number of unread puzzles.
std::string unread_of(const std::string& file,
                      const ReadOptions& options = {.skip_invalid = true}) {
  StringSource source(file);
  PuzzleReader reader(source, options);
  for (std::vector<Entry> entries; reader.read(entries, 100);) continue;
  std::string text;
  for (const Notice& cause : reader.notes().incomplete()) text += cause.code + ' ';
  return text + std::to_string(reader.notes().unread_puzzles());
}

TEST(Incomplete, IsWhatMayHoldPuzzles) {
  EXPECT_EQ(unread_of(kA + '\n' + repeated(kB.substr(1) + '\n', 1500)), "skipped 1500");
  EXPECT_EQ(unread_of(filled("5\n$A\n$B\n")), "wrong_count 3");
  EXPECT_EQ(unread_of(filled("$A\n# $B\n# was: $C\n")), "puzzle_in_comment 2");
  EXPECT_EQ(unread_of(filled("puzzle,note\n$A,see also $B\n")), "other_grids 1");
  EXPECT_EQ(unread_of(filled(R"({"puzzle": "$A", "note": "see also $B"})")), "other_grids 1");
  EXPECT_EQ(unread_of(kA + '\n' + repeated("put 5 in row 1 and column 3\n", 9)),
            "unknown_layout 0");
  EXPECT_EQ(unread_of(zipped({{"a.txt", kA}, {"b.xls", "\xD0\xCF\x11\xE0"}})),
            "unsupported_format 0");
  EXPECT_EQ(unread_of(zipped({{"a.txt", kA}, {"b.gz", gzipped(kB).substr(0, 30)}})), "skipped 0");
}

TEST(Incomplete, IsNotSolutionsOrProse) {
  for (const std::string& file :
       {filled("Our puzzles\n$A\n# solution: $a\n"), filled("1\n$A\n$B\n"),
        filled("puzzle,solution,note\n$A,$a,play $A online\n"),
        filled(R"({"puzzle": "$A", "note": "play $A online"})"),
        zipped({{"README", kB},
                {"a.txt", kA},
                {"b.csv", "id,solution\n1," + kSolvedA},
                {"c.txt", "Hello"}})}) {
    EXPECT_EQ(unread_of(file), "0") << file;
  }
  EXPECT_EQ(unread_of(filled("old,new\n$A,$B\n"), {.column = "new"}), "0");
}

TEST(Incomplete, OutlastsTheCapOnNotices) {
  std::string lines;
  for (int i = 0; i < 60; ++i)
    lines += fmt::format(R"({{"puzzle": "{0}", "n{1}": "play {0}"}})"
                         "\n",
                         kA, i);
  for (int i = 0; i < 60; ++i)
    lines += fmt::format(R"({{"puzzle": "{}", "m{}": "play {}"}})"
                         "\n",
                         kA, i, kB);
  EXPECT_EQ(unread_of(lines), "other_grids 60");
}

}  // namespace
}  // namespace kopi::test
