#include <fmt/format.h>

#include "catalog/edit.h"
#include "http/api/request_context.h"
#include "http/handlers/handlers.h"
#include "http/handlers/reading.h"
#include "render/json/answers.h"
#include "render/text/report.h"

namespace kopi::http::handlers {
namespace {

PuzzleId puzzle_id(const RequestContext& context) {
  return parse_id(context.variable(), "puzzle");
}

Reply puzzle_reply(const RequestContext& context, const SolvedPuzzle& solved) {
  return tagged(json_reply(render::json(solved, context.query().flag("words"))),
                version_of(solved.puzzle));
}

}  // namespace

Reply add_puzzle(RequestContext& context) {
  const AddedPuzzle added = add_sent_puzzle(context);
  Reply reply = json_reply(render::json(added), added.created ? 201 : 200);
  reply.headers.emplace_back("Location", fmt::format("/v1/puzzles/{}", added.stored.puzzle.id));
  return tagged(reply, version_of(added.stored.puzzle));
}

Reply get_puzzle(RequestContext& context) {
  return puzzle_reply(context, context.catalog().get(puzzle_id(context)));
}

Reply edit_puzzle(RequestContext& context) {
  const JsonBody body = context.json({"title", "author", "source", "published", "details"});
  const auto given = [&](const char* field) {
    return body.has(field) ? Patch::Text(std::in_place, body.text(field)) : Patch::Text();
  };
  Patch patch{given("title"), given("author"), given("source")};
  if (body.has("published")) patch.published = parse_published(body.text("published"));
  if (body.has("details")) patch.details = body.details("details");
  return puzzle_reply(context, context.catalog().edit(puzzle_id(context), patch, context.expected(),
                                                      context.actor()));
}

Reply get_history(RequestContext& context) {
  return json_reply(render::json(context.catalog().history(puzzle_id(context), context.page())));
}

Reply delete_puzzle(RequestContext& context) {
  context.catalog().remove(puzzle_id(context), context.expected(), context.actor());
  return {.status = 204};
}

Reply list_puzzles(RequestContext& context) {
  const Query& query = context.query();
  PuzzleFilter filter{.collection = query.text("collection"), .author = query.text("author")};
  filter.published = parse_published(query.text("published"));
  filter.kind = KindFilter::parse(query.text("size"), query.text("rules"));
  if (const auto hash = query.text("hash")) filter.hash = parse_digest(*hash);
  if (const auto id = query.text("import")) filter.batch = parse_id(*id, "import", "import");
  return json_reply(render::json(
      context.catalog().list(filter, context.page(), query.text("q"), query.flag("count"))));
}

Reply list_duplicates(RequestContext& context) {
  return json_reply(render::json(
      context.catalog().duplicates(puzzle_id(context), context.search_options(), context.page()),
      context.query().flag("words")));
}

Reply search(RequestContext& context) {
  const Matches found =
      context.catalog().search(context.grid(), context.search_options(), context.page());
  if (context.query().text("format") == "text")
    return {.content_type = kTextType, .body = render::matches_text(found)};
  return json_reply(render::json(found, context.query().flag("words")));
}

Reply get_stats(RequestContext& context) {
  return json_reply(render::json(context.catalog().stats()));
}

}  // namespace kopi::http::handlers
