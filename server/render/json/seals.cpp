#include "render/json/seals.h"

#include "render/json/writer.h"

namespace kopi::render {
namespace {

void seal_fields(JsonWriter& json, const Seal& seal) {
  json.field("id", seal.id).field("time", rfc3339(seal.stamp.time));
  json.field("authority", seal.stamp.authority).field("root", to_hex(seal.stamp.root));
  json.field("size", seal.size);
}

}  // namespace

std::string json(const Sealed& sealed) {
  JsonWriter out;
  seal_fields(out.begin_object(), sealed.seal);
  return out.field("left_out", sealed.left_out).end_object().take();
}

std::string json(const SealPage& page, std::optional<bool> can_seal) {
  JsonWriter out;
  out.begin_object().list("seals", page.seals, [](JsonWriter& item, const Seal& seal) {
    seal_fields(item.begin_object(), seal);
    item.end_object();
  });
  if (can_seal) out.field("can_seal", *can_seal);
  return out.field("next_cursor", page.next_cursor).end_object().take();
}

}  // namespace kopi::render
