#include "api_fixture.h"

#include <fmt/format.h>

#include <stdexcept>

#include "core/symmetry/operations.h"

namespace kopi::test {
namespace {

// The validator is slow, and more answers of the same shapes would tell nothing new.
constexpr std::size_t kLargestCheckedAnswer = 100 << 10;
constexpr std::size_t kMostCheckedBytes = 300 << 10;

}  // namespace

void PrintTo(const HttpResponse& response, std::ostream* out) {
  *out << response.status << (response.complete ? " " : " (cut off) ")
       << response.body.substr(0, 500);
}

testing::Matcher<const HttpResponse&> IsProblem(int status, const std::string& cause) {
  const auto detail = [](const HttpResponse& response) -> std::string {
    if (response.header("content-type") != "application/problem+json") return "";
    const Json problem = Json::parse(response.body);
    return problem["status"] == response.status ? problem["detail"] : "";
  };
  using namespace testing;
  return AllOf(Field("status", &HttpResponse::status, status),
               ResultOf(detail, AllOf(Not(IsEmpty()), HasSubstr(cause))));
}

Json json_of(const HttpResponse& response, int status) {
  if (response.status != status || !response.complete) {
    throw std::runtime_error(
        fmt::format("expected {}, got {}", status, testing::PrintToString(response)));
  }
  return Json::parse(response.body);
}

std::string grid_body(const Grid& grid) {
  return Json{{"grid", grid.text()}}.dump();
}

std::string gzipped(const std::string& text) {
  return run({{"gzip", "-c"}, text}).out;
}

std::string raw_post(const std::string& target, const std::string& body, std::size_t length) {
  return fmt::format("POST {} HTTP/1.1\r\nHost: localhost\r\nContent-Length: {}\r\n\r\n{}", target,
                     length, body);
}

std::string raw_get(const std::string& target) {
  return fmt::format("GET {} HTTP/1.1\r\nHost: localhost\r\n\r\n", target);
}

Json replayed(const Grid& from, const Json& match) {
  Grid grid = from;
  for (const Json& operation : match.at("transform")) {
    grid = Operation::parse(operation.get<std::string>()).apply(grid);
  }
  const auto cell = [&](const Json& clue) -> std::uint8_t& {
    return grid.at(clue["row"].get<int>() - 1, clue["column"].get<int>() - 1);
  };
  for (const Json& clue : match.value("removed", Json::array())) cell(clue) = 0;
  for (const Json& clue : match.value("added", Json::array())) cell(clue) = clue["digit"];
  return grid.text();
}

Finished check_against_description(const std::string& answers) {
  return run({{KOPI_JSONSCHEMA_PYTHON, source_path("tests/server/http/check_answers.py"),
               source_path("schema/openapi.json")},
              answers});
}

void ApiTest::TearDown() {
  stop();
  if (answers_.empty()) return;
  const Finished checked = check_against_description(answers_);
  EXPECT_EQ(checked.status, 0) << checked.out << checked.err;
}

void ApiTest::start(const ServerSetup& setup) {
  stop();
  server_.emplace(database_.location(), setup);
}

void ApiTest::stop() {
  client_.reset();
  if (!server_) return;
  const Finished finished = server_->stop();
  const std::size_t shown = std::min<std::size_t>(finished.err.size(), 20'000);
  EXPECT_EQ(finished.status, 0) << finished.err.substr(finished.err.size() - shown);
  server_.reset();
}

Server& ApiTest::server() {
  return server_ ? *server_ : server_.emplace(database_.location());
}

Client& ApiTest::api() {
  return client_ ? *client_ : client_.emplace(new_client());
}

Client ApiTest::new_client(const std::string& token) {
  return Client(server().url(), token,
                [this](const auto& request, const auto& response) { record(request, response); });
}

void ApiTest::record(const HttpRequest& request, const HttpResponse& response) {
  const std::lock_guard lock(answers_mutex_);
  if (!response.complete || request.method == "HEAD" || request.target == "/metrics" ||
      response.body.size() > kLargestCheckedAnswer || answers_.size() > kMostCheckedBytes) {
    return;
  }
  const Json answer{{"method", request.method},
                    {"path", request.target.substr(0, request.target.find('?'))},
                    {"status", response.status},
                    {"type", response.header("content-type")},
                    {"body", response.body}};
  answers_ += answer.dump() + '\n';
}

Grid ApiTest::new_grid() {
  return random_cells(random_, 24);
}

std::vector<Grid> ApiTest::new_grids(int count) {
  std::vector<Grid> grids(count);
  for (Grid& grid : grids) grid = new_grid();
  return grids;
}

Json ApiTest::add(const Json& puzzle) {
  return json_of(api().post("/v1/puzzles", puzzle.dump()), 201);
}

Json ApiTest::import(const std::string& collection, const std::string& file,
                     const std::string& query) {
  return json_of(api().post("/v1/collections/" + url_escape(collection) + "/puzzles" + query, file),
                 201);
}

std::uint64_t ApiTest::stored_puzzles() {
  return json_of(api().get("/v1/stats"))["puzzles"];
}

double ApiTest::metric(const std::string& series) {
  const std::string text = api().get("/metrics").body;
  const std::size_t line = text.find('\n' + series + ' ');
  return line == std::string::npos ? 0 : std::stod(text.substr(line + series.size() + 2));
}

}  // namespace kopi::test
