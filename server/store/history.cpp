#include "store/history.h"

#include <algorithm>
#include <nlohmann/json.hpp>
#include <utility>

#include "store/store_error.h"
#include "store/stored_text.h"

namespace kopi {
namespace {

// False if the field did not hold what the change left.
bool undo(const Change& change, FieldTexts& texts) {
  const auto* name = std::ranges::find(kFieldNames, change.field);
  return name != kFieldNames.end() &&
         std::exchange(texts.at(name - kFieldNames.begin()), change.from) == change.to;
}

nlohmann::json json_or_null(const std::optional<std::string>& text) {
  return text ? nlohmann::json(*text) : nlohmann::json();
}

std::optional<std::string> text_or_nothing(const nlohmann::json& value) {
  return value.is_null() ? std::nullopt : std::optional(value.get<std::string>());
}

}  // namespace

History changes_between(const Description& from, const Description& to, Timestamp at) {
  History changes;
  const FieldTexts old = texts_of(from);
  const FieldTexts present = texts_of(to);
  for (std::size_t i = 0; i < old.size(); ++i) {
    if (old[i] != present[i])
      changes.push_back({at, std::string(kFieldNames[i]), old[i], present[i]});
  }
  return changes;
}

Description as_received(const Description& present, const History& history) {
  FieldTexts texts = texts_of(present);
  for (auto change = history.rbegin(); change != history.rend(); ++change) undo(*change, texts);
  return description_of(std::move(texts));
}

History changes_of_origin(const Description& present, const History& history) {
  if (history.empty()) return {};
  History changes = changes_between(as_received(present, history), present, 0);
  std::erase_if(changes, [](const Change& one) {
    return one.field == "title" || one.field == "source" || one.field == "details";
  });
  for (Change& one : changes) {
    const auto last =
        std::ranges::find(history.rbegin(), history.rend(), one.field, &Change::field);
    one.at = last->at;
    one.by = last->by;
  }
  return changes;
}

bool leads_to(const History& history, const Description& present) {
  FieldTexts texts = texts_of(present);
  return std::all_of(history.rbegin(), history.rend(),
                     [&](const Change& change) { return undo(change, texts); });
}

std::optional<std::string> encode_history(const History& history) {
  if (history.empty()) return std::nullopt;
  nlohmann::json list;
  for (const auto& [at, field, from, to, import, by] : history) {
    list.push_back(nlohmann::json::array({at, field, json_or_null(from), json_or_null(to)}));
    if (import || by) list.back().push_back(import ? nlohmann::json(*import) : nlohmann::json());
    if (by) list.back().push_back(*by);
  }
  return list.dump();
}

History decode_history(std::optional<std::string_view> json) {
  History history;
  if (!json) return history;
  try {
    for (const nlohmann::json& one : nlohmann::json::parse(*json)) {
      history.push_back({one.at(0).get<Timestamp>(), one.at(1).get<std::string>(),
                         text_or_nothing(one.at(2)), text_or_nothing(one.at(3))});
      if (one.size() > 4 && !one[4].is_null()) history.back().import = one[4].get<std::int64_t>();
      if (one.size() > 5) history.back().by = text_or_nothing(one[5]);
    }
  } catch (const nlohmann::json::exception&) {
    throw StoreError::damaged("an unreadable history");
  }
  return history;
}

}  // namespace kopi
