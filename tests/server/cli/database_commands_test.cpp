#include "cli_checks.h"
#include "support/random_puzzles.h"
#include "support/server.h"

namespace kopi::test {
namespace {

using ::testing::HasSubstr;

class DatabaseCommands : public ::testing::Test {
 protected:
  std::vector<std::string> on_database(std::vector<std::string> arguments) const {
    arguments.insert(arguments.end(), {"--db", database_.location()});
    return arguments;
  }

  Random random_{6};
  TestDatabase database_;
  TempDirectory directory_;
  Grid grid_ = random_puzzle(random_);
};

TEST_F(DatabaseCommands, ImportThenCheckBesideARunningServer) {
  const Server server(database_.location());
  const auto import = on_database({"import", "--collection", "book", "--author", "Desk"});
  EXPECT_THAT(output_of(import, grid_.text()), HasSubstr("Stored 1 puzzle "));
  EXPECT_THAT(output_of(import, grid_.text()), HasSubstr("Stored 0 puzzles"));
  EXPECT_THAT(server.client().get("/v1/stats").body, HasSubstr("\"puzzles\":1"));

  const std::string copy = disguise(grid_, random_).text();
  EXPECT_THAT(output_of(on_database({"check"}), copy, 1), HasSubstr("in book, line 1 by Desk"));
  EXPECT_THAT(output_of(on_database({"check", "--exclude", "book"}), copy),
              HasSubstr("no stored puzzles"));
  EXPECT_THAT(refusal_of(on_database({"check", "--collection", "boook"}), copy),
              HasSubstr("boook"));
  EXPECT_EQ(run({{kopi_program(), "check"}, copy, {"KOPI_DB=" + database_.location()}}).status, 1);
  EXPECT_THAT(output_of(on_database({"doctor"})), HasSubstr("1 puzzle: no faults"));
}

TEST_F(DatabaseCommands, AnExportThatNobodyReadsLetsGoOfTheDatabase) {
  const std::string file = directory_.file("unread.db");
  const std::string list = as_list(std::vector(5000, grid_));
  output_of({"import", "--collection", "a", "--index=exact", "--db", file}, list);
  // The log goes when the database is closed. The reader waits for that after the first line.
  const Finished piped = run({{"timeout", "30", "sh", "-c", R"(
      "$0" export --format list --db "$1" |
      { read -r first; echo "$first"; while [ -e "$1-wal" ]; do sleep 0.05; done; cat; })",
                               kopi_program(), file}});
  EXPECT_EQ(piped.status, 0);
  EXPECT_TRUE(piped.out == list);
}

TEST_F(DatabaseCommands, AFaultLateInAFileStoresNothing) {
  const std::vector<Grid> grids(9000, grid_);
  EXPECT_THAT(refusal_of(on_database({"import", "--collection", "book", "--index=exact"}),
                         as_list(grids) + grid_.text().substr(1)),
              HasSubstr("line 9001"));
  EXPECT_EQ(output_of(on_database({"export"})), "");
}

TEST_F(DatabaseCommands, ExportThenImportKeepsEveryDetail) {
  for (const char* sample : {"sheet-ledger.csv", "sudocue.sdk", "classic.ipuz", "kaggle-3m.csv",
                             "collection-v1.opensudoku", "list-rated-ed.txt"}) {
    output_of(on_database({"import", source_path("tests/data/formats") / sample, "--collection",
                           "all", "--encoding",
                           sample == std::string("sudocue.sdk") ? "windows-1252" : "utf-8"}));
  }
  const std::string exported = output_of(on_database({"export", "--collection", "all"}));
  EXPECT_THAT(exported, HasSubstr("Café special"));
  for (const char* format : {"jsonl", "csv"}) {
    output_of(on_database({"import", "--collection", format}),
              output_of(on_database({"export", "all", "--format", format})));
    EXPECT_EQ(output_of(on_database({"export", format})), exported) << format;
  }
}

TEST_F(DatabaseCommands, ReindexOpensAnExactOnlyImportToNearSearch) {
  output_of(on_database({"import", "--collection", "book", "--index=exact"}), grid_.text());
  const std::string edited = random_subset(grid_, grid_.clues() - 1, random_).text();
  EXPECT_THAT(output_of(on_database({"check", "--near"}), edited, 3),
              HasSubstr("“book” lacks an index"));
  EXPECT_THAT(output_of(on_database({"reindex"})), HasSubstr("1 puzzle"));
  EXPECT_THAT(output_of(on_database({"check", "--near"}), edited, 1), HasSubstr("1 edited"));
}

TEST_F(DatabaseCommands, CopyAndBackupKeepThePuzzlesAndOverwriteNothing) {
  output_of(on_database({"import", "--collection", "book"}), grid_.text());
  const std::string copy = directory_.file("copy.db");
  const std::vector<std::string> copying{"copy", "--from", database_.location(), "--to", copy};
  output_of(copying);
  EXPECT_THAT(refusal_of(copying), HasSubstr("already holds puzzles"));
  const std::vector<std::string> backing_up{"backup", directory_.file("backup.db"), "--db", copy};
  output_of(backing_up);
  EXPECT_THAT(refusal_of(backing_up), HasSubstr("never overwrites"));
  EXPECT_EQ(output_of({"export", "--db", directory_.file("backup.db")}),
            output_of(on_database({"export"})));
}

TEST_F(DatabaseCommands, AMissingDatabaseIsAnErrorAndNotACleanResult) {
  const std::string missing = directory_.file("typo.db");
  for (const char* command : {"check", "export", "doctor", "reindex"}) {
    EXPECT_THAT(refusal_of({command, "--db", missing}, grid_.text()),
                HasSubstr("no such database"));
  }
  EXPECT_TRUE(std::filesystem::is_empty(directory_.path()));
}

}  // namespace
}  // namespace kopi::test
