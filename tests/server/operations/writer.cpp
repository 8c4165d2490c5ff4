#include "writer.h"

#include <fmt/format.h>

#include "api_fixture.h"
#include "core/text/text.h"

namespace kopi::test {

Writer::Writer(Unit unit, int seed) : unit_(unit), seed_(seed), random_(seed) {}

bool Writer::write(Client& client) {
  const int most_kept = unit_ == Unit::kPuzzle ? 40 : 4;
  const bool deleting = random_below(random_, most_kept) < std::ssize(kept_);
  const std::string name =
      deleting ? kept_.begin()->first : fmt::format("{}-{}", seed_, next_name_++);
  std::vector<Grid> grids;
  if (!deleting) grids.resize(unit_ == Unit::kPuzzle ? 1 : 1 + random_below(random_, 400));
  for (Grid& grid : grids) {
    grid = random_cells(random_, 24);
    kept_[name].push_back(grid.text());
  }

  in_doubt_ = name;
  const HttpResponse response = deleting ? erase(client, name) : store(client, name, grids);
  if (response.status == 0) return false;
  EXPECT_EQ(response.status, deleting ? 204 : 201) << response.body;
  in_doubt_.reset();
  if (deleting) {
    kept_.erase(name);
    deleted_.push_back(name);
  }
  ++acknowledged_;
  return true;
}

HttpResponse Writer::store(Client& client, const std::string& name,
                           const std::vector<Grid>& grids) const {
  if (unit_ == Unit::kCollection) {
    return client.post("/v1/collections/" + name + "/puzzles", as_list(grids));
  }
  return client.post("/v1/puzzles", Json{{"grid", grids[0].text()}, {"author", name}}.dump());
}

HttpResponse Writer::erase(Client& client, const std::string& name) const {
  if (unit_ == Unit::kCollection) return client.remove("/v1/collections/" + name);
  const HttpResponse found = client.get("/v1/puzzles?author=" + name);
  if (!found.complete) return {};
  return client.remove("/v1/puzzles/" + json_of(found)["puzzles"].at(0)["id"].dump());
}

Writer::Content Writer::stored_under(Client& client, const std::string& name) const {
  Content grids;
  if (unit_ == Unit::kPuzzle) {
    const Json page = json_of(client.get("/v1/puzzles?author=" + name));
    for (const Json& puzzle : page["puzzles"]) grids.push_back(puzzle["grid"]);
    return grids;
  }
  const HttpResponse list = client.get("/v1/collections/" + name + "/export?format=list");
  if (list.status == 404) return grids;
  for (const std::string_view line : split_words(list.body, "\n")) grids.emplace_back(line);
  return grids;
}

std::size_t Writer::verify(Client& client) {
  if (in_doubt_ && stored_under(client, *in_doubt_).empty()) kept_.erase(*in_doubt_);
  in_doubt_.reset();
  for (const std::string& name : std::exchange(deleted_, {})) {
    EXPECT_THAT(stored_under(client, name), testing::IsEmpty()) << name;
  }
  std::size_t puzzles = 0;
  for (const auto& [name, grids] : kept_) {
    EXPECT_EQ(stored_under(client, name), grids) << name;
    puzzles += grids.size();
  }
  return puzzles;
}

}  // namespace kopi::test
