#include "http/api/request_context.h"
#include "http/handlers/handlers.h"
#include "render/json/answers.h"
#include "render/json/writer.h"

namespace kopi::http::handlers {

Reply list_reviews(RequestContext& context) {
  const Query& query = context.query();
  const std::optional<std::string> import = query.text("import");
  const ReviewFilter filter{
      parse_review_state(query.text("state").value_or("open")), query.text("collection"),
      import ? std::optional(parse_id(*import, "import", "import")) : std::nullopt,
      query.text("match_collection")};
  return json_reply(
      render::json(context.catalog().desk().reviews(filter, context.page()), query.flag("words")));
}

Reply get_review(RequestContext& context) {
  const Review review = context.catalog().desk().review(parse_id(context.variable(), "review"));
  return json_reply(render::json(review, context.query().flag("words")));
}

Reply decide_review(RequestContext& context) {
  const JsonBody body = context.json({"verdict", "note"});
  return json_reply(render::json(context.catalog().desk().decide(
      parse_id(context.variable(), "review"), body.text("verdict").value_or(""), body.text("note"),
      context.actor())));
}

Reply reopen_review(RequestContext& context) {
  context.catalog().desk().reopen(parse_id(context.variable(), "review"), context.actor());
  return {.status = 204};
}

Reply list_tokens(RequestContext& context) {
  return json_reply(render::json(context.catalog().tokens().list(context.page())));
}

Reply add_token(RequestContext& context) {
  const JsonBody body = context.json({"name", "role"});
  const NewToken made = context.catalog().tokens().add(
      body.text("name").value_or(""), parse_role(body.text("role").value_or("")), context.actor());
  return json_reply(render::json(made), 201);
}

Reply revoke_token(RequestContext& context) {
  context.catalog().tokens().revoke(context.variable(), context.actor());
  return {.status = 204};
}

Reply get_me(RequestContext& context) {
  render::JsonWriter json;
  json.begin_object().field("name", context.actor()).field("role", name_of(context.role()));
  return json_reply(json.end_object().take());
}

}  // namespace kopi::http::handlers
