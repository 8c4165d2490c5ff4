#include "render/json/seals.h"

#include "http/api/request_context.h"
#include "http/handlers/handlers.h"

namespace kopi::http::handlers {

Reply add_seal(RequestContext& context) {
  const std::optional<Authority>& authority = context.resources().authority;
  context.catalog().collection(context.variable());  // A 404 comes first.
  if (!authority)
    throw Conflict("this server has no time-stamping authority; set KOPI_TSA and KOPI_TSA_CA");
  const Sealed sealed = context.catalog().sealing().seal(context.variable(), *authority,
                                                         context.progress(), context.actor());
  return json_reply(render::json(sealed), 201);
}

Reply list_seals(RequestContext& context) {
  return json_reply(
      render::json(context.catalog().sealing().list(context.variable(), context.page()),
                   context.resources().authority.has_value()));
}

Reply get_receipt(RequestContext& context) {
  return json_reply(
      encode_receipt(context.catalog().sealing().receipt(parse_id(context.variable(), "puzzle"))));
}

}  // namespace kopi::http::handlers
