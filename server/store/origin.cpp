#include "store/origin.h"

#include <nlohmann/json.hpp>

#include "store/store_error.h"

namespace kopi {

std::optional<std::string> encode_origin(const Origin& origin) {
  if (origin.empty()) return std::nullopt;
  nlohmann::json object;
  if (!origin.part.file.empty()) object["file"] = origin.part.file;
  if (origin.part.page != 0) object["page"] = origin.part.page;
  if (!origin.part.sheet.empty()) object["sheet"] = origin.part.sheet;
  if (origin.doubtful) {
    nlohmann::json& cells = object["doubtful"] = nlohmann::json::array();
    for (const auto& [row, column] : *origin.doubtful) cells.push_back({row + 1, column + 1});
  }
  return object.dump();
}

Origin decode_origin(std::optional<std::string_view> json) {
  if (!json) return {};
  try {
    const auto object = nlohmann::json::parse(*json);
    Origin origin{{object.value("file", ""), object.value("page", 0U), object.value("sheet", "")}};
    if (!object.contains("doubtful")) return origin;
    std::vector<CellPosition>& cells = origin.doubtful.emplace();
    for (const nlohmann::json& cell : object.at("doubtful")) {
      cells.push_back({cell.at(0).get<int>() - 1, cell.at(1).get<int>() - 1});
    }
    return origin;
  } catch (const nlohmann::json::exception&) {
    throw StoreError(StoreError::Kind::kDamaged, "the database holds an unreadable puzzle origin");
  }
}

}  // namespace kopi
