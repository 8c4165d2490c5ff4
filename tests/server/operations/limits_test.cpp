#include <fmt/format.h>

#include <filesystem>

#include "operations_fixture.h"

namespace kopi::test {
namespace {

using testing::HasSubstr;
using testing::StartsWith;

class Limits : public OperationsTest {
 protected:
  // With 1 GiB of address space, which is stricter than a cap on resident memory.
  void start_capped(const std::vector<std::string>& arguments = {}) {
    ServerSetup setup{arguments};
    if (!kSanitized) setup.launcher = {"prlimit", "--as=1073741824"};
    start(setup);
  }

  void expect_refusal(const HttpRequest& request, int status, const std::string& cause) {
    EXPECT_THAT(api().send(request), IsProblem(status, cause));
    EXPECT_EQ(api().post("/v1/search", grid_body(new_grid())).status, 200);
  }

  std::string first_answer_to(const std::string& bytes) {
    RawClient client(server().port());
    client.send(bytes);
    return client.read_through("}\n");
  }
};

TEST_F(Limits, ABodyPastTheLimitIsRefusedPlainChunkedGzippedOrInAForm) {
  start_capped({"--max-upload", "2MiB"});
  const std::string json = grid_body(new_grid()) + std::string(3 << 20, ' ');
  const std::string file = as_list(std::vector(40'000, new_grid()));
  const std::string chunked = "Transfer-Encoding: chunked";
  expect_refusal({"POST", "/v1/puzzles", json}, 413, "1048576 bytes (--max-json)");
  expect_refusal({"POST", "/v1/puzzles", json, {chunked}}, 413, "--max-json");
  expect_refusal({"POST", "/v1/puzzles", gzipped(json), {"Content-Encoding: gzip"}}, 415, "JSON");
  for (const char* target : {"/v1/check", "/v1/collections/a/puzzles"}) {
    expect_refusal({"POST", target, file}, 413, "2097152 bytes (--max-upload)");
    expect_refusal({"POST", target, file, {chunked}}, 413, "--max-upload");
    expect_refusal({"POST", target, "", {chunked}, {{"file", file}}}, 413, "--max-upload");
    expect_refusal({"POST", target, gzipped(file)}, 413, "limit");
  }
  EXPECT_EQ(stored_puzzles(), 0);
  EXPECT_EQ(metric("kopi_spool_bytes"), 0);
}

TEST_F(Limits, TooManyPuzzlesAreRefusedBeforeAnyIsWritten) {
  if (!database_.is_file()) GTEST_SKIP() << "the database is not a file";
  start({{"--max-puzzles", "9999"}});
  const auto log_size = [&] { return std::filesystem::file_size(database_.location() + "-wal"); };
  import("first", as_list(new_grids(1)));
  const auto before = log_size();
  const std::string file = as_list(new_grids(10'000));
  expect_refusal({"POST", "/v1/collections/a/puzzles", file}, 413, "9999");
  expect_refusal({"POST", "/v1/collections/a/puzzles", gzipped(file)}, 413, "9999");
  EXPECT_EQ(log_size(), before);
}

TEST_F(Limits, ABodyOfExactlyTheLimitIsTaken) {
  start({{"--max-upload", "82", "--max-json", "92"}});
  const std::string file = as_list(new_grids(1));
  EXPECT_EQ(api().post("/v1/check", file).status, 200);
  EXPECT_EQ(api().send({"POST", "/v1/check", "", {}, {{"file", file}}}).status, 200);
  EXPECT_EQ(api().post("/v1/check", file + '\n').status, 413);
  EXPECT_EQ(api().post("/v1/search", grid_body(new_grid())).status, 200);
  EXPECT_EQ(api().post("/v1/search", grid_body(new_grid()) + ' ').status, 413);
}

TEST_F(Limits, AnAnnouncedSizeIsRefusedBeforeAnyOfTheBodyArrives) {
  start_capped();
  EXPECT_THAT(first_answer_to(raw_post("/v1/check", "", (1U << 30) + 1)),
              HasSubstr("1073741824 bytes (--max-upload)"));
  EXPECT_THAT(first_answer_to(raw_post("/v1/search", "", -1)), StartsWith("HTTP/1.1 413"));
}

TEST_F(Limits, AClientThatSendsAllBeforeItReadsStillGetsItsRefusal) {
  RawClient client(server().port());
  EXPECT_TRUE(client.send(raw_post("/v1/search", std::string(32 << 20, ' '), 32 << 20)));
  EXPECT_THAT(client.read_all(), StartsWith("HTTP/1.1 413"));
}

TEST_F(Limits, AbsurdInputIsRefusedWithinTheMemoryCapEvenWithEveryThreadInUse) {
  start_capped();
  const auto slow = silent_clients(kSanitized ? 8 : 600, "GET /");
  const std::string deep(1'000'000, '[');
  expect_refusal({"POST", "/v1/search", R"({"grid":)" + deep}, 413, "32 levels");
  expect_refusal({"POST", "/v1/check", deep + std::string(deep.size(), ']')}, 413, "32");
  std::string wide = R"({"grid":[)";
  while (wide.size() < 1'000'000) wide += "[],";
  expect_refusal({"POST", "/v1/search", wide + "[]]}"}, 413, "values");
  expect_refusal({"POST", "/v1/puzzles", "{\"title\":\"\xC3\x28\"}"}, 400, "UTF-8");
  expect_refusal({"POST", "/v1/batch", "99999999999999999999\n"}, 413, "use a check");
  expect_refusal({"POST", "/v1/batch", "1001\n"}, 413, "1000");
  expect_refusal({"POST", "/v1/check", "4000000000\n" + as_list(new_grids(1))}, 413, "count");
  expect_refusal({"POST", "/v1/matrix/diagonal", "4000000000\n"}, 400, "100");
  EXPECT_EQ(import("large", as_list(new_grids(20'000)), "?index=exact")["stored"], 20'000);
}

TEST_F(Limits, HugeHeadersAndFramingAreRefused) {
  start_capped();
  const std::string huge(16 << 20, 'a');
  std::string many;
  for (int i = 0; i < 200; ++i) many += fmt::format("X-{}: 1\r\n", i);
  const std::string get = "GET /healthz HTTP/1.1\r\nHost: localhost\r\n";
  const std::string form =
      "POST /v1/check HTTP/1.1\r\nHost: localhost\r\nContent-Type: multipart/form-data; "
      "boundary=b\r\n"
      "Content-Length: 99999999\r\n\r\n";
  EXPECT_THAT(first_answer_to(get + "X: " + huge), StartsWith("HTTP/1.1 431"));
  EXPECT_THAT(first_answer_to(get + many + "\r\n"), HasSubstr("100 headers"));
  EXPECT_THAT(first_answer_to("GET /" + huge), StartsWith("HTTP/1.1 414"));
  EXPECT_THAT(first_answer_to(form + huge), StartsWith("HTTP/1.1 400"));
  EXPECT_THAT(first_answer_to(form + "--b\r\nX: " + huge), StartsWith("HTTP/1.1 400"));
  EXPECT_EQ(api().get("/healthz").status, 200);
}

TEST_F(Limits, TextIsCountedInCharacters) {
  std::string longest;
  for (int i = 0; i < 1000; ++i) longest += "é";
  EXPECT_EQ(add({{"grid", new_grid().text()}, {"title", longest}})["title"], longest);
  const Json over{{"grid", new_grid().text()}, {"title", longest + 'x'}};
  expect_refusal({"POST", "/v1/puzzles", over.dump()}, 413, "title");
}

TEST_F(Limits, EachIsAnOption) {
  start({.arguments = {"--max-puzzles", "2", "--max-batch", "3"},
         .environment = {"KOPI_MAX_TEXT=7", "KOPI_MAX_JSON_DEPTH=2"}});
  const std::string grid = new_grid().text();
  EXPECT_EQ(api().post("/v1/check", as_list(new_grids(2))).status, 200);
  expect_refusal({"POST", "/v1/check", as_list(new_grids(3))}, 413, "2 puzzles");
  expect_refusal({"POST", "/v1/collections/a/puzzles", as_list(new_grids(3))}, 413, "2 puzzles");
  expect_refusal({"POST", "/v1/batch", "4\n"}, 413, "3 puzzles");
  expect_refusal({"POST", "/v1/search", R"({"grid":[[]]})"}, 413, "2 levels");
  expect_refusal({"POST", "/v1/puzzles", Json{{"grid", grid}, {"author", "12345678"}}.dump()}, 413,
                 "limit of 7");
  expect_refusal({"POST", "/v1/collections/a/puzzles", "puzzle,title\n" + grid + ",12345678\n"},
                 413, "limit of 7");
}

TEST_F(Limits, LargeJsonBodiesShareBoundedMemoryAndLeaveRoomForOrdinaryOnes) {
  const auto slow =
      silent_clients(70, raw_post("/v1/search", std::string(1'000'000, ' '), 1 << 20));
  auto refused = slow.end();
  ASSERT_TRUE(eventually([&] {
    refused = std::find_if(slow.begin(), slow.end(), [](auto& one) { return one->has_input(); });
    return refused != slow.end();
  }));
  EXPECT_THAT((*refused)->read_through("\r\n"), StartsWith("HTTP/1.1 503"));
  EXPECT_EQ(api().post("/v1/search", grid_body(new_grid())).status, 200);
}

TEST_F(Limits, UploadsShareABoundedSpool) {
  start({{"--max-spool", "1000", "--max-upload", "1000"}});
  auto slow = silent_clients(1, raw_post("/v1/check", std::string(950, '\n'), 1000));
  ASSERT_TRUE(eventually([&] { return metric("kopi_spool_bytes") == 950; }));
  expect_refusal({"POST", "/v1/check", as_list(new_grids(1))}, 503, "--max-spool");
  slow.clear();
  EXPECT_TRUE(
      eventually([&] { return api().post("/v1/check", as_list(new_grids(1))).status == 200; }));
}

}  // namespace
}  // namespace kopi::test
