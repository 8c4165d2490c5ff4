// The verdict as its users get it: with no options, by its exit status, and in every format.
#include <fmt/format.h>

#include <filesystem>
#include <regex>

#include "cli_checks.h"
#include "core/support/sha256.h"
#include "support/files.h"
#include "support/generators.h"
#include "support/random_puzzles.h"
#include "support/server.h"

namespace kopi::test {
namespace {

using nlohmann::json;
using ::testing::AllOf;
using ::testing::HasSubstr;
using ::testing::Not;

class CheckVerdict : public ::testing::Test {
 protected:
  using Rows = std::vector<std::string>;

  std::string write(const std::string& name, const Rows& rows) const {
    std::string text = "puzzle,title,author,published\n";
    for (const std::string& row : rows) text += row + '\n';
    write_file(directory_.file(name), text);
    return directory_.file(name);
  }

  std::string row_of(const Grid& grid, const std::string& title) {
    return fmt::format("{},{},By {},{}", grid.text(), title, title,
                       2000 + random_below(random_, 9));
  }

  static std::string report(Rows arguments, const std::string& format, int status) {
    arguments.insert(arguments.begin(), {"check", "--format", format});
    return output_of(arguments, {}, status);
  }

  // All of a verdict that does not depend on names or on the order.
  static json substance(const json& report) {
    json kept{report["strong"],
              report["summary"],
              report["complete"],
              report["depth"],
              report["run"]["searched_puzzles"],
              report["strong_within"] > 0};
    for (const json& source : report["sources"]) {
      kept.push_back({source["strong"], source["summary"], source["expected"], source["first"],
                      source["dates"]["file"]["stated"], source["dates"]["collection"]["stated"]});
    }
    return kept;
  }

  static std::size_t occurrences(const std::string& text, const char* pattern) {
    const std::regex wanted(pattern);
    return std::distance(std::sregex_iterator(text.begin(), text.end(), wanted), {});
  }

  Random random_{24};
  TempDirectory directory_;
};

TEST_F(CheckVerdict, TheExitStatusTellsGuiltyInnocentAndIncomplete) {
  const Grid original = random_puzzle_on(shifted_rows_solution(), random_);
  const std::string archive = write("archive.csv", {row_of(original, "Old")});
  const std::string honest = row_of(random_puzzle_on(shifted_rows_solution(), random_), "New");
  const std::string copy = row_of(copy_of(original, 1, random_), "Copy");

  const Rows innocent{write("innocent.csv", {honest}), "--against", archive};
  EXPECT_THAT(
      report(innocent, "html", 0),
      AllOf(HasSubstr("No strong match"), HasSubstr("one generator"), HasSubstr("Weak matches"),
            Not(HasSubstr("class=\"exhibit\"")), Not(HasSubstr("far more"))));
  EXPECT_THAT(report({write("guilty.csv", {honest, copy}), "--against", archive}, "text", 1),
              AllOf(HasSubstr("1 of the 2 puzzles of “guilty.csv” has a strong match"),
                    HasSubstr("same seed")));
  report({write("twice.csv", {honest, honest}), "--alone"}, "text", 1);

  const std::string cut = write("cut.csv", {honest, copy.substr(1)});
  for (const char* format : {"text", "csv", "json", "html"}) {
    EXPECT_THAT(report({cut, "--against", archive, "--skip-invalid"}, format, 3),
                HasSubstr("that was read, among the 1 of “archive.csv”. The check is incomplete: 1 "
                          "more was not read"));
    EXPECT_THAT(report({archive, "--against", cut, "--skip-invalid"}, format, 3),
                AllOf(HasSubstr("incomplete"), HasSubstr("80 cells")));
  }
}

TEST_F(CheckVerdict, TheDepthIsThoroughForABookAndDeepForMore) {
  Rows rows{row_of(random_puzzle(random_), "One")};
  const auto depth_of = [&](Rows options) {
    options.insert(options.end(), {write("book.csv", rows), "--alone"});
    return json::parse(report(options, "json", rows.size() > 1 ? 1 : 0))["depth"];
  };
  EXPECT_EQ(depth_of({}), "thorough");
  EXPECT_EQ(depth_of({"--near", "--exact"}), "near");
  rows.resize(2001, rows[0]);
  EXPECT_EQ(depth_of({}), "deep");
}

TEST_F(CheckVerdict, AReportNamesItsInputsWithoutTheirPathsAndItsCommandGivesItAgain) {
  const Grid grid = random_puzzle(random_);
  const Rows files{write("it's one.csv", {row_of(grid, "A")}),
                   write("two.csv", {row_of(random_puzzle(random_), "B")}),
                   write("other.csv", {row_of(grid, "C")})};
  const Rows arguments{files[0], files[1], "--against", files[2], "--source=-$HOME \"x\"",
                       "--near"};
  const std::string folder = std::filesystem::path(files[0]).parent_path();
  for (const char* format : {"text", "json", "html"}) {
    const std::string text = report(arguments, format, 1);
    EXPECT_THAT(text, Not(HasSubstr(folder))) << format;
    for (const std::string& file : files)
      EXPECT_THAT(text, HasSubstr(to_hex(sha256(read_file(file))))) << format;
  }
  const std::string command = json::parse(report(arguments, "json", 1))["run"]["command"];
  const Finished again = run(
      {{"sh", "-c", R"(kopi() { "$0" "$@"; }; cd "$1" && )" + command, kopi_program(), folder}});
  EXPECT_EQ(again.out, report(arguments, "text", 1)) << again.err;
}

TEST_F(CheckVerdict, TwoSidesWithOneFileNameAreToldApart) {
  const Grid grid = random_puzzle(random_);
  for (const char* folder : {"ours", "theirs"})
    std::filesystem::create_directory(directory_.file(folder));
  EXPECT_THAT(report({write("theirs/book.csv", {row_of(grid, "A")}), "--against",
                      write("ours/book.csv", {row_of(grid, "B")})},
                     "text", 1),
              HasSubstr("kopi check theirs/book.csv --against ours/book.csv"));
}

TEST_F(CheckVerdict, TheSameFileUnderAnotherAuthorIsNotTheImportItself) {
  const TestDatabase database;
  const std::string file = directory_.file("week.txt");
  write_file(file, random_puzzle(random_).text());
  output_of({"import", file, "--collection=c", "--author=First", "--db", database.location()});
  report({file, "--author=First", "--db", database.location()}, "text", 0);
  report({file, "--author=Second", "--db", database.location()}, "text", 1);
}

TEST_F(CheckVerdict, CorrectedCellsAreCountedMarkedAndStored) {
  const std::string picture = source_path("tests/data/books/dark-screenshot.png");
  const Grid read = Grid::parse(read_file(picture + ".expected").substr(0, kCells));
  const Grid typed = random_subset(read, read.clues() - 3, random_);
  const Rows arguments{picture, "--correct", "1:" + typed.text(), "--against",
                       write("a.csv", {row_of(typed, "A")})};
  for (const char* format : {"text", "csv", "html"})
    EXPECT_THAT(report(arguments, format, 1), HasSubstr("A person changed 3 cells in 1 grid"))
        << format;
  const json answer = json::parse(report(arguments, "json", 1));
  const json cells = answer["findings"].at(0)["corrected"];
  EXPECT_EQ(cells.size(), 3U);
  EXPECT_EQ(answer["run"]["corrected"].at(0)["corrected"], cells);

  const TestDatabase database;
  output_of({"import", picture, arguments[1], arguments[2], "--collection=c", "--db",
             database.location()});
  EXPECT_EQ(
      json::parse(output_of({"find", "--format=json", "--db", database.location()}))["puzzles"].at(
          0)["corrected"],
      cells);
}

TEST_F(CheckVerdict, EveryFormatAgreesAndNeitherShufflingNorSplittingChangesIt) {
  const std::vector<Generator> generators = honest_generators(random_);
  for (int round = 0; round < 6; ++round) {
    const auto make = [&] { return generators[random_below(random_, 4)].make(random_); };
    Rows archive;
    Rows book;
    for (int i = 0; i < 12; ++i) {
      const Grid original = make();
      archive.push_back(row_of(original, fmt::format("Old {}.", i)));
      if (i % 4 == 0)
        archive.push_back(row_of(copy_of(original, 1, random_), fmt::format("Reprint {}.", i)));
      const bool copies = i == 0 || random_below(random_, 3) == 0;
      book.push_back(
          row_of(copies ? copy_of(original, random_below(random_, kWaysToCopy), random_) : make(),
                 fmt::format("New {}.", i)));
    }
    const Rows arguments{write("book.csv", book), "--against", write("archive.csv", archive),
                         "--deep"};
    const json answer = json::parse(report(arguments, "json", 1));
    const std::string text = report(arguments, "text", 1);
    const std::string csv = report(arguments, "csv", 1);
    const std::string html = report(arguments, "html", 1);
    for (const std::string& shown : {text, csv, html}) {
      EXPECT_THAT(shown, AllOf(HasSubstr(answer["headline"].get<std::string>()),
                               HasSubstr("search was deep"),
                               HasSubstr(answer["run"]["scope"].get<std::string>())));
    }
    for (const json& statement : answer["sources"].at(0)["statements"]) {
      for (const std::string& shown : {text, html})
        EXPECT_THAT(shown, HasSubstr(statement["text"].get<std::string>()));
    }
    std::size_t strong = 0;
    std::size_t pairs = 0;
    for (const json& finding : answer["findings"]) {
      strong += finding["matches"][0]["weak"] == false ? 1 : 0;
      for (const json& match : finding["matches"]) {
        const auto [title, author, date] = std::array<std::string, 3>{
            match["puzzle"]["title"], match["puzzle"]["author"], match["puzzle"]["published"]};
        EXPECT_THAT(csv, HasSubstr(fmt::format("{},{},,{},", title, author, date)));
        if (match["weak"] == true) continue;
        ++pairs;
        EXPECT_THAT(text,
                    HasSubstr(fmt::format("\"{}\" by {}, published {}", title, author, date)));
        EXPECT_THAT(html, AllOf(HasSubstr(title), HasSubstr("Published " + date)));
      }
    }
    EXPECT_EQ(answer["strong"], strong);
    EXPECT_EQ(answer["sources"][0]["strong"], strong);
    EXPECT_EQ(occurrences(html, "<article id=\"puzzle-"), strong);
    EXPECT_EQ(occurrences(text, "\n    [a-z_]+: archive.csv"), pairs);
    EXPECT_EQ(occurrences(csv, "\nmatch,[^\n]*,false,"), pairs);

    std::shuffle(book.begin(), book.end(), random_);
    std::shuffle(archive.begin(), archive.end(), random_);
    const std::string parts = fmt::format("parts{}", round);
    std::filesystem::create_directory(directory_.file(parts));
    write(parts + "/a.csv", {archive.begin(), archive.begin() + 4});
    write(parts + "/b.csv", {archive.begin() + 4, archive.end()});
    const Rows split{write("one.csv", {book.begin(), book.begin() + 5}),
                     write("two.csv", {book.begin() + 5, book.end()}), "--against",
                     directory_.file(parts), "--deep"};
    EXPECT_EQ(substance(json::parse(report(split, "json", 1))), substance(answer));
  }
}

}  // namespace
}  // namespace kopi::test
