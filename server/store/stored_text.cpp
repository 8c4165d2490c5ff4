#include "store/stored_text.h"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <nlohmann/json.hpp>
#include <utility>

#include "core/text/search_words.h"
#include "store/store_error.h"

namespace kopi {

FieldTexts texts_of(const Description& about) {
  return {about.title,
          about.author,
          about.source,
          text_of(about.published),
          about.first_received_at,
          about.details.empty() ? std::nullopt : std::optional(encode_details(about.details))};
}

Description description_of(FieldTexts texts) {
  auto& [title, author, source, published, first_received_at, details] = texts;
  return {std::move(title),
          std::move(author),
          std::move(source),
          decode_date(published),
          details ? decode_details(*details) : Details(),
          std::move(first_received_at)};
}

std::optional<Date> decode_date(std::optional<std::string_view> text) {
  if (!text) return std::nullopt;
  if (const std::optional<Date> date = Date::from_text(*text)) return date;
  throw StoreError::damaged("an unreadable date");
}

Details decode_details(std::string_view json) {
  Details details;
  try {
    const auto object = nlohmann::ordered_json::parse(json);
    for (const auto& [name, value] : object.get_ref<const nlohmann::ordered_json::object_t&>()) {
      details.emplace_back(name, value.get<std::string>());
    }
  } catch (const nlohmann::json::exception&) {
    throw StoreError::damaged("unreadable details or options");
  }
  return details;
}

std::optional<std::string> encode_origin(const Origin& origin) {
  nlohmann::json object;
  if (!origin.part.file.empty()) object["file"] = origin.part.file;
  if (origin.part.page != 0) object["page"] = origin.part.page;
  if (!origin.part.sheet.empty()) object["sheet"] = origin.part.sheet;
  if (origin.doubtful) {
    nlohmann::json& cells = object["doubtful"] = nlohmann::json::array();
    for (const auto& [row, column] : *origin.doubtful) cells.push_back({row + 1, column + 1});
  }
  for (const auto& [cell, from, to] : origin.corrected)
    object["corrected"].push_back({cell.row + 1, cell.column + 1, from, to});
  return object.is_null() ? std::nullopt : std::optional(object.dump());
}

Origin decode_origin(std::optional<std::string_view> json) {
  if (!json) return {};
  const auto position = [](const nlohmann::json& cell) {
    return CellPosition{cell.at(0).get<int>() - 1, cell.at(1).get<int>() - 1};
  };
  try {
    auto object = nlohmann::json::parse(*json);
    Origin origin{{object.value("file", ""), object.value("page", 0U), object.value("sheet", "")}};
    if (object.contains("doubtful")) origin.doubtful.emplace();
    for (const nlohmann::json& cell : object["doubtful"])
      origin.doubtful->push_back(position(cell));
    for (const nlohmann::json& cell : object["corrected"])
      origin.corrected.push_back({position(cell), cell.at(2).get<int>(), cell.at(3).get<int>()});
    return origin;
  } catch (const nlohmann::json::exception&) {
    throw StoreError::damaged("an unreadable puzzle origin");
  }
}

std::optional<std::string> stored_words(const Description& about) {
  if (!about.title && !about.author && !about.source) return std::nullopt;
  const std::vector<std::string> words = search_words(fmt::format(
      "{} {} {}", about.title.value_or(""), about.author.value_or(""), about.source.value_or("")));
  if (words.empty()) return std::nullopt;
  return fmt::to_string(fmt::join(words, " "));
}

}  // namespace kopi
