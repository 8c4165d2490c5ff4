#include "cli_checks.h"
#include "support/random_grids.h"
#include "support/server.h"

namespace kopi::test {
namespace {

TEST(ArchiveCommands, FindCorrectUpdateRenameAndTakeBack) {
  using testing::HasSubstr;
  const TestDatabase database;
  const auto on_database = [&](std::vector<std::string> arguments) {
    arguments.insert(arguments.end(), {"--db", database.location()});
    return arguments;
  };
  const auto kopi = [&](const std::vector<std::string>& arguments, const std::string& input = "") {
    return output_of(on_database(arguments), input);
  };
  Random random(4);
  const std::string row = "puzzle,title,author,level\n" + random_cells(random, 25).text();
  kopi({"import", "--collection", "a"}, row + ",Café,Dsek,hard\n");
  EXPECT_EQ(kopi({"find", "CAFE", "ds"}), "1  \"Café\" by Dsek, in a\n");

  const auto edited = nlohmann::json::parse(kopi({"edit", "1", "--author", "Desk", "--title", "",
                                                  "--detail", "theme=a=b", "--format", "json"}));
  EXPECT_EQ(edited["title"], nullptr);
  EXPECT_EQ(edited["details"], (nlohmann::json{{"level", "hard"}, {"theme", "a=b"}}));
  EXPECT_THAT(kopi({"history", "1"}), HasSubstr("author: \"Dsek\" -> \"Desk\", by "));
  EXPECT_THAT(refusal_of(on_database({"edit", "2", "--title", "A"})), HasSubstr("no puzzle 2"));

  const std::string corrected = row + ",Tea,Desk,hard\n";
  EXPECT_THAT(kopi({"import", "--collection", "a", "--mode", "update", "--dry-run"}, corrected),
              HasSubstr("1 changed, 0 unchanged, 0 removed.\n  record 1, title: none -> \"Tea\" "
                        "(overwrites a correction by hand)\nThis was a dry run"));
  EXPECT_THAT(refusal_of(on_database({"import", "--collection", "a"}), corrected),
              HasSubstr("--mode update"));
  EXPECT_THAT(kopi({"import", "--collection", "a", "--mode", "append"}, corrected),
              HasSubstr("1 of them was already there"));

  kopi({"rename", "a", "b"});
  const auto imports = nlohmann::json::parse(kopi({"imports", "b", "--format", "json"}))["imports"];
  EXPECT_THAT(kopi({"imports", "b"}), HasSubstr("1 puzzle, from standard input, mode append\n"));
  kopi({"take-back", "b", imports.at(1)["id"].dump()});
  EXPECT_EQ(kopi({"find", "tea"}), "");
  EXPECT_THAT(kopi({"find", "--collection", "b"}), HasSubstr(" by Desk, in b\n"));
  EXPECT_THAT(refusal_of(on_database({"find", "--collection", "a"})), HasSubstr("no collection"));
}

}  // namespace
}  // namespace kopi::test
