#include "core/pages/page.h"

#include <nlohmann/json.hpp>

#include "core/support/error.h"

namespace kopi::pages {
namespace {

using nlohmann::json;

std::string framed(const json& message) {
  std::string body;
  json::to_cbor(message, body);
  const auto length = static_cast<MessageLength>(body.size());
  return std::string(reinterpret_cast<const char*>(&length), sizeof length) + body;
}

}  // namespace

std::string page_message(const Page& page) {
  json grids = json::array();
  for (const PageGrid& found : page.grids) {
    grids.push_back({{"grid", found.grid.text()},
                     {"caption", found.caption},
                     {"doubtful", found.doubtful ? json(*found.doubtful) : json()},
                     {"picture", json::binary({found.picture.begin(), found.picture.end()})}});
  }
  return framed({{"number", page.number},
                 {"total", page.total},
                 {"grids", grids},
                 {"notices", page.notices}});
}

std::string refusal_message(std::string_view cause, bool past_a_limit) {
  return framed({{"refusal", cause}, {"limit", past_a_limit}});
}

Page parse_message(std::string_view body) {
  const json message = json::from_cbor(body);
  if (message.contains("refusal")) {
    if (message.at("limit")) throw LimitError(message.at("refusal"));
    throw InputError(message.at("refusal"));
  }
  Page page{message.at("number"), message.at("total"), {}, message.at("notices")};
  for (const json& entry : message.at("grids")) {
    const json::binary_t& picture = entry.at("picture").get_binary();
    PageGrid& found = page.grids.emplace_back();
    found.grid = Grid::parse(entry.at("grid").get<std::string>());
    found.caption = entry.at("caption");
    found.picture.assign(picture.begin(), picture.end());
    if (!entry.at("doubtful").is_null()) entry.at("doubtful").get_to(found.doubtful.emplace());
  }
  return page;
}

}  // namespace kopi::pages
