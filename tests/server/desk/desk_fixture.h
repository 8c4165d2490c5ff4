#pragma once

#include <fmt/format.h>

#include <string>
#include <utility>
#include <vector>

#include "api_fixture.h"
#include "support/random_puzzles.h"

namespace kopi::test {

using Pair = std::pair<std::int64_t, std::int64_t>;  // The ids of a puzzle and its match.

class DeskTest : public ApiTest {
 protected:
  // A page of the reviews. Listing them must never fail.
  static Json reviews(Client& client, const std::string& query = "") {
    return json_of(client.get("/v1/reviews?limit=1000" + query));
  }

  static std::vector<Pair> pairs_of(const Json& page) {
    std::vector<Pair> pairs;
    for (const Json& one : page["reviews"])
      pairs.emplace_back(one["puzzle"]["id"], one["match"]["puzzle"]["id"]);
    return pairs;
  }

  static HttpResponse decide(Client& client, int review, const std::string& verdict,
                             const Json& note = nullptr) {
    return client.send({"PUT", fmt::format("/v1/reviews/{}/decision", review),
                        Json{{"verdict", verdict}, {"note", note}}.dump()});
  }

  Finished kopi(std::vector<std::string> arguments, std::string input = {}) {
    arguments.insert(arguments.end(), {"--db", database_.location()});
    return run_kopi(std::move(arguments), std::move(input));
  }

  std::string new_token(const std::string& name, const std::string& role) {
    const Finished made = kopi({"token", "add", name, "--role", role});
    EXPECT_EQ(made.status, 0) << made.err;
    return made.out.substr(0, made.out.size() - 1);
  }

  std::vector<Grid> new_puzzles(int count) {
    std::vector<Grid> puzzles(count);
    for (Grid& one : puzzles) one = random_puzzle(random_);
    return puzzles;
  }

  static std::string file_of(const std::vector<Grid>& grids) { return as_list(grids); }
  Grid copy(const Grid& grid) { return disguise(grid, random_); }
  Grid edited(const Grid& grid) { return copy(with_changed_clues(grid, 1, 0, random_)); }

  void expect_sound() {
    const Finished doctor = kopi({"doctor"});
    EXPECT_EQ(doctor.status, 0) << doctor.out << doctor.err;
  }
};

}  // namespace kopi::test
