#pragma once

#include <cstdint>
#include <initializer_list>
#include <memory>
#include <nlohmann/json_fwd.hpp>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "core/grid/grid.h"
#include "core/puzzle/any_grid.h"
#include "core/puzzle/description.h"
#include "core/puzzle/origin.h"
#include "core/symmetry/general/board_steps.h"
#include "core/symmetry/operations.h"

namespace kopi::http {

// A request's JSON object. Faults throw InputError, with the field or the line and column.
class JsonBody {
 public:
  // Far more than any route takes, and few enough that no body is costly to hold.
  static constexpr std::size_t kMaxValues = 10'000;

  // Refuses a field that is repeated or not among `fields`.
  JsonBody(std::string_view text, std::initializer_list<std::string_view> fields,
           std::uint64_t max_depth);
  ~JsonBody();

  AnyGrid grid(const std::string& field) const;
  // Those of a classic grid, unless there is a `follower` to take them.
  Operations operations(const std::string& field, StepFollower* follower = nullptr) const;
  // A list of objects with `row` and `column`. A cell that is named twice counts once.
  // Nothing if the field is missing or null.
  std::optional<std::vector<CellPosition>> cells(const std::string& field, int side) const;
  // Nothing if the field is missing or null.
  std::optional<std::string> text(const std::string& field) const;
  // An object of names and values. A null is left out, as is an object that is null.
  Details details(const std::string& field) const;
  bool has(const std::string& field) const;

 private:
  const nlohmann::ordered_json& required(const std::string& field) const;

  std::unique_ptr<nlohmann::ordered_json> object_;
};

}  // namespace kopi::http
