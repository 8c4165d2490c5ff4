#include "core/support/error.h"
#include "files.h"

namespace kopi::test {
namespace {

TEST(Filter, LeavesAFileAsItIsWhenAllIsKept) {
  for (const std::string& name : samples_with(".expected")) {
    if (name == "list-utf16.txt") continue;
    EXPECT_EQ(without(sample(name), {}), sample(name)) << name;
  }
}

TEST(Filter, RemovesAnyChoiceOfPuzzlesFromEverySample) {
  for (const std::string& name : samples_with(".expected")) {
    const std::string file = sample(name);
    const Outcome whole = read(file);
    for (unsigned kept = 0; kept < 1U << whole.grids.size(); ++kept) {
      std::vector<std::uint64_t> dropped;
      Outcome expected;
      for (std::size_t i = 0; i < whole.grids.size(); ++i) {
        if ((kept >> i & 1) == 0) {
          dropped.push_back(i);
          continue;
        }
        expected.grids.push_back(whole.grids[i]);
        expected.about.push_back(whole.about[i]);
      }
      const Outcome outcome = read(without(file, dropped));
      EXPECT_EQ(outcome.grids, expected.grids) << name << ' ' << kept << ' ' << outcome.error;
      EXPECT_TRUE(outcome.about == expected.about) << name << ' ' << kept;
      if (kept == 0) {
        EXPECT_THAT(outcome.error, HasSubstr("holds no puzzle")) << name;
      }
    }
  }
}

TEST(Filter, CutsOutExactlyThePuzzleAndWhatBelongsToIt) {
  struct Case {
    std::string file;
    std::vector<std::uint64_t> dropped;
    std::string rest;
  };
  for (const Case& each : std::vector<Case>{
           {"# c\r\n3\r\n$A\r\n$B x\r\n$C", {1}, "# c\r\n2\r\n$A\r\n$C"},
           {"$A\n$a\n$B\n$b\n", {0}, "$B\n$b\n"},
           {"One\n" + rows(kA) + "\n" + rows(kSolvedA) + "\nTwo\n" + rows(kB),
            {0},
            "Two\n" + rows(kB)},
           {"t;puzzle\n\"a\nb\";$A\n\"c\";$B\n", {0}, "t;puzzle\n\"c\";$B\n"},
           {"[\"$A\", \"$B\", \"$C\"]", {0, 1}, "[\"$C\"]"},
           {"[\"$A\", \"$B\", \"$C\"]", {0, 2}, "[\"$B\"]"},
           {R"({"a":"$A","n":1,"b":{"grid":"$B"}})", {1}, R"({"a":"$A","n":1})"},
           {"{\"d\":{\"grid\":\"$A\"}}\n{\"d\":{\"grid\":\"$B\"}}\n",
            {0},
            "{\"d\":{\"grid\":\"$B\"}}\n"},
           {"<opensudoku>\n <game n='>' data='$A'></game>\n <game data='$B'/>\n</opensudoku>",
            {0},
            "<opensudoku>\n <game data='$B'/>\n</opensudoku>"},
           {"$A$B$C", {1}, "$A\n$C\n"}}) {
    EXPECT_EQ(without(filled(each.file), each.dropped), filled(each.rest));
  }
}

TEST(Filter, KeepsSkippedLinesAndWritesPlainText) {
  EXPECT_EQ(without(gzipped(filled("$A\n$B.\n$C\n")), {1}, {.skip_invalid = true}),
            filled("$A\n$B.\n"));
}

TEST(Filter, RefusesToPutParallelArraysOutOfStep) {
  EXPECT_THROW(without(filled(R"({"puzzles":["$A","$B"],"solutions":["$a","$b"]})"), {0}),
               InputError);
}

TEST(Filter, WorksThroughLongFiles) {
  const auto list = [](std::size_t count) { return repeated(kA + '\n', count); };
  const auto array = [](std::size_t count) {
    return "[" + repeated('"' + kA + "\",\n", count) + '"' + kB + "\"]";
  };
  EXPECT_TRUE(without(list(3000), {0, 1500, 2999}) == list(2997));
  EXPECT_TRUE(without(array(3000), {0, 1, 1500}) == array(2997));
}

}  // namespace
}  // namespace kopi::test
