#include "files.h"

namespace kopi::test {
namespace {

TEST(Limits, StopEndlessInputEarly) {
  struct Case {
    std::string head;
    std::string body;
    std::string message;
    std::uint64_t megabytes;
  };
  for (const Case& each :
       {Case{"", "1", "line 1: the line is over the limit", 17},
        Case{"", "\n", "without a puzzle", 2}, Case{"", "[", "nested over the limit of 32", 1},
        Case{"", "{\"a\":", "nested over the limit of 32", 1},
        Case{"[", " ", "spaces in a row", 80},
        Case{"<opensudoku>", " ", "XML is over the limit", 130},
        Case{"puzzle,a\n" + kA, ",", "line 2: the line is over the limit", 17}}) {
    EndlessSource source(each.head, each.body);
    const Outcome outcome = read_from(source);
    EXPECT_THAT(outcome.error, HasSubstr(each.message));
    EXPECT_TRUE(outcome.over_limit) << each.message;
    EXPECT_LE(source.taken, each.megabytes << 20) << each.message;
  }
}

TEST(Limits, DoNotHoldUpTheFirstPuzzlesOfAnEndlessFile) {
  using Case = std::pair<std::string, std::string>;
  for (const auto& [head, body] :
       {Case{"", "$A\n"}, Case{"", rows(kA)}, Case{"id,puzzle\n", "1,$A\n"},
        Case{"", "{\"puzzle\":\"$A\"}\n"}, Case{"[", "\"$A\","}}) {
    EndlessSource source(head, filled(body));
    const Outcome outcome = read_from(source, {.limits = {.puzzles = 2000}});
    EXPECT_THAT(outcome.error, HasSubstr("over the limit of 2000 puzzles")) << body;
    EXPECT_LT(source.taken, 1 << 20) << body;
  }
}

TEST(Limits, AreExact) {
  const std::string file = filled("title,puzzle\néé,$A\n,$B\n");
  const auto is_over = [&](const ReadLimits& limits) {
    const Outcome outcome = read(gzipped(file), {.limits = limits});
    EXPECT_EQ(outcome.over_limit, outcome.grids.empty());
    return outcome.over_limit;
  };
  EXPECT_FALSE(is_over({.bytes = file.size(), .puzzles = 2, .text_length = 2}));
  EXPECT_TRUE(is_over({.bytes = file.size() - 1}));
  EXPECT_TRUE(is_over({.puzzles = 1}));
  EXPECT_TRUE(is_over({.text_length = 1}));
  const auto nested = [](std::size_t depth) {
    return repeated("[", depth) + '"' + kA + '"' + repeated("]", depth);
  };
  EXPECT_THAT(read(nested(32)).grids, ElementsAre(kA));
  EXPECT_TRUE(read(nested(33)).over_limit);
}

TEST(Limits, RefuseAnAbsurdCountOnItsLine) {
  expect_refused({{"999999999999\n$A\n",
                   "line 1: count line says 999999999999 puzzles, over the limit of 10"}},
                 {.limits = {.puzzles = 10}});
  expect_refused(
      {{"99999999999999999999999\n$A\n", "line 1: "}, {"999999999999\n" + rows(kA), "line 1: "}});
}

TEST(Decoding, NamesFilesThatItCannotRead) {
  const std::string packed = gzipped(repeated(kA + '\n', 3));
  expect_refused({{packed.substr(0, packed.size() - 4), "gzip data is cut short"},
                  {packed + "junk", "gzip data is damaged"},
                  {gzipped(packed), "compressed twice"},
                  {"PK\3\4 workbook", "save the sheet as CSV"},
                  {as_utf16(u"\uFEFF12", false) + "3", "UTF-16LE text is cut short"},
                  {as_utf16(u"\uFEFF1", false) + "\x01\xDC", "not valid UTF-16LE"},
                  {std::string("abc\0def\n", 8) + "$A\n", "line 1: the line holds a NUL"}});
}

TEST(Decoding, KeepsCharactersBeyondTheBasicPlane) {
  const std::u16string text =
      u"\uFEFFtitle\tpuzzle\n\U0001F9E9 é\t" + std::u16string(kA.begin(), kA.end());
  EXPECT_EQ(read(as_utf16(text, true)).about.at(0).title, "\U0001F9E9 é");
}

}  // namespace
}  // namespace kopi::test
