// Books, pictures, workbooks and folders, from the command line and over HTTP.
#include <csignal>
#include <filesystem>
#include <fstream>
#include <sstream>

#include "api_fixture.h"
#include "core/text/text.h"

namespace kopi::test {
namespace {

using testing::AllOf;
using testing::ContainsRegex;
using testing::HasSubstr;
using testing::Not;

const std::string kBook = source_path("examples/rival-book.pdf");
const std::string kArchive = source_path("examples/archive.xlsx");
const std::string kPhoto = source_path("tests/data/photos/glare.jpg");
// What the photo would show but for the glare: a disguise of the archive's "Weekly 1".
const std::string kPhotographed =
    ".5........24...6.....9....16.2.....83...1..4..8...65.....6.8..9....3..8419.......";

FormField file_part(const std::string& name, const std::filesystem::path& path) {
  return {name, read_file(path), path.filename()};
}

Json json_lines(const std::string& text) {
  Json all = Json::array();
  std::istringstream lines(text);
  for (std::string line; std::getline(lines, line);) all.push_back(Json::parse(line));
  return all;
}

Json values_of(const Json& objects, const std::string& field) {
  Json values = Json::array();
  for (const Json& object : objects) values.push_back(object.at(field));
  return values;
}

class Books : public ApiTest {
 protected:
  HttpResponse send(const std::string& target, const std::vector<FormField>& form) {
    return api().send({.method = "POST", .target = target, .form = form});
  }

  void expect_sample(const std::string& path) {
    const HttpResponse answer = api().post("/v1/convert", read_file(path));
    const Finished command = run_kopi({"convert", path, "--format", "jsonl"});
    if (!std::filesystem::exists(path + ".expected")) {
      const std::string cause = json_of(answer, 400)["detail"];
      EXPECT_THAT(cause, ContainsRegex("no puzzle|password|15 digits"));
      EXPECT_EQ(command.status, 2);
      EXPECT_EQ(command.out, "");
      EXPECT_THAT(command.err, HasSubstr(cause));
      return;
    }
    Json expected = Json::array();
    std::istringstream list(read_file(path + ".expected"));
    for (std::string grid; list >> grid;) expected.push_back(grid);
    const Json puzzles = json_of(answer)["puzzles"];
    EXPECT_EQ(values_of(puzzles, "grid"), expected);
    EXPECT_EQ(json_lines(command.out), puzzles);
    // One has a grid that is split between pages.
    const bool is_whole = !path.ends_with("/libreoffice.pdf");
    EXPECT_EQ(json_of(answer)["complete"], is_whole);
    EXPECT_EQ(command.status, is_whole ? 0 : 3);
  }

  // Returns how many there are.
  int expect_samples(const std::string& folder) {
    int samples = 0;
    for (const auto& entry : std::filesystem::directory_iterator(source_path(folder))) {
      std::filesystem::path path = entry.path();
      if (path.extension() != ".expected" && path.extension() != ".refused") continue;
      SCOPED_TRACE(path);
      expect_sample(path.replace_extension());
      ++samples;
    }
    return samples;
  }
};

TEST_F(Books, EverySampleGivesItsResultByCommandAndOverHttp) {
  EXPECT_GE(expect_samples("tests/data/books"), 15);
  EXPECT_GE(expect_samples("tests/data/workbooks"), 5);
}

TEST_F(Books, AConversionHasPagesTitlesAndLocatedNotices) {
  const Json read = json_of(api().post("/v1/convert", read_file(kBook)));
  EXPECT_EQ(values_of(read["puzzles"], "page"), Json({2, 2, 2, 2, 3, 3, 3, 3}));
  EXPECT_EQ(read["puzzles"][5]["title"], "Puzzle 6");
  for (const char* field : {"file", "sheet", "line", "doubtful"}) {
    EXPECT_EQ(read["puzzles"][5].at(field), nullptr) << field;
  }
  EXPECT_EQ(values_of(read["notices"], "page"), Json::array({4}));
  EXPECT_THAT(read["notices"][0]["message"], HasSubstr("solutions"));
  EXPECT_EQ(values_of(read["pages_without_grid"], "page"), Json::array({1}));
  EXPECT_EQ(stored_puzzles(), 0U);
}

TEST_F(Books, APdfIsCheckedAgainstAWorkbookInEveryFormat) {
  const std::vector form{file_part("file", kBook), file_part("against", kArchive)};
  const Json report = json_of(send("/v1/check?near=true", form));
  EXPECT_EQ(values_of(report["findings"], "page"), Json({2, 2, 3, 3}));
  const Json& source = report["findings"][2]["matches"][0]["puzzle"];
  EXPECT_EQ(source["collection"], "archive.xlsx");
  EXPECT_EQ(source["sheet"], "archive");
  EXPECT_EQ(source["line"], 5);
  EXPECT_EQ(report["notices"][0]["page"], 4);
  EXPECT_EQ(report["notices"][0]["code"], "solutions_left_out");
  EXPECT_EQ(stored_puzzles(), 0U);

  const auto says_how_it_was_read =
      AllOf(Not(HasSubstr("were doubtful")), HasSubstr("No grid was found on page 1"));
  const Finished text = run_kopi({"check", kBook, "--against", kArchive, "--near"});
  EXPECT_EQ(text.status, 1);
  EXPECT_THAT(text.out,
              AllOf(HasSubstr("page 3 (puzzle 6) \"Puzzle 6\""),
                    HasSubstr("sheet \"archive\", row 5 \"Weekly 4\""), says_how_it_was_read));
  EXPECT_THAT(
      send("/v1/check?format=csv", form).body,
      AllOf(HasSubstr(",file,page,sheet,doubtful,match_file,match_page,match_sheet,match_doubtful"),
            HasSubstr(",,3,,,,,archive,"), says_how_it_was_read));
  const HttpResponse html = send("/v1/check?format=html", form);
  const auto allows_only_crops =
      HasSubstr("default-src 'none'; style-src 'unsafe-inline'; img-src data:");
  EXPECT_THAT(html.header("content-security-policy"), allows_only_crops);
  EXPECT_THAT(html.body, AllOf(allows_only_crops, HasSubstr("src=\"data:image/jpeg;base64,/9j/"),
                               HasSubstr("8, page 3"), says_how_it_was_read));
}

TEST_F(Books, ADoubtfulGridIsMarkedOnEitherSideOfTheEvidence) {
  const std::string photo = read_file(kPhoto);
  EXPECT_EQ(import("photos", photo)["doubtful_grids"], 1);
  const Json stored = json_of(api().get("/v1/puzzles/1"))["doubtful"];
  ASSERT_FALSE(stored.empty());
  const std::string cell = "r" + stored[0]["row"].dump() + "c" + stored[0]["column"].dump();

  const std::vector form{file_part("file", kPhoto), file_part("file", kBook)};
  const Json report = json_of(send("/v1/check?near=true&include_own=true", form));
  EXPECT_EQ(report["doubtful_grids"], 1);
  EXPECT_EQ(values_of(report["doubtful_puzzles"], "file"), Json::array({"glare.jpg"}));
  EXPECT_EQ(report["findings"][0]["doubtful"], stored);
  EXPECT_EQ(report["related"][0]["page"], 2);
  EXPECT_EQ(report["related"][0]["to_file"], "glare.jpg");
  EXPECT_EQ(report["related"][0]["to_doubtful"], stored);

  const std::string target = "/v1/check?near=true&format=";
  EXPECT_THAT(api().post(target + "text", kPhotographed).body, HasSubstr("[doubtful: " + cell));
  EXPECT_THAT(api().post(target + "csv", kPhotographed).body, HasSubstr(cell));
  EXPECT_THAT(api().post(target + "html", kPhotographed).body,
              AllOf(HasSubstr("Doubtful:</b> " + cell), Not(HasSubstr("img-src"))));
  EXPECT_THAT(api().post(target + "text", photo).body, HasSubstr("1 grid was doubtful"));
  EXPECT_THAT(send(target + "text", {{"file", kPhotographed}, file_part("against", kPhoto)}).body,
              HasSubstr("In “glare.jpg”, 1 grid was doubtful"));

  const Finished compared = run_kopi({"compare", kPhoto, kPhotographed});
  EXPECT_EQ(Json::parse(compared.out)["kind"], "edited");
  EXPECT_THAT(compared.err, HasSubstr("doubtful: " + cell));
  EXPECT_THAT(run_kopi({"verify", kBook, kPhotographed}).err, HasSubstr("page 2: a second puzzle"));
}

TEST_F(Books, ACorrectionReplacesOnlyAReadingOfPixelsAndIsNoted) {
  const FormField photo = file_part("file", kPhoto), right{"correct", "1:" + kPhotographed};
  const Json imported = json_of(send("/v1/collections/a/puzzles", {photo, right}), 201);
  EXPECT_EQ(imported["doubtful_grids"], 0);
  EXPECT_THAT(imported["notices"][0]["message"], HasSubstr("corrected by the user in r5c5"));
  const Json stored = json_of(api().get("/v1/puzzles/1"));
  EXPECT_EQ(stored["grid"], kPhotographed);
  EXPECT_EQ(stored["doubtful"], Json::array());
  EXPECT_THAT(run_kopi({"check", kPhoto, "--correct", right.content, "--against", kArchive}).out,
              HasSubstr("1 equivalent"));

  EXPECT_THAT(send("/v1/convert", {{"file", kPhotographed}, right}),
              IsProblem(400, "not read from a picture"));
  EXPECT_THAT(send("/v1/convert", {photo, {"correct", "2:" + kPhotographed}}),
              IsProblem(400, "no puzzle 2"));
  EXPECT_THAT(send("/v1/convert", {photo, right, right}), IsProblem(400, "twice"));
  EXPECT_THAT(send("/v1/convert", {photo, {"correct", kPhotographed}}), IsProblem(400, "position"));
  EXPECT_THAT(send("/v1/convert", {photo, {"correct", "1:123"}}), IsProblem(400, "expected 81"));
}

TEST_F(Books, TheFilesOfAFormAreOneInputAndFaultsNameThem) {
  const std::string grid = new_grid().text();
  const FormField first{"file", grid, "b.txt"};
  const FormField damaged{"file", grid + "\n" + grid.substr(1) + "\n" + grid, "a.txt"};
  const Json problem = json_of(send("/v1/check", {first, damaged}), 400);
  EXPECT_EQ(problem["file"], "a.txt");
  EXPECT_EQ(problem["line"], 2);
  EXPECT_EQ(json_of(send("/v1/check", {first, {"against", damaged.content, "c.txt"}}), 400)["file"],
            "c.txt");
  EXPECT_THAT(send("/v1/check", {first, {"agianst", grid, "c.txt"}}), IsProblem(400, "agianst"));
  EXPECT_THAT(send("/v1/convert", {first, {"against", grid, "c.txt"}}), IsProblem(400, "against"));
  EXPECT_THAT(send("/v1/batch", {first, damaged}), IsProblem(400, "one file"));

  const Json report = json_of(send("/v1/check?skip_invalid=true", {first, damaged}));
  EXPECT_EQ(report["skipped"][0]["file"], "a.txt");
  EXPECT_EQ(values_of(report["groups"][0]["members"], "file"), Json({"b.txt", "a.txt", "a.txt"}));
  EXPECT_EQ(report["groups"][0]["members"][2]["position"], 4);
  const std::string rounded =
      read_file(source_path("tests/data/workbooks/refuse-stored-as-number.xlsx"));
  EXPECT_EQ(json_of(api().post("/v1/check", rounded), 400)["sheet"], "Sheet");
}

TEST_F(Books, CommandsTakeSeveralFilesAndFolders) {
  const TempDirectory top;
  const std::vector<Grid> grids = new_grids(3);
  std::filesystem::create_directory(top.file("issues"));
  const std::string a = top.write("issues/a.txt", grids[0].text());
  const std::string b = top.write("issues/b.txt", grids[1].text());
  const std::string c = top.write("c.txt", as_list(grids));
  const auto report_of = [](std::vector<std::string> arguments) {
    arguments.insert(arguments.begin(), {"check", "--format", "json"});
    const Json report = Json::parse(run_kopi(arguments).out);
    return Json({report["puzzles"], report["run"]["searched_puzzles"]});
  };
  EXPECT_EQ(report_of({a, b, "--against", c}), Json({2, 3}));
  EXPECT_EQ(report_of({c, "--against", a, b}), Json({3, 2}));
  EXPECT_EQ(report_of({"--against", top.file("issues"), c}), Json({3, 2}));
  EXPECT_THAT(run_kopi({"check", "--against", a, b, c}).err, HasSubstr("unclear"));

  EXPECT_EQ(
      run_kopi({"import", top.path(), "--collection", "all", "--db", database_.location()}).status,
      0);
  EXPECT_EQ(values_of(json_of(api().get("/v1/puzzles"))["puzzles"], "file"),
            Json({"c.txt", "c.txt", "c.txt", "issues/a.txt", "issues/b.txt"}));
}

TEST_F(Books, DedupeWritesCsvThatKeepsTitlesAndPages) {
  const Finished deduped = run_kopi({"dedupe", kBook, "--against", kArchive});
  EXPECT_THAT(deduped.err, AllOf(HasSubstr("wrote CSV"), HasSubstr("kept 5 of 8")));
  const Json kept = json_of(api().post("/v1/convert", deduped.out))["puzzles"];
  EXPECT_EQ(values_of(kept, "title"),
            Json({"Puzzle 1", "Puzzle 4", "Puzzle 5", "Puzzle 6", "Puzzle 7"}));
  EXPECT_EQ(kept[4]["details"]["page"], "3");
  const Json ledger =
      json_of(api().post("/v1/convert", run_kopi({"dedupe", kArchive}).out))["puzzles"];
  EXPECT_EQ(ledger[1]["author"], "Puzzle Desk");
  EXPECT_EQ(ledger[1]["published"], "2024-03-08");
}

// Nearly 1,800 pages.
std::string long_book(const TempDirectory& folder) {
  std::vector<std::string> arguments(450, kBook);
  arguments.front() = "pdfunite";
  arguments.push_back(folder.file("long.pdf"));
  EXPECT_EQ(run({arguments}).status, 0);
  return folder.file("long.pdf");
}

bool has_children(const Process& process) {
  const std::string mark = "PPid:\t" + std::to_string(process.id());
  for (const auto& other : std::filesystem::directory_iterator("/proc")) {
    std::ifstream status(other.path() / "status");
    for (std::string line; std::getline(status, line);) {
      if (line == mark) return true;
    }
  }
  return false;
}

TEST_F(Books, ALongReadEndsWithItsClientOrAnInterrupt) {
  const TempDirectory folder;
  const std::string book = long_book(folder), content = read_file(book);
  {
    const RawClient client(server().port());
    client.send(raw_post("/v1/collections/a/puzzles", content, content.size()));
    ASSERT_TRUE(eventually([&] { return has_children(server().process()); }));
  }
  EXPECT_TRUE(eventually([&] { return contains(server().process().err(), "499"); }));
  EXPECT_FALSE(has_children(server().process()));

  Process command(
      {{kopi_program(), "import", book, "--collection", "a", "--db", database_.location()}});
  ASSERT_TRUE(eventually([&] { return has_children(command); }));
  command.signal(SIGINT);
  EXPECT_EQ(command.wait().status, 128 + SIGINT);
  EXPECT_EQ(stored_puzzles(), 0U);
}

}  // namespace
}  // namespace kopi::test
