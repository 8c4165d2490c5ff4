#include <fmt/format.h>

#include <limits>

#include "core/formats/text.h"
#include "http/call.h"
#include "http/handlers.h"
#include "render/json.h"

namespace kopi::http::handlers {
namespace {

PuzzleId puzzle_id(const Call& call) {
  const std::optional<std::uint64_t> id = parse_number(call.variable());
  if (!id) {
    throw InputError(fmt::format("expected a whole number, not {}", excerpt(call.variable())),
                     {.field = "id"});
  }
  if (*id > std::uint64_t{std::numeric_limits<PuzzleId>::max()}) {
    throw NotFound(fmt::format("there is no puzzle {}", call.variable()));
  }
  return static_cast<PuzzleId>(*id);
}

}  // namespace

Reply add_puzzle(Call& call) {
  const JsonBody body = call.json({"grid", "title", "author", "source", "published", "collection"});
  const Grid grid = body.grid("grid");
  const Description about{body.text("title"), body.text("author"), body.text("source"),
                          body.text("published")};
  const AddedPuzzle added =
      call.catalog().add(grid, about, body.text("collection"), call.query().flag("near"));
  Reply reply = json_reply(render::json(added), added.created ? 201 : 200);
  reply.headers.emplace_back("Location", fmt::format("/v1/puzzles/{}", added.stored.puzzle.id));
  return reply;
}

Reply get_puzzle(Call& call) {
  return json_reply(render::json(call.catalog().get(puzzle_id(call))));
}

Reply delete_puzzle(Call& call) {
  call.catalog().remove(puzzle_id(call));
  return {.status = 204};
}

Reply list_puzzles(Call& call) {
  const Query& query = call.query();
  PuzzleFilter filter{.collection = query.text("collection"), .author = query.text("author")};
  if (const auto hash = query.text("hash")) filter.hash = parse_digest(*hash);
  return json_reply(render::json(call.catalog().list(filter, call.page())));
}

Reply list_duplicates(Call& call) {
  return json_reply(
      render::json(call.catalog().duplicates(puzzle_id(call), call.search_options(), call.page())));
}

Reply search(Call& call) {
  const Grid grid = call.json({"grid"}).grid("grid");
  return json_reply(render::json(call.catalog().search(grid, call.search_options(), call.page())));
}

Reply get_stats(Call& call) {
  return json_reply(render::json(call.catalog().stats()));
}

}  // namespace kopi::http::handlers
