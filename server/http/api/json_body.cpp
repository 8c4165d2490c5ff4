#include "http/api/json_body.h"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <nlohmann/json.hpp>
#include <vector>

#include "core/formats/reader.h"
#include "core/puzzle/notation.h"
#include "core/text/text.h"

namespace kopi::http {
namespace {

using Json = nlohmann::ordered_json;
using FieldNames = std::initializer_list<std::string_view>;

Place place_of_offset(std::string_view text, std::size_t offset) {
  const std::string_view before = text.substr(0, offset);
  return {.line = 1 + static_cast<std::uint64_t>(std::count(before.begin(), before.end(), '\n')),
          .column = before.size() + 1 - (before.rfind('\n') + 1)};
}

// The library's message without its code, its position, or its echo of the input.
std::string_view syntax_cause(std::string_view message) {
  message = message.substr(0, message.find("; last read"));
  const std::size_t dash = message.find(" - ");
  return dash == std::string_view::npos ? message : message.substr(dash + 3);
}

// Stops the parser before a value too deep or too large has been built.
class ParseGuard {
 public:
  ParseGuard(FieldNames fields, std::uint64_t max_depth) : fields_(fields), max_depth_(max_depth) {}

  bool operator()(int depth, Json::parse_event_t event, const Json& value) {
    using Event = Json::parse_event_t;
    if ((event == Event::object_start || event == Event::array_start) &&
        static_cast<std::uint64_t>(depth) >= max_depth_) {
      throw LimitError(fmt::format(
          "the JSON is nested deeper than the limit of {} levels (--max-json-depth)", max_depth_));
    }
    if (++values_ > JsonBody::kMaxValues) {
      throw LimitError(fmt::format("the JSON has more than {} values", JsonBody::kMaxValues));
    }
    if (event == Event::key && depth == 1) check_key(value.get_ref<const std::string&>());
    return true;
  }

 private:
  void check_key(const std::string& key) {
    constexpr std::size_t kLongestEcho = 100;
    const auto* known = std::find(fields_.begin(), fields_.end(), key);
    if (known == fields_.end()) {
      throw InputError(fmt::format("unknown field; this body takes {}{}", fmt::join(fields_, ", "),
                                   key == "near" ? ", and near=true goes in the URL" : ""),
                       {.field = key.substr(0, kLongestEcho)});
    }
    const unsigned bit = 1U << (known - fields_.begin());
    if ((seen_ & bit) != 0) throw InputError("the field is given twice", {.field = key});
    seen_ |= bit;
  }

  FieldNames fields_;
  std::uint64_t max_depth_;
  std::size_t values_ = 0;
  unsigned seen_ = 0;
};

Json parse_guarded(std::string_view text, ParseGuard guard) {
  // The library would take a NUL for the end of the text.
  if (const std::size_t nul = text.find('\0'); nul != std::string_view::npos) {
    throw InputError("not valid JSON: a NUL byte", place_of_offset(text, nul));
  }
  try {
    return Json::parse(text, std::ref(guard));
  } catch (const Json::parse_error& error) {
    throw InputError(fmt::format("not valid JSON: {}", syntax_cause(error.what())),
                     place_of_offset(text, std::max<std::size_t>(error.byte, 1) - 1));
  } catch (const Json::out_of_range&) {
    throw InputError("not valid JSON: a number is too large");
  }
}

std::uint8_t array_cell(const Json& cell, int index) {
  if (cell.is_null()) return 0;
  if (cell.is_number_unsigned() && cell.get<std::uint64_t>() <= kSide) {
    return cell.get<std::uint8_t>();
  }
  if (const auto* text = cell.get_ptr<const std::string*>(); text != nullptr && text->size() == 1) {
    if (*text == ".") return 0;
    if (is_digit(text->front())) return text->front() - '0';
  }
  throw InputError(fmt::format(R"(row {}, column {} is {}; expected 1 to 9, or 0, "." or null)",
                               index / kSide + 1, index % kSide + 1, excerpt(cell.dump())));
}

// Nine rows, each an array or a string, or the 81 cells in one array.
Grid array_grid(const Json& rows) {
  std::vector<Json> cells;
  if (rows.size() == kCells) {
    cells.assign(rows.begin(), rows.end());
  } else if (rows.size() != kSide) {
    throw InputError(fmt::format("{} rows, expected {}", rows.size(), kSide));
  }
  for (std::size_t row = 0; cells.size() < kCells; ++row) {
    if (const auto* text = rows[row].get_ptr<const std::string*>()) {
      for (const char c : text->substr(0, kCells)) cells.emplace_back(to_utf8({&c, 1}));
    } else if (rows[row].is_array()) {
      cells.insert(cells.end(), rows[row].begin(), rows[row].end());
    }
    if (const std::size_t count = cells.size() - row * kSide; count != kSide) {
      throw InputError(fmt::format("row {} has {} cells, expected {}", row + 1, count, kSide));
    }
  }
  Grid grid;
  for (int i = 0; i < kCells; ++i) grid.cells[i] = array_cell(cells[i], i);
  return grid;
}

InputError in_field(const InputError& error, const std::string& field) {
  return InputError(error.cause(), {error.place().line, error.place().column, field});
}

}  // namespace

JsonBody::JsonBody(std::string_view text, FieldNames fields, std::uint64_t max_depth)
    : object_(std::make_unique<Json>()) {
  if (!trimmed(text).empty()) *object_ = parse_guarded(text, {fields, max_depth});
  if (!object_->is_object()) {
    throw InputError(
        fmt::format("the body must be a JSON object; its fields are {}", fmt::join(fields, ", ")));
  }
}

JsonBody::~JsonBody() = default;

const Json& JsonBody::required(const std::string& field) const {
  const auto found = object_->find(field);
  if (found == object_->end()) throw InputError("the field is missing", {.field = field});
  return *found;
}

AnyGrid JsonBody::grid(const std::string& field) const {
  const Json& value = required(field);
  try {
    if (value.is_string()) return read_single_grid(value.get_ref<const std::string&>());
    if (value.is_array()) return array_grid(value);
    throw InputError("expected a string of 81 cells or of nine lines, or a 9x9 array");
  } catch (const InputError& error) {
    throw in_field(error, field);
  }
}

Operations JsonBody::operations(const std::string& field, StepFollower* follower) const {
  const Json& list = required(field);
  const auto is_text = [](const Json& item) { return item.is_string(); };
  if (!list.is_array() || !std::all_of(list.begin(), list.end(), is_text)) {
    throw InputError(R"(expected a list of operations such as ["F", "R 1 2"])", {.field = field});
  }
  Operations operations;
  try {
    for (const Json& item : list) {
      const auto& step = item.get_ref<const std::string&>();
      operations.push_back(follower != nullptr ? follower->follow(step) : Operation::parse(step));
    }
  } catch (const InputError& error) {
    throw InputError(fmt::format("operation {}: {}", operations.size() + 1, error.cause()),
                     {.field = field});
  }
  return operations;
}

std::optional<std::vector<CellPosition>> JsonBody::cells(const std::string& field, int side) const {
  if (!has(field) || required(field).is_null()) return std::nullopt;
  const Json& list = required(field);
  const auto refusal = [&] {
    return InputError(R"(expected a list of cells such as [{"row": 1, "column": 9}])",
                      {.field = field});
  };
  const auto line = [&](const Json& cell, const char* name) {
    const auto found = cell.find(name);
    if (found == cell.end() || !found->is_number_unsigned() || *found < 1 || *found > side)
      throw refusal();
    return found->get<int>() - 1;
  };
  if (!list.is_array()) throw refusal();
  std::vector<CellPosition> cells;
  for (const Json& item : list) {
    const CellPosition cell{line(item, "row"), line(item, "column")};
    if (std::ranges::count(cells, cell) == 0) cells.push_back(cell);
  }
  return cells;
}

std::optional<std::string> JsonBody::text(const std::string& field) const {
  const auto found = object_->find(field);
  if (found == object_->end() || found->is_null()) return std::nullopt;
  if (!found->is_string()) throw InputError("expected a string or null", {.field = field});
  return found->get<std::string>();
}

Details JsonBody::details(const std::string& field) const {
  const Json& object = required(field);
  const auto is_nested = [](const Json& value) { return value.is_structured(); };
  if (!object.is_null() &&
      (!object.is_object() || std::any_of(object.begin(), object.end(), is_nested)))
    throw InputError(R"(expected null, or an object such as {"level": "hard"})", {.field = field});
  Details details;
  for (const auto& [name, value] : object.items()) {
    if (!value.is_null())
      details.emplace_back(name, value.is_string() ? value.get<std::string>() : value.dump());
  }
  return details;
}

bool JsonBody::has(const std::string& field) const {
  return object_->contains(field);
}

}  // namespace kopi::http
