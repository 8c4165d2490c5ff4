#include "core/receipt/receipt.h"

#include <fmt/format.h>

#include <nlohmann/json.hpp>

#include "core/receipt/tree.h"
#include "core/support/base64.h"

namespace kopi {

std::string encode_receipt(const Receipt& receipt) {
  nlohmann::ordered_json json{{"leaf", receipt.leaf},
                              {"index", receipt.index},
                              {"size", receipt.size},
                              {"path", nlohmann::ordered_json::array()},
                              {"token", to_base64(receipt.token)}};
  for (const Digest& hash : receipt.path) json["path"].push_back(to_hex(hash));
  return json.dump();
}

Receipt decode_receipt(std::string_view json) {
  using Json = nlohmann::ordered_json;
  const Json object = Json::parse(json, nullptr, /*allow_exceptions=*/false);
  if (!object.is_object()) throw StampError("a receipt is a JSON object, and this is none");
  const auto require = [](bool holds, const char* name) {
    if (!holds) throw StampError(fmt::format("its `{}` is missing or malformed", name));
  };
  const auto field = [&](const char* name, Json::value_t type) -> const Json& {
    require(object.contains(name) && object[name].type() == type, name);
    return object[name];
  };
  Receipt receipt{field("leaf", Json::value_t::string).get<std::string>(),
                  field("index", Json::value_t::number_unsigned).get<std::uint64_t>(),
                  field("size", Json::value_t::number_unsigned).get<std::uint64_t>()};
  for (const Json& hex : field("path", Json::value_t::array)) {
    const auto hash = parse_digest(hex.is_string() ? hex.get<std::string>() : "");
    require(hash.has_value(), "path");
    receipt.path.push_back(*hash);
  }
  const auto token = from_base64(field("token", Json::value_t::string).get<std::string>());
  require(token.has_value(), "token");
  receipt.token = *token;
  return receipt;
}

TimeStamp verify_receipt(const Receipt& receipt, std::string_view trusted) {
  TimeStamp stamp = verify_token(receipt.token, trusted);
  if (root_from_path(leaf_hash(receipt.leaf), receipt.index, receipt.size, receipt.path) !=
      stamp.root)
    throw StampError("its leaf and path do not lead to the root that was time-stamped");
  return stamp;
}

}  // namespace kopi
