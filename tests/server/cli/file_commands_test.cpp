#include "cli_checks.h"
#include "core/symmetry/canonical.h"
#include "support/random_puzzles.h"

namespace kopi::test {
namespace {

using ::testing::HasSubstr;

TEST(Program, ExplainsItself) {
  EXPECT_THAT(output_of({"--version"}), ::testing::MatchesRegex("kopi [0-9]+\\.[0-9]+\\.[0-9]+\n"));
  const std::string help = output_of({"--help"});
  for (const char* command :
       {"serve", "pairwise", "canon", "convert", "import", "check", "dedupe", "compare", "verify",
        "export", "backup", "doctor", "reindex", "copy", "diagonal", "latin"}) {
    EXPECT_THAT(help, HasSubstr(command));
    EXPECT_THAT(output_of({command, "--help"}), HasSubstr("Example")) << command;
  }
  EXPECT_THAT(refusal_of({}), HasSubstr("Usage"));
  EXPECT_THAT(refusal_of({"cannon"}), HasSubstr("cannon"));
  EXPECT_THAT(refusal_of({"canon", "--thread", "1"}), HasSubstr("--thread"));
  EXPECT_THAT(refusal_of({"canon", "no-such-file"}), HasSubstr("no-such-file"));
}

TEST(Canon, GivesTheVectorsOnEveryPath) {
  std::istringstream vectors(read_file(source_path("tests/data/minlex.tsv")));
  std::string grids;
  std::string forms;
  for (std::string grid, form; vectors >> grid >> form;) {
    grids += grid + '\n';
    forms += form + '\n';
  }
  EXPECT_EQ(output_of({"canon"}, grids), forms);
  for (const std::string simd : {"off", "128", "256", ""})
    EXPECT_EQ(run({{kopi_program(), "canon", "-"}, grids, {"KOPI_SIMD=" + simd}}).out, forms);
}

TEST(Simd, AnUnknownValueIsAnErrorForEveryCommand) {
  for (const std::string command : {"canon", "latin", "doctor", "serve"}) {
    const Finished finished = run({{kopi_program(), command}, "", {"KOPI_SIMD=avx"}});
    EXPECT_EQ(finished.status, 2);
    EXPECT_EQ(finished.err, "kopi: KOPI_SIMD is \"avx\"; expected off, 128 or 256\n");
  }
}

TEST(Simd, DoctorNamesThePath) {
  const TempDirectory directory;
  const std::string database = directory.file("kopi.db");
  output_of({"import", "-", "--collection", "one", "--db", database}, '1' + std::string(80, '.'));
  const auto doctor = [&](const std::string& simd) {
    return run({{kopi_program(), "doctor", "--db", database}, "", {"KOPI_SIMD=" + simd}}).out;
  };
  EXPECT_TRUE(doctor("off").ends_with("SIMD path: off (portable C++)\n")) << doctor("off");
  EXPECT_NE(doctor("128").find("SIMD path: 128 bits"), std::string::npos);
  EXPECT_EQ(doctor("256"), doctor(""));
}

TEST(Canon, KeepsInputOrderOnAnyNumberOfThreads) {
  Random random(1);
  std::vector<Grid> grids(20'000);
  for (Grid& grid : grids) grid = random_cells(random, 25);
  const std::string input = as_list(grids);
  for (Grid& grid : grids) grid = canonical_form(grid);
  for (const char* threads : {"1", "3"}) {
    EXPECT_TRUE(output_of({"canon", "--threads", threads}, input) == as_list(grids)) << threads;
  }
}

TEST(Convert, ReadsOrRefusesEverySample) {
  int samples = 0;
  for (const auto& entry : std::filesystem::directory_iterator(source_path("tests/data/formats"))) {
    const std::string sample = entry.path().parent_path() / entry.path().stem();
    if (entry.path().extension() == ".expected") {
      EXPECT_EQ(output_of({"convert", sample}), read_file(entry.path())) << sample;
    } else if (entry.path().extension() == ".refused") {
      const std::string cause = read_file(entry.path());
      const std::string line = cause.starts_with("line") ? cause.substr(0, cause.find(':')) : "";
      EXPECT_THAT(refusal_of({"convert", sample}),
                  HasSubstr(std::string(sample).append(": ") + line));
    } else {
      continue;
    }
    ++samples;
  }
  EXPECT_GE(samples, 39);
}

TEST(Convert, ListsWhatItSkips) {
  const std::string sample = source_path("tests/data/formats/refuse-short-line.txt");
  const Finished finished = run_kopi({"convert", sample, "--skip-invalid"});
  EXPECT_EQ(finished.status, 3);
  EXPECT_EQ(finished.out.size(), 4 * 82U);
  EXPECT_THAT(finished.err, HasSubstr("skipped line 3: 80 cells"));
}

TEST(UnreadInput, GivesStatusThreeToAllButAnImport) {
  Random random(3);
  const TempDirectory folder;
  const std::string sound = as_list(std::vector{random_puzzle(random), random_puzzle(random)});
  const std::string faulty = folder.write("faulty.txt", sound + sound.substr(0, 80) + '\n');
  const std::vector<std::vector<std::string>> commands{
      {"convert"}, {"canon"},
      {"dedupe"},  {"clusters"},
      {"profile"}, {"split", "--train", folder.file("train"), "--test", folder.file("test")}};
  for (std::vector<std::string> command : commands) {
    command.emplace_back("--skip-invalid");
    output_of(command, sound);
    command.push_back(faulty);
    output_of(command, "", 3);
  }
  output_of({"dedupe", "--skip-invalid", "--against", faulty}, sound, 3);
  for (const bool repeat : {false, true}) {
    const auto answer =
        nlohmann::json::parse(output_of({"import", faulty, "--skip-invalid", "--collection", "a",
                                         "--format", "json", "--db", folder.file("kopi.db")}));
    EXPECT_EQ(answer["repeat"], repeat);
    EXPECT_EQ(answer["complete"], false);
    EXPECT_EQ(answer["incomplete"][0]["code"], "skipped");
    EXPECT_EQ(answer["incomplete"][0]["line"], 3);
  }
}

TEST(JoinedColumns, StayInStepWithBlankAndSkippedRows) {
  Random random(4);
  const Grid grid = random_puzzle(random);
  const std::string cells = grid.text(), form = canonical_form(grid).text() + '\n';
  const std::string table =
      "note,puzzle,level\n,,\n\"two\nlines\"," + cells + ",1\n\nMarch,,\nb," + cells + ",2\n";
  EXPECT_EQ(output_of({"canon"}, table + "\n\n"), '\n' + form + "\n\n" + form);
  EXPECT_EQ(output_of({"clusters"}, table), "\n2\n\n\n2\n");
  const std::string spoilt = cells.substr(1) + '\n';
  const std::string list = cells + '\n' + spoilt + cells + '\n' + spoilt;
  EXPECT_EQ(output_of({"canon", "--skip-invalid"}, list, 3), form + '\n' + form + '\n');
  EXPECT_EQ(output_of({"clusters", "--skip-invalid"}, list, 3), "1\n\n1\n\n");
}

TEST(Messages, CannotReorderTheTerminal) {
  // NOLINTNEXTLINE(misc-misleading-bidirectional)
  const std::string message = refusal_of({"convert",
                                          "a\u202E"
                                          "b\u2066"
                                          "c"});
  EXPECT_THAT(message, HasSubstr(R"(a\u202eb\u2066c)"));
}

class Leakage : public ::testing::Test {
 protected:
  Random random_{2};
  TempDirectory directory_;
  Grid trained_ = random_puzzle(random_);
  Grid fresh_ = random_puzzle(random_);
  std::string train_ =
      directory_.write("train.csv", "puzzle,title\n" + trained_.text() + ",@home\n");
  std::string kept_ = "id,puzzle,title\n1," + fresh_.text() + ",\"a, b\"\n";
  std::string leak_ = "2," + disguise(trained_, random_).text() + ",=1+1\n";
  std::string test_ = directory_.write(
      "test.csv", kept_ + leak_ + "3," + disguise(fresh_, random_).text() + ",\x1b[2J\n");
};

TEST_F(Leakage, DedupeRemovesItAndKeepsTheOtherColumns) {
  EXPECT_EQ(output_of({"dedupe", test_}), kept_ + leak_);
  EXPECT_EQ(output_of({"dedupe", "--against", train_}, read_file(test_)), kept_);
}

TEST_F(Leakage, CheckShowsItWithLineNumbersAndLeavesNoFile) {
  const TempDirectory scratch;
  const Finished finished = run({{kopi_program(), "check", test_, "--against", train_},
                                 "",
                                 {"TMPDIR=" + scratch.path().string()}});
  EXPECT_EQ(finished.status, 1);
  EXPECT_THAT(finished.out,
              HasSubstr("line 3 (puzzle 2) \"=1+1\"\n    equivalent: train.csv, line 2"));
  EXPECT_THAT(finished.out, HasSubstr("1 repeated within the file"));
  EXPECT_EQ(finished.out.find('\x1b'), std::string::npos);
  EXPECT_TRUE(std::filesystem::is_empty(scratch.path()));
  EXPECT_THAT(output_of({"check", "--against", train_}, kept_), HasSubstr("0 equivalent"));
}

TEST_F(Leakage, NoCellOfTheCsvReportIsAFormula) {
  const std::string csv =
      output_of({"check", test_, "--against", train_, "--format", "csv"}, "", 1);
  EXPECT_THAT(csv, HasSubstr("'=1+1"));
  EXPECT_THAT(csv, HasSubstr("'@home"));
  EXPECT_THAT(csv, ::testing::Not(::testing::ContainsRegex(",\"?[=@]")));
}

TEST_F(Leakage, NoReportPassesTheOtherFileOffAsARecord) {
  for (const char* format : {"text", "html"}) {
    EXPECT_THAT(
        output_of({"check", test_, "--against", train_, "--format", format}, "", 1),
        ::testing::Not(::testing::ContainsRegex("(Received|recorded|Stored record) [0-9]")));
  }
}

TEST_F(Leakage, AFaultNamesTheFileThatHasIt) {
  const std::string broken =
      directory_.write("broken.txt", fresh_.text() + "\n" + fresh_.text().substr(1));
  for (const char* command : {"check", "dedupe"}) {
    EXPECT_THAT(refusal_of({command, test_, "--against", broken}),
                testing::ContainsRegex("broken.txt[:,] line 2"));
  }
}

TEST(Corpora, GiveTheKnownAnswersOnTheCommandLine) {
  const auto top = corpus_path("top1465.txt");
  if (!top) GTEST_SKIP() << "the public collections are not in ../shared/corpora";
  const auto puzzles_kept = [](const std::string& path) {
    return output_of({"convert"}, output_of({"dedupe", path})).size() / 82;
  };
  EXPECT_EQ(puzzles_kept(*top), 1464U);
  EXPECT_EQ(puzzles_kept(corpus_path("multi-solution.txt").value()), 9979U);

  const auto report = nlohmann::json::parse(
      output_of({"check", corpus_path("17-clue.txt").value(), "--against",
                 corpus_path("hardest-2011.txt").value(), "--near", "--format", "json"},
                "", 1));
  const auto is_edit = [](const nlohmann::json& pair) { return pair["kind"] == "edited"; };
  EXPECT_EQ(std::count_if(report["related"].begin(), report["related"].end(), is_edit), 14'897);
  EXPECT_EQ(report["solutions"]["one"], 49'158);
}

}  // namespace
}  // namespace kopi::test
