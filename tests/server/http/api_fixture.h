#pragma once

#include <gmock/gmock.h>
#include <gtest/gtest.h>

#include <mutex>
#include <nlohmann/json.hpp>
#include <optional>
#include <ostream>
#include <string>
#include <vector>

#include "support/random_grids.h"
#include "support/server.h"

namespace kopi::test {

using Json = nlohmann::json;

void PrintTo(const HttpResponse& response, std::ostream* out);

// A whole problem+json answer with this status, whose detail holds `cause`.
testing::Matcher<const HttpResponse&> IsProblem(int status, const std::string& cause = "");

// The body of a whole answer with this status. Throws, failing the test, for any other.
Json json_of(const HttpResponse& response, int status = 200);

std::string grid_body(const Grid& grid);
std::string gzipped(const std::string& text);
// A request as it goes over the wire. `length` may promise more than `body` holds.
std::string raw_post(const std::string& target, const std::string& body, std::size_t length);
std::string raw_get(const std::string& target);
// `from` after the transform, and any removed and added clues, of a match or comparison.
Json replayed(const Grid& from, const Json& match);
// Runs check_answers.py on lines of recorded answers.
Finished check_against_description(const std::string& answers);

// Tests a real server on an empty database. At the end, the answers that its clients got are
// checked against the OpenAPI description, and the server must stop cleanly: that is also where
// the sanitizers report.
class ApiTest : public testing::Test {
 protected:
  void TearDown() override;

  // Stops any server that is running. Without a call, one starts with the defaults when needed.
  void start(const ServerSetup& setup = {});
  void stop();
  Server& server();
  Client& api();
  Client new_client(const std::string& token = {});

  // Distinct grids, of no class that this test has drawn before.
  Grid new_grid();
  std::vector<Grid> new_grids(int count);

  Json add(const Json& puzzle);
  Json import(const std::string& collection, const std::string& file,
              const std::string& query = "");
  std::uint64_t stored_puzzles();
  // The value of the series with this name and labels, or 0.
  double metric(const std::string& series);

  TestDatabase database_;
  Random random_{20240301};

 private:
  void record(const HttpRequest& request, const HttpResponse& response);

  std::optional<Server> server_;
  std::optional<Client> client_;
  std::mutex answers_mutex_;
  std::string answers_;
};

}  // namespace kopi::test
