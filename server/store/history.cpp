#include "store/history.h"

#include <algorithm>
#include <array>
#include <nlohmann/json.hpp>
#include <utility>

#include "store/records.h"
#include "store/store_error.h"

namespace kopi {
namespace {

using TextField = std::optional<std::string> Description::*;

constexpr std::array<std::pair<const char*, TextField>, 5> kTextFields{
    {{"title", &Description::title},
     {"author", &Description::author},
     {"source", &Description::source},
     {"published", &Description::published},
     {"first_received_at", &Description::first_received_at}}};

// False if the field did not hold what the change left.
bool undo(const Change& change, Description& about) {
  for (const auto& [name, field] : kTextFields) {
    if (change.field == name) return std::exchange(about.*field, change.from) == change.to;
  }
  const Details before = change.from ? decode_details(*change.from) : Details();
  return stored_details(std::exchange(about.details, before)) == change.to;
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
  for (const auto& [name, field] : kTextFields) {
    if (from.*field != to.*field) changes.push_back({at, name, from.*field, to.*field});
  }
  if (from.details != to.details)
    changes.push_back({at, "details", stored_details(from.details), stored_details(to.details)});
  return changes;
}

Description as_received(Description present, const History& history) {
  for (auto change = history.rbegin(); change != history.rend(); ++change) undo(*change, present);
  return present;
}

History changes_of_origin(const Description& present, const History& history) {
  if (history.empty()) return {};
  History changes = changes_between(as_received(present, history), present, 0);
  std::erase_if(changes, [](const Change& one) {
    return one.field == "title" || one.field == "source" || one.field == "details";
  });
  for (Change& one : changes) {
    for (const Change& step : history) one.at = step.field == one.field ? step.at : one.at;
  }
  return changes;
}

bool leads_to(const History& history, const Description& present) {
  Description about = present;
  return std::all_of(history.rbegin(), history.rend(),
                     [&](const Change& change) { return undo(change, about); });
}

std::optional<std::string> encode_history(const History& history) {
  if (history.empty()) return std::nullopt;
  nlohmann::json list;
  for (const auto& [at, field, from, to] : history) {
    list.push_back(nlohmann::json::array({at, field, json_or_null(from), json_or_null(to)}));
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
    }
  } catch (const nlohmann::json::exception&) {
    throw StoreError(StoreError::Kind::kDamaged, "the database holds an unreadable history");
  }
  return history;
}

}  // namespace kopi
