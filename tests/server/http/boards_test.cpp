// Puzzles of other sizes and rules in the catalog, over HTTP and by command.
#include <fmt/format.h>

#include <algorithm>
#include <stdexcept>

#include "api_fixture.h"
#include "core/puzzle/any_grid.h"
#include "core/puzzle/board_solver.h"
#include "core/symmetry/general/board_form.h"
#include "puzzle/sample_boards.h"
#include "support/authority.h"
#include "support/random_puzzles.h"

namespace kopi::test {
namespace {

using testing::Contains;
using testing::ElementsAre;
using testing::HasSubstr;

// Alone, a few short lines might be the rows of one larger grid.
std::string list_of(const std::vector<Board>& boards) {
  std::string list;
  for (const Board& board : boards) {
    const std::string text = text_of(board);
    list += text + (text.size() == 16 ? "/boxes=2x2\n" : "\n");
  }
  return list;
}

class Boards : public ApiTest {
 protected:
  void TearDown() override {
    const Finished doctor = kopi({"doctor"});
    EXPECT_EQ(doctor.status, 0) << doctor.out << doctor.err;
    ApiTest::TearDown();
  }

  Finished kopi(std::vector<std::string> arguments, const std::string& input = {}) {
    arguments.insert(arguments.end(), {"--db", database_.location()});
    return run_kopi(arguments, input);
  }

  // A few real puzzles of each kind.
  static std::vector<Board> mixed(std::size_t first = 0) {
    const std::vector<std::string> lines = published_boards();
    std::vector<Board> boards;
    for (std::size_t i = first; i < lines.size(); i += 12) boards.push_back(parse_board(lines[i]));
    std::erase_if(boards, [](const Board& board) { return board.classic().has_value(); });
    return boards;
  }

  static Board first_with(const std::string& rule, int side = kSide) {
    for (const std::string& line : published_boards()) {
      if (line.find(rule) != line.npos && parse_board(line).side == side) return parse_board(line);
    }
    throw std::logic_error("no such sample");
  }

  Board with_more_clues(Board board, int count) {
    const Board solution = solve(board).solution;
    for (const int wanted = board.clues() + count; board.clues() < wanted;) {
      const int cell = random_below(random_, board.side * board.side);
      board.cells[cell] = solution.cells[cell];
    }
    return board;
  }

  Json search(const Board& board, const std::string& query = "") {
    return json_of(api().post("/v1/search?" + query, Json{{"grid", text_of(board)}}.dump()));
  }

  Json check(const std::vector<Board>& boards, const std::string& query = "") {
    return json_of(api().post("/v1/check?" + query, list_of(boards)));
  }

  // Has the server replay the steps, and then makes the listed changes.
  void expect_replays(const std::string& from, const Json& match) {
    const std::string to = match["puzzle"]["grid"];
    const Json steps = json_of(api().post(
        "/v1/verify",
        Json{{"from", from}, {"transform", match["transform"]}, {"to", to}}.dump()))["steps"];
    Board board = parse_board(steps.empty() ? from : steps.back().get<std::string>());
    for (const char* change : {"removed", "added"}) {
      for (const Json& clue : match.value(change, Json::array())) {
        board.cells[(clue["row"].get<int>() - 1) * board.side + clue["column"].get<int>() - 1] =
            *change == 'a' ? clue["digit"].get<int>() : 0;
      }
      for (const Json& listed : match.value(change + std::string("_cages"), Json::array())) {
        CellGroup cage{listed["cells"], listed["sum"]};
        for (std::uint16_t& cell : cage.cells) --cell;
        if (std::erase(board.groups, cage) == 0) board.groups.push_back(cage);
      }
    }
    board.tidy();
    const std::size_t compared = match.contains("other_rules") ? board.cells.size() : to.npos;
    EXPECT_EQ(text_of(board).substr(0, compared), to.substr(0, compared)) << match;
  }

  // As a generator makes them: it shuffles a solution, and takes clues out while one is left.
  // Unless it is `fair`, all come from one pattern.
  std::vector<Board> childrens_book(Boxes boxes, int clues, bool fair, bool in_pairs) {
    std::vector<Board> book;
    while (book.size() < 60) {
      Board board = Board::empty(boxes);
      const int side = board.side;
      for (int cell = 0; cell < side * side && !fair; ++cell) {
        const int row = cell / side;
        board.cells[cell] =
            (boxes.width * (row % boxes.height) + row / boxes.height + cell) % side + 1;
      }
      while (solve(board).solutions != Solutions::kOne) {
        Board fuller = board;
        fuller.cells[random_below(random_, side * side)] = 1 + random_below(random_, side);
        if (solve(fuller).solutions != Solutions::kNone) board = fuller;
      }
      board = disguise(solve(board).solution, random_);
      if (board.boxes() != boxes) continue;
      for (int tries = 0; tries < 60 && board.clues() > clues; ++tries) {
        Board fewer = board;
        const int cell = random_below(random_, side * side);
        fewer.cells[cell] = fewer.cells[in_pairs ? side * side - 1 - cell : cell] = 0;
        if (solve(fewer).solutions == Solutions::kOne) board = fewer;
      }
      book.push_back(board);
    }
    return book;
  }
};

TEST_F(Boards, EveryKindIsStoredAndItsCopiesAreFound) {
  for (const Board& board : mixed()) {
    SCOPED_TRACE(text_of(board));
    const Json stored = add({{"grid", text_of(board)}});
    EXPECT_EQ(stored["grid"], text_of(board));
    EXPECT_EQ(stored["canonical"], text_of(canonicalize(board).form));
    EXPECT_EQ(stored["size"], board.side);
    EXPECT_EQ(stored["solutions"], "one");
    const auto expect_found = [&](const Board& copy, const char* kind) {
      const Json found = search(copy, "words=true");
      ASSERT_FALSE(found["matches"].empty()) << kind;
      const Json& match = found["matches"][0];
      EXPECT_EQ(match["kind"], kind);
      EXPECT_EQ(match["puzzle"]["id"], stored["id"]);
      EXPECT_EQ(match["weak"], board.side == 4) << kind << match["expected"];
      EXPECT_EQ(found["complete"], true);
      EXPECT_THAT(found["untried"], Contains("similar"));
      expect_replays(text_of(copy), match);
    };
    expect_found(board, "identical");
    expect_found(disguise(board, random_, true), "equivalent");
    expect_found(disguise(with_more_clues(board, 1), random_), "edited");
    if (board.side >= 8)
      expect_found(disguise(with_more_clues(board, 5), random_), "same_solution");
    EXPECT_EQ(api().remove(fmt::format("/v1/puzzles/{}", stored["id"].get<int>())).status, 204);
    EXPECT_EQ(search(with_more_clues(board, 1))["total"], 0);
  }
}

TEST_F(Boards, AMixedBookIsCheckedInEveryFormat) {
  std::vector<Board> stored = mixed();
  stored.push_back(Board::of(random_puzzle(random_)));
  import("archive", list_of(stored));
  std::vector<Board> book = mixed(5);
  const std::size_t own = book.size();
  for (const Board& board : stored) book.push_back(disguise(board, random_));
  // A 6x6 with diagonals has only twelve solutions, but for their labels.
  const auto small = std::ranges::count_if(stored, [](const Board& board) {
    return board.side == 4 || (board.side == 6 && text_of(board).ends_with("/diagonal"));
  });

  const Json report = check(book);
  EXPECT_EQ(report["strong"], stored.size() - small);
  EXPECT_EQ(report["not_classic"], book.size() - 1);
  EXPECT_EQ(report["complete"], true);
  EXPECT_THAT(report["caveats"].dump(), HasSubstr("only for a classic 9x9"));
  for (const Json& finding : report["findings"]) {
    EXPECT_TRUE(finding["position"] > own || finding["matches"][0]["weak"]) << finding;
    expect_replays(finding["grid"], finding["matches"][0]);
  }
  for (const char* format : {"text", "csv", "html"}) {
    const Finished checked = kopi({"check", "-", "--format", format}, list_of(book));
    EXPECT_EQ(checked.status, 1) << checked.err;
    EXPECT_THAT(checked.out, HasSubstr("only for a classic 9x9")) << format;
  }
  EXPECT_EQ(kopi({"check"}, list_of(mixed(5))).status, 0);
}

TEST_F(Boards, ASplitCageIsAnEdit) {
  const Board killer = first_with("/cage=");
  Board split = killer;
  CellGroup& cage = split.groups.front();
  const CellGroup single{{cage.cells.back()}, solve(killer).solution.cells[cage.cells.back()]};
  cage.cells.pop_back();
  cage.sum -= single.sum;
  split.groups.push_back(single);
  split = disguise(split, random_);
  import("archive", list_of({killer}));
  const Json match = check({split})["findings"].at(0)["matches"][0];
  EXPECT_EQ(match["kind"], "edited");
  EXPECT_EQ(match["weak"], false);
  EXPECT_EQ(match["removed_cages"].size(), 2);
  expect_replays(text_of(split), match);
  for (const char* format : {"text", "csv"})
    EXPECT_THAT(kopi({"check", "--format", format}, list_of({split})).out,
                HasSubstr("the cage of"));
}

TEST_F(Boards, TheSameCellsUnderOtherRulesAreReportedBothWays) {
  const Board classic = Board::of(random_puzzle(random_));
  const Board caged = parse_board(text_of(classic) + "/cage=9:1.2");
  for (const Board& variant : {first_with("/diagonal"), first_with("/regions="), caged}) {
    SCOPED_TRACE(text_of(variant));
    const Board bare = parse_board(text_of(variant).substr(0, kCells));
    for (const auto& [kept, asked] : {std::pair(variant, disguise(bare, random_)),
                                      std::pair(disguise(bare, random_), variant)}) {
      import("kept", list_of({kept}));
      for (const Json& found : {search(asked), check({asked})["findings"].at(0)}) {
        ASSERT_EQ(found["total"], 1);
        const Json& match = found["matches"].at(0);
        EXPECT_EQ(match["kind"], "edited");
        EXPECT_EQ(match["other_rules"], true);
        EXPECT_EQ(match["weak"], false);
        expect_replays(text_of(asked == caged ? classic : asked), match);
      }
      EXPECT_EQ(check({kept, asked}, "alone=true")["related"].at(0)["other_rules"], true);
      EXPECT_EQ(api().remove("/v1/collections/kept").status, 204);
    }
  }
}

TEST_F(Boards, IndependentChildrensBooksDoNotAccuseEachOther) {
  int number = 0;
  std::size_t alike = 0;
  for (const auto& [boxes, clues] :
       {std::pair(Boxes{2, 2}, 8), std::pair(Boxes{2, 3}, 14), std::pair(Boxes{2, 3}, 28)}) {
    for (const int style : {0, 1, 2, 3}) {
      const auto book = [&, shape = boxes, count = clues] {
        return childrens_book(shape, count, style % 2 == 0, style / 2 == 0);
      };
      const std::string name = std::to_string(++number);
      import(name, list_of(book()));
      const Json report = check(book(), "collection=" + name);
      EXPECT_EQ(report["strong"], 0) << name;
      EXPECT_EQ(report["strong_within"], 0) << name;
      alike += report["findings"].size();
    }
  }
  EXPECT_GT(alike, 100);
}

TEST_F(Boards, CopiedSmallPuzzlesAreStrongInALargeArchive) {
  std::vector<Board> archive = childrens_book({2, 3}, 12, true, true);
  const std::vector<Board> book(archive.begin(), archive.begin() + 10);
  for (const Grid& grid : new_grids(3000)) archive.push_back(Board::of(grid));
  import("archive", list_of(archive), "?index=exact");
  std::vector<Board> disguised = book;
  for (Board& board : disguised) board = disguise(board, random_);
  const Json report = check(disguised, "exact=true");
  EXPECT_GE(report["strong"], 9);
  const Json as_printed = check(book, "exact=true");
  EXPECT_EQ(as_printed["strong"], 10);
  EXPECT_LT(as_printed["sources"][0]["expected"].get<double>() * 100,
            report["sources"][0]["expected"].get<double>());
}

TEST_F(Boards, LargeGridsFromOnePatternDoNotAccuseEachOther) {
  import("first", list_of(childrens_book({2, 4}, 36, false, true)));
  const Json report = check(childrens_book({2, 4}, 36, false, true));
  EXPECT_EQ(report["summary"]["same_solution"], 60);
  EXPECT_EQ(report["strong"], 0);
}

TEST_F(Boards, NorDoThoseOfMoreThan81Cells) {
  import("first", list_of(childrens_book({3, 4}, 100, false, false)));
  const Json report = check(childrens_book({3, 4}, 100, false, false));
  EXPECT_EQ(report["summary"]["same_solution"], 60);
  EXPECT_EQ(report["strong"], 0);
  EXPECT_EQ(report["strong_within"], 0);
}

TEST_F(Boards, TheOrderOfAWholeBookOfWeakCopiesIsInTheHeadline) {
  std::vector<Board> book = childrens_book({2, 2}, 6, true, false);
  import("first", list_of(book));
  EXPECT_THAT(check(childrens_book({2, 2}, 6, true, false))["headline"],
              testing::Not(HasSubstr("order")));
  for (Board& board : book) board = disguise(board, random_);
  const Json report = check(book);
  EXPECT_EQ(report["sources"][0]["weak_in_order"], 60);
  EXPECT_THAT(report["headline"], HasSubstr("60 puzzles whose copies in “first” are weak"));
}

TEST_F(Boards, ASmallJigsawIsFoundByCellsThatAlsoSolveInBoxes) {
  const Board boxed = childrens_book({2, 3}, 14, true, false).front();
  const std::string jigsaw = text_of(first_with("/regions=", 6));
  import("kept", text_of(boxed) + jigsaw.substr(jigsaw.find('/')) + '\n');
  EXPECT_EQ(search(boxed)["matches"].at(0)["other_rules"], true);
  EXPECT_EQ(check({boxed})["findings"].size(), 1);
}

TEST_F(Boards, ListsAreNarrowedBySizeAndRules) {
  // The last is as long as a packed classic grid, and the one before as a 6x6.
  const std::string dots(16, '.');
  const std::vector<std::string> grids{new_grid().text(),
                                       new_grid().text() + "/diagonal",
                                       "1" + std::string(35, '.'),
                                       text_of(first_with("/regions=")),
                                       dots + "/diagonal/cage=4:1.2",
                                       dots + "/extra=1.2.3/cage=3:10.11"};
  for (const std::string& grid : grids)
    add({{"grid", grid}, {"collection", "a"}, {"author", "Desk"}});
  for (const char* others : {"", "&collection=a", "&collection=a&author=Desk", "&q=desk"}) {
    const auto listed = [&](const std::string& query) {
      std::vector<std::ptrdiff_t> places;
      const Json page = json_of(api().get("/v1/puzzles?" + query + others));
      for (const Json& puzzle : page["puzzles"])
        places.push_back(std::ranges::find(grids, puzzle["grid"].get<std::string>()) -
                         grids.begin());
      return places;
    };
    EXPECT_THAT(listed("size=9"), ElementsAre(0, 1, 3));
    EXPECT_THAT(listed("size=6&limit=1"), ElementsAre(2));
    EXPECT_THAT(listed("size=4"), ElementsAre(4, 5));
    EXPECT_THAT(listed("rules=diagonal"), ElementsAre(1, 4));
    EXPECT_THAT(listed("rules=cages,diagonal"), ElementsAre(4));
    EXPECT_THAT(listed("rules=none"), ElementsAre(0, 2));
  }
  const Json page = json_of(api().get("/v1/puzzles?size=4&limit=1"));
  EXPECT_EQ(page["total"], 2);
  EXPECT_THAT(page["puzzles"][0]["rules"], ElementsAre("diagonal", "cages"));
  EXPECT_THAT(kopi({"find", "--size", "9", "--rules", "regions"}).out, HasSubstr(grids[3]));
  EXPECT_THAT(api().get("/v1/puzzles?size=3"), IsProblem(400, "size"));
  EXPECT_THAT(api().get("/v1/puzzles?rules=thermo"), IsProblem(400, "thermo"));
}

TEST_F(Boards, TheyAreReplacedTakenBackSealedCopiedAndExported) {
  const std::vector<Board> all = mixed();
  const std::vector<Board> first(all.begin(), all.end() - 4);
  const std::vector<Board> second(all.begin() + 4, all.end());
  import("a", list_of(first));
  const Json replaced = import("a", list_of(second), "?mode=replace");
  EXPECT_EQ(replaced["stored"], 4);
  EXPECT_EQ(replaced["removed"], 4);
  EXPECT_EQ(search(with_more_clues(all.back(), 1))["total"], 1);
  EXPECT_EQ(kopi({"take-back", "a", replaced["id"].dump()}).status, 0);
  EXPECT_EQ(search(all.back())["total"], 0);

  std::string texts;
  for (const Board& board : first) texts += text_of(board) + '\n';
  EXPECT_EQ(kopi({"export", "--format", "list"}).out, texts);
  const TempDirectory directory;
  const std::string copy = directory.file("copy.db");
  EXPECT_EQ(run_kopi({"copy", "--from", database_.location(), "--to", copy}).status, 0);
  EXPECT_EQ(run_kopi({"export", "--format", "list", "--db", copy}).out, texts);
  EXPECT_EQ(run_kopi({"doctor", "--db", copy}).status, 0);

  const TestAuthority authority;
  EXPECT_EQ(kopi({"seal", "a", "--tsa", authority.url(), "--ca", authority.ca()}).status, 0);
  const Finished proved = run_kopi({"verify-receipt", "-", "--ca", authority.ca()},
                                   kopi({"receipt", std::to_string(first.size())}).out);
  EXPECT_EQ(proved.status, 0) << proved.err;
  EXPECT_THAT(proved.out, HasSubstr(text_of(first.back())));
}

TEST_F(Boards, SurveysCountThemLikeAnyOthers) {
  std::vector<Board> originals = mixed();
  std::erase_if(originals, [](const Board& board) { return board.side == 4; });
  std::vector<Board> copies;
  copies.reserve(originals.size());
  for (const Board& board : originals)
    copies.push_back(disguise(with_more_clues(board, 1), random_));
  import("a", list_of(originals));
  import("b", list_of(copies));
  const Json pairs = json_of(api().get("/v1/overlap"))["pairs"];
  EXPECT_EQ(pairs.at(0)["summary"]["edited"], originals.size());
  EXPECT_EQ(api().get("/v1/overlap?format=html").status, 200);

  const std::string both = list_of(originals) + list_of(copies);
  Board broken = first_with("/diagonal");
  std::ranges::fill(broken.cells, 0);
  broken.cells.front() = broken.cells.back() = 1;
  const Json profile = json_of(api().post("/v1/profile", both + list_of({broken})));
  EXPECT_EQ(profile["clusters"], originals.size() + 1);
  EXPECT_LE(profile["solution_classes"], originals.size());
  EXPECT_EQ(profile["faults"].at(0)["fault"], "breaks_rules");
  EXPECT_EQ(run_kopi({"dedupe", "--near"}, both).out, list_of(originals));
}

}  // namespace
}  // namespace kopi::test
