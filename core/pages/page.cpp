#include "core/pages/page.h"

#include <nlohmann/json.hpp>
#include <stdexcept>

namespace kopi {
NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE(Diagnostic, code, message)
NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE(SolverEntry, row, column, digit)
}  // namespace kopi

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
                     {"entries", found.entries},
                     {"handwritten", found.handwritten},
                     {"picture", json::binary({found.picture.begin(), found.picture.end()})}});
  }
  return framed({{"number", page.number},
                 {"total", page.total},
                 {"grids", grids},
                 {"notices", page.notices},
                 {"cause", page.cause}});
}

std::string fault_message(Fault fault, std::string_view cause) {
  return framed({{"fault", fault}, {"cause", cause}});
}

Page parse_message(std::string_view body) {
  const json message = json::from_cbor(body);
  if (message.contains("fault")) {
    const std::string cause = message.at("cause");
    if (message.at("fault") == Fault::kInput) throw InputError(cause);
    if (message.at("fault") == Fault::kLimit) throw LimitError(cause);
    throw std::runtime_error(cause);
  }
  Page page{
      message.at("number"), message.at("total"), {}, message.at("notices"), message.at("cause")};
  for (const json& entry : message.at("grids")) {
    const json::binary_t& picture = entry.at("picture").get_binary();
    PageGrid& found = page.grids.emplace_back();
    found.grid = AnyGrid::parse(entry.at("grid").get<std::string>());
    found.caption = entry.at("caption");
    entry.at("entries").get_to(found.entries);
    found.handwritten = entry.at("handwritten");
    found.picture.assign(picture.begin(), picture.end());
    if (!entry.at("doubtful").is_null()) entry.at("doubtful").get_to(found.doubtful.emplace());
  }
  return page;
}

}  // namespace kopi::pages
