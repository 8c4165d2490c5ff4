// Seals and receipts, with the real program and a real authority.
#include <fmt/format.h>

#include <algorithm>
#include <filesystem>
#include <set>

#include "api_fixture.h"
#include "catalog/seal/leaves.h"
#include "core/support/base64.h"
#include "store/store.h"
#include "support/authority.h"

namespace kopi::test {
namespace {

using testing::HasSubstr;
using testing::Not;

class Seals : public ApiTest {
 protected:
  Finished kopi(std::vector<std::string> arguments, const std::string& input = {}) {
    arguments.insert(arguments.end(), {"--db", database_.location()});
    return run_kopi(arguments, input);
  }

  std::string done(const std::vector<std::string>& arguments, const std::string& input = {}) {
    const Finished finished = kopi(arguments, input);
    EXPECT_EQ(finished.status, 0) << finished.out << finished.err;
    return finished.out;
  }

  std::vector<Grid> store(int count, const std::string& collection = "archive") {
    std::vector<Grid> grids = new_grids(count);
    std::string ledger = "puzzle,title,author,published\n";
    for (const Grid& grid : grids)
      ledger += fmt::format("{},Café no. {},Desk,2019\n", grid.text(), ++stored_);
    done({"import", "--collection", collection, "--index", "exact"}, ledger);
    return grids;
  }

  Finished try_seal(const std::string& url, const std::string& collection = "archive") {
    return kopi({"seal", collection, "--tsa", url, "--ca", authority_.ca(), "--format", "json"});
  }

  Json seal(const std::string& collection = "archive") {
    const Finished finished = try_seal(authority_.url(), collection);
    EXPECT_EQ(finished.status, 0) << finished.err;
    return Json::parse(finished.out);
  }

  Json seals(const std::string& collection = "archive") {
    return Json::parse(done({"seals", collection, "--format", "json"}))["seals"];
  }

  Json receipt(int id) { return Json::parse(done({"receipt", std::to_string(id)})); }
  Json sealed_at(int id) {
    return json_of(api().get(fmt::format("/v1/puzzles/{}", id)))["sealed_at"];
  }

  // Both kopi and the script without it must come to this verdict.
  void expect_verdict(const Json& receipt, bool holds, const std::string& ca = "ca.pem") {
    const std::string path = files_.write("receipt.json", receipt.dump());
    const Finished own = run_kopi({"verify-receipt", path, "--ca", authority_.file(ca)});
    EXPECT_EQ(own.status, holds ? 0 : 2) << own.err << receipt;
    const Finished script = run({{"python3", script_, path, authority_.file(ca)}});
    EXPECT_EQ(script.status == 0, holds) << script.err << receipt;
  }

  void sql(const std::string& statement) {
    if (!database_.is_file()) return static_cast<void>(psql(database_.location(), statement));
    const Finished finished =
        run({{"python3", "-c",
              "import sqlite3, sys; sqlite3.connect(sys.argv[1]).executescript(sys.argv[2])",
              database_.location(), statement}});
    ASSERT_EQ(finished.status, 0) << finished.err;
  }

  void start_with(const std::string& url, const std::vector<std::string>& arguments = {}) {
    start({arguments, {"KOPI_TSA=" + url, "KOPI_TSA_CA=" + authority_.ca()}});
  }

  std::int64_t requests() {
    const std::string log = authority_.file("requests");
    return std::filesystem::exists(log) ? std::ranges::count(read_file(log), '\n') : 0;
  }

  Json source_of(const std::vector<Grid>& grids, const std::string& published) {
    return json_of(
        api().post("/v1/check?exact=true&published=" + published, as_list(grids)))["sources"][0];
  }

  const std::string script_ = source_path("server/render/packet/check-receipt.py");
  TestAuthority authority_;
  TempDirectory files_;
  int stored_ = 0;
};

TEST(Leaf, KeepsItsTextForEver) {
  const Puzzle puzzle{.received_at = 1500};
  const Description about{"a\"\\\n é", "b", {}, Date{2019, 3}, {{"level", "hard"}}};
  EXPECT_EQ(leaf_text(puzzle, about, {1, 255}),
            R"({"grid":")" + std::string(81, '.') +
                R"(","title":"a\"\\\u000a é","author":"b","source":null,"published":"2019-03",)"
                R"("first_received_at":null,"received_at":"1970-01-01T00:00:01.500Z",)"
                R"("salt":"01ff0000000000000000000000000000"})");
}

TEST_F(Seals, AReceiptProvesItsPuzzleAndRevealsNoOther) {
  const std::vector<Grid> grids = store(600);
  EXPECT_THAT(api().get("/v1/puzzles/1/receipt"), IsProblem(404, "not been sealed"));
  EXPECT_EQ(sealed_at(1), nullptr);
  const Json first = seal();
  EXPECT_EQ(first["size"], 600);
  EXPECT_EQ(first["authority"], "CN=tsa");
  const std::string sent = read_file(authority_.file("requests"));
  EXPECT_THAT(sent, HasSubstr(first["root"].get<std::string>()));
  EXPECT_LE(sent.size(), 2 * 70 + 1) << "there is no room for more than a root and a nonce";

  std::set<std::string> salts;
  for (const int id : {1, 256, 257, 600}) {
    const Json proof = json_of(api().get(fmt::format("/v1/puzzles/{}/receipt", id)));
    expect_verdict(proof, true);
    const Json leaf = Json::parse(proof["leaf"].get<std::string>());
    EXPECT_EQ(leaf["grid"], grids[id - 1].text());
    EXPECT_EQ(leaf["title"], fmt::format("Café no. {}", id));
    EXPECT_TRUE(salts.insert(leaf["salt"]).second);
    EXPECT_EQ(sealed_at(id), first["time"]);
  }
  EXPECT_EQ(json_of(api().get("/v1/puzzles"))["puzzles"][3]["sealed_at"], first["time"]);
  EXPECT_EQ(
      json_of(api().post("/v1/search", grid_body(grids[9])))["matches"][0]["puzzle"]["sealed_at"],
      first["time"]);
}

TEST_F(Seals, AChangedReceiptDoesNotHold) {
  store(5);
  seal();
  const Json good = receipt(2);
  expect_verdict(good, false, "stranger.pem");
  std::string token = from_base64(good["token"].get<std::string>()).value();
  token[token.find("Z\x02") - 10] ^= 1;  // A digit of the year or month, before the nonce.
  const Json short_path{good["path"][0], good["path"][1]};
  for (const Json& change :
       {Json{{"leaf", receipt(3)["leaf"]}}, Json{{"index", 0}}, Json{{"index", -1}},
        Json{{"size", 4}}, Json{{"size", 0}}, Json{{"path", short_path}}, Json{{"path", {1, 2, 3}}},
        Json{{"token", to_base64(token)}}, Json{{"token", "===="}}, Json{{"token", nullptr}}}) {
    Json changed = good;
    changed.update(change);
    expect_verdict(changed, false);
  }
  EXPECT_THAT(run_kopi({"verify-receipt", "-", "--ca", authority_.ca()}, "[").err,
              HasSubstr("JSON object"));
  EXPECT_THAT(run_kopi({"verify-receipt", "-", "--ca", script_}).err, HasSubstr("no certificate"));
}

TEST_F(Seals, ReceiptsOutliveEditsDeletionsRenamesAndCopies) {
  store(300);
  seal();
  const Json edited = receipt(1);
  const Json kept = receipt(3);
  done({"edit", "1", "--author", "Another"});
  done({"edit", "3", "--detail", "level=hard"});
  ASSERT_EQ(api().remove("/v1/puzzles/2").status, 204);
  done({"rename", "archive", "vault"});
  EXPECT_EQ(sealed_at(1), nullptr);
  EXPECT_EQ(kopi({"receipt", "1"}).status, 2);
  done({"doctor"});

  store(1, "vault");
  EXPECT_EQ(seal("vault")["size"], 302);
  EXPECT_THAT(receipt(1)["leaf"], HasSubstr("Another"));
  expect_verdict(receipt(1), true);
  expect_verdict(receipt(301), true);
  done({"edit", "1", "--author", "Desk"});
  EXPECT_EQ(receipt(1), edited);
  EXPECT_EQ(receipt(3), kept);
  expect_verdict(kept, true);

  const TestDatabase last;
  std::string from = database_.location();
  for (const std::string& to : {files_.file("copy.db"), last.location()}) {
    ASSERT_EQ(run_kopi({"copy", "--from", std::exchange(from, to), "--to", to}).status, 0);
    EXPECT_EQ(Json::parse(run_kopi({"receipt", "3", "--db", to}).out), kept);
    EXPECT_EQ(run_kopi({"seals", "vault", "--db", to}).out, done({"seals", "vault"}));
    EXPECT_EQ(run_kopi({"doctor", "--db", to}).status, 0);
  }
  EXPECT_THAT(read_file(files_.file("copy.db")),
              testing::AllOf(HasSubstr("no. 3Desk"), Not(HasSubstr("no. 2Desk"))));

  ASSERT_EQ(api().remove("/v1/collections/vault").status, 204);
  store(1, "vault");
  EXPECT_EQ(seals("vault"), Json::array());
  EXPECT_EQ(seal("vault")["size"], 1);
}

TEST_F(Seals, ReceiptsFollowRecordsThatAreTakenBack) {
  const std::vector<Grid> grids = store(3);
  seal();
  const Json overwritten = receipt(1);
  const Json removed = receipt(2);
  done({"import", "--collection", "archive", "--mode", "replace"},
       fmt::format("puzzle,title\n{},Wrong\n{},Wrong too\n", grids[0].text(), grids[2].text()));
  done({"edit", "3", "--source", "A paper"});
  EXPECT_EQ(seal()["size"], 5);
  done({"take-back", "archive", "2"});
  EXPECT_EQ(receipt(1), overwritten);
  EXPECT_EQ(receipt(2), removed);
  EXPECT_EQ(sealed_at(3), nullptr);
  EXPECT_EQ(seal()["size"], 6);
  done({"doctor"});
}

TEST_F(Seals, ARecordThatIsChangedBySqlLosesItsSealAndIsFound) {
  const std::vector<Grid> grids = store(6);
  done({"edit", "5", "--detail", "level=hard"});
  seal();
  done({"edit", "4", "--source", "A paper"});
  sql("UPDATE puzzles SET published = '2010' WHERE id IN (1, 4)");
  sql(fmt::format("UPDATE puzzles SET received_at = {} WHERE id = 2",
                  database_.is_file() ? "1262304000000" : "'2010-01-01'"));
  sql("UPDATE puzzles SET published = '2010', history = NULL WHERE id = 5");
  const Finished doctor = kopi({"doctor"});
  EXPECT_EQ(doctor.status, 2);
  for (int id = 1; id <= 6; ++id) {
    const bool is_changed = id != 3 && id != 6;
    EXPECT_EQ(doctor.out.find(fmt::format("puzzle {}: it is not as it was sealed", id)) !=
                  std::string::npos,
              is_changed)
        << id;
    EXPECT_EQ(sealed_at(id).is_null(), is_changed) << id;
  }
  const Json source = source_of(grids, "2999");
  EXPECT_EQ(source["proved"]["first"], 2);
  EXPECT_EQ(source["proved"]["broken"], 4);
  EXPECT_THAT(source["statements"].dump(), HasSubstr("changed outside kopi"));

  const Finished again = try_seal(authority_.url());
  EXPECT_EQ(again.status, 3);
  EXPECT_EQ(Json::parse(again.out)["left_out"], 4);
  EXPECT_THAT(api().get("/v1/puzzles/1/receipt"), IsProblem(404, "outside kopi"));
}

TEST_F(Seals, NoChangeToTheTablesOfSealsProvesADate) {
  const std::vector<Grid> grids = store(260);
  seal();
  sql("UPDATE seals SET at = at - 1000");
  EXPECT_THAT(kopi({"doctor"}).out, HasSubstr("seal 1: it is not what its authority signed"));
  EXPECT_EQ(source_of({grids[0]}, "2999")["proved"]["first"], 0);
  sql("UPDATE seals SET at = at + 1000");
  done({"doctor"});
  sql("UPDATE seal_leaves SET hash = (SELECT hash FROM seal_leaves WHERE place = 7) WHERE place = "
      "1");
  EXPECT_THAT(kopi({"doctor"}).out, HasSubstr("puzzle 1: it is not as it was sealed"));
  EXPECT_EQ(kopi({"receipt", "1"}).status, 2);
  expect_verdict(receipt(260), true);
}

TEST_F(Seals, AnAuthorityThatIsDownSlowOrLyingSealsNothing) {
  store(3);
  for (const auto& [path, cause] : {std::pair{"wrong-root", "another root"},
                                    {"wrong-nonce", "wrong nonce"},
                                    {"wrong-signature", "signature is wrong"},
                                    {"stranger", "not trusted"},
                                    {"refusing", "refused the request"},
                                    {"garbage", "not a time stamp"},
                                    {"huge", "gave no answer"}}) {
    const Finished finished = try_seal(authority_.url(path));
    EXPECT_EQ(finished.status, 2);
    EXPECT_THAT(finished.err, HasSubstr(cause)) << path;
  }
  start_with(authority_.url("slow"), {"--tsa-timeout", "0.5"});
  EXPECT_THAT(api().post("/v1/collections/archive/seals", ""), IsProblem(502, "in time"));
  stop();
  EXPECT_THAT(try_seal("ftp://127.0.0.1/").err, HasSubstr("https:// URL"));
  EXPECT_EQ(seals(), Json::array());
  EXPECT_EQ(sealed_at(1), nullptr);
  EXPECT_THAT(api().post("/v1/collections/archive/seals", ""), IsProblem(409, "KOPI_TSA"));
  EXPECT_EQ(seal()["size"], 3);
  authority_.stop();
  EXPECT_THAT(try_seal(authority_.url()).err, HasSubstr("gave no answer"));
}

TEST_F(Seals, AnAuthorityOverHttpsNeedsATrustedCertificate) {
  store(1);
  EXPECT_THAT(try_seal(authority_.https_url()).err, HasSubstr("SSL"));
  const Finished finished =
      run({{kopi_program(), "seal", "archive", "--db", database_.location()},
           "",
           {"KOPI_TSA=" + authority_.https_url(), "KOPI_TSA_CA=" + authority_.ca(),
            "SSL_CERT_FILE=" + authority_.file("web.pem")}});
  EXPECT_EQ(finished.status, 0) << finished.err;
  expect_verdict(receipt(1), true);
}

TEST_F(Seals, ByHandOnlyTheReplyToTheLastRequestIsTakenOnce) {
  store(2);
  const auto ask = [&] {
    return Client(authority_.url().substr(0, authority_.url().size() - 1))
        .send({"POST",
               "/",
               done({"seal", "archive", "--request", "-"}),
               {"Content-Type: application/timestamp-query"}})
        .body;
  };
  const auto give = [&](const std::string& reply) {
    return kopi(
        {"seal", "archive", "--reply", files_.write("reply", reply), "--ca", authority_.ca()});
  };
  const std::string stale = ask();
  const std::string reply = ask();
  store(1);
  done({"edit", "2", "--title", "Later"});
  EXPECT_THAT(give(stale).err, HasSubstr("wrong nonce"));
  EXPECT_EQ(give(reply).status, 0);
  EXPECT_THAT(give(reply).err, HasSubstr("awaits a reply"));
  expect_verdict(receipt(1), true);
  EXPECT_EQ(sealed_at(2), nullptr);
  EXPECT_EQ(sealed_at(3), nullptr);
}

TEST_F(Seals, TheServerSealsWhatHasChangedAndTriesAgain) {
  store(2);
  store(1, "other");
  write_file(authority_.file("down"), "");
  start_with(authority_.url());
  ASSERT_TRUE(
      eventually([&] { return server().process().err().find("status 503") != std::string::npos; }));
  std::filesystem::remove(authority_.file("down"));
  ASSERT_TRUE(eventually([&] { return sealed_at(1) != nullptr && sealed_at(3) != nullptr; }));

  const std::int64_t asked = requests();
  start_with(authority_.url(), {"--seal-interval", "0.2"});
  add({{"grid", new_grid().text()}, {"collection", "other"}});
  ASSERT_TRUE(eventually([&] { return sealed_at(4) != nullptr; }));
  EXPECT_EQ(requests(), asked + 1);

  start_with(authority_.url());
  EXPECT_EQ(json_of(api().post("/v1/collections/other/seals", ""), 201)["size"], 2);
  const Json page = json_of(api().get("/v1/collections/other/seals?limit=2"));
  EXPECT_EQ(page["can_seal"], true);
  const std::string cursor = page["next_cursor"];
  EXPECT_EQ(json_of(api().get("/v1/collections/other/seals?cursor=" + cursor))["seals"].size(), 1);
  EXPECT_THAT(api().post("/v1/collections/none/seals", ""), IsProblem(404));
  stop();
  const std::unique_ptr<Store> opened = open_store({}, {.database = database_.location()});
  const std::vector<Event> events = opened->read(Store::View::kLatest)->events(0, 100);
  EXPECT_EQ(std::ranges::count(events, Event::kSeal, &Event::kind), 4);
}

TEST_F(Seals, TheVerdictKeepsStatedAndProvedApartAndThePacketBearsItOut) {
  std::vector<Grid> grids = store(2);
  EXPECT_THAT(source_of(grids, "2999")["statements"].dump(), HasSubstr("No date is proved"));
  seal();
  grids.push_back(store(1).front());
  const Json before = source_of(grids, "2020");
  EXPECT_EQ(before["first"]["collection"], 3);
  EXPECT_EQ(before["proved"]["first"], 0);
  const Json after = source_of(grids, "2999");
  EXPECT_EQ(after["proved"]["first"], 2);
  EXPECT_THAT(after["statements"].dump(),
              HasSubstr("before the stated date of the checked file for 2 of the 3"));

  const std::string book = files_.write("book.txt", as_list(grids));
  const HttpResponse sent =
      server().client().post("/v1/check?format=packet&name=book.txt", as_list(grids));
  EXPECT_EQ(sent.header("content-type"), "application/zip");
  for (const std::string& zip : {sent.body, kopi({"check", book, "--format", "packet"}).out}) {
    const TempDirectory folder;
    const Finished checked =
        run({{"sh", "-ec", R"(
        cd "$1"; python3 -m zipfile -e "$0" .; sha256sum -c SHA256SUMS
        python3 check-receipt.py receipts/2.json "$2"; cd "$3"; sha256sum -c "$1/inputs.sha256")",
              files_.write("packet.zip", zip), folder.path(), authority_.ca(), files_.path()}});
    EXPECT_EQ(checked.status, 0) << checked.err;
    for (const char* name :
         {"README.txt", "report.txt", "report.csv", "report.html", "receipts/1.json", "book.txt"})
      EXPECT_THAT(checked.out, HasSubstr(name + std::string(": OK")));
    EXPECT_THAT(checked.out, Not(HasSubstr("receipts/3.json")));
    EXPECT_EQ(Json::parse(read_file(folder.file("report.json")))["findings"].size(), 3);
  }
  EXPECT_THAT(read_file(source_path("docs/seals.md")), HasSubstr(read_file(script_)));
}

TEST_F(Seals, ACheckedCollectionProvesItsOwnDates) {
  const std::vector<Grid> grids = store(2);
  seal();
  kopi({"import", files_.write("rival.txt", as_list(grids)), "--collection=rival",
        "--published=2999"});
  const Json source =
      Json::parse(kopi({"check", "--stored=archive", "--format=json"}).out)["sources"].at(0);
  EXPECT_EQ(source["proved_own"]["first"], 2);
  EXPECT_THAT(source["statements"].dump(), Not(HasSubstr("No date is proved")));
  EXPECT_THAT(kopi({"check", "--stored=archive", "--format=packet"}).out,
              HasSubstr("receipts/2.json"));
}

}  // namespace
}  // namespace kopi::test
