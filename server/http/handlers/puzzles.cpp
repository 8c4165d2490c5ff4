#include <fmt/format.h>

#include <limits>

#include "core/text/text.h"
#include "http/api/request_context.h"
#include "http/handlers/handlers.h"
#include "render/json.h"

namespace kopi::http::handlers {
namespace {

PuzzleId puzzle_id(const RequestContext& context) {
  const std::optional<std::uint64_t> id = parse_number(context.variable());
  if (!id) {
    throw InputError(fmt::format("expected a whole number, not {}", excerpt(context.variable())),
                     {.field = "id"});
  }
  if (*id > std::uint64_t{std::numeric_limits<PuzzleId>::max()}) {
    throw NotFound(fmt::format("there is no puzzle {}", context.variable()));
  }
  return static_cast<PuzzleId>(*id);
}

}  // namespace

Reply add_puzzle(RequestContext& context) {
  const JsonBody body =
      context.json({"grid", "title", "author", "source", "published", "collection"});
  const Grid grid = body.grid("grid");
  const Description about{body.text("title"), body.text("author"), body.text("source"),
                          body.text("published")};
  const AddedPuzzle added =
      context.catalog().add(grid, about, body.text("collection"), context.search_options());
  Reply reply = json_reply(render::json(added), added.created ? 201 : 200);
  reply.headers.emplace_back("Location", fmt::format("/v1/puzzles/{}", added.stored.puzzle.id));
  return reply;
}

Reply get_puzzle(RequestContext& context) {
  return json_reply(render::json(context.catalog().get(puzzle_id(context))));
}

Reply delete_puzzle(RequestContext& context) {
  context.catalog().remove(puzzle_id(context));
  return {.status = 204};
}

Reply list_puzzles(RequestContext& context) {
  const Query& query = context.query();
  PuzzleFilter filter{.collection = query.text("collection"), .author = query.text("author")};
  if (const auto hash = query.text("hash")) filter.hash = parse_digest(*hash);
  return json_reply(render::json(context.catalog().list(filter, context.page())));
}

Reply list_duplicates(RequestContext& context) {
  return json_reply(render::json(
      context.catalog().duplicates(puzzle_id(context), context.search_options(), context.page())));
}

Reply search(RequestContext& context) {
  const Grid grid = context.json({"grid"}).grid("grid");
  return json_reply(
      render::json(context.catalog().search(grid, context.search_options(), context.page())));
}

Reply get_stats(RequestContext& context) {
  return json_reply(render::json(context.catalog().stats()));
}

}  // namespace kopi::http::handlers
