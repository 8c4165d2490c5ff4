#include "store/grid_bytes.h"

#include <fmt/format.h>

#include <algorithm>
#include <cstring>
#include <utility>

#include "core/text/text.h"
#include "store/store_error.h"

namespace kopi {

GridBytes::GridBytes(const AnyGrid& grid) {
  if (const Grid* classic = grid.classic()) {
    packed_ = pack(*classic);
    return;
  }
  std::string text = grid.text();
  if (text.size() == packed_.size()) text += ' ';
  notation_ = std::make_shared<const std::string>(std::move(text));
}

GridBytes::GridBytes(std::string_view stored) {
  if (stored.size() == packed_.size()) {
    std::memcpy(packed_.data(), stored.data(), packed_.size());
  } else {
    notation_ = std::make_shared<const std::string>(stored);
  }
}

AnyGrid GridBytes::grid() const {
  try {
    if (notation_) return parse_board(trimmed(*notation_));
  } catch (const InputError&) {
    throw StoreError::damaged("an unreadable grid");
  }
  const Grid grid = unpack(packed_);
  std::uint8_t highest = 0;
  for (const std::uint8_t digit : grid.cells) highest = std::max(highest, digit);
  if (highest > kSide) throw StoreError::damaged("an unreadable grid");
  return grid;
}

KindFilter KindFilter::parse(const std::optional<std::string>& size,
                             const std::optional<std::string>& rules) {
  KindFilter filter{.has_no_rules = rules == "none"};
  if (size) {
    const std::uint64_t side = parse_number(*size).value_or(0);
    if (side < kMinSide || side > kMaxSide)
      throw InputError("expected a side from 4 to 25, not " + excerpt(*size), {.field = "size"});
    filter.side = static_cast<int>(side);
  }
  if (!rules || filter.has_no_rules) return filter;
  for (const std::string_view name : split_words(*rules, ", ")) {
    const auto* rule = std::ranges::find(kRuleNames, name, &RuleName::name);
    if (rule == kRuleNames.end()) {
      throw InputError(
          "expected regions, diagonal, windows, extra, cages or none, not " + excerpt(name),
          {.field = "rules"});
    }
    filter.rules.push_back(*rule);
  }
  return filter;
}

std::string KindFilter::sql(std::string_view text) const {
  static_assert(sizeof(PackedGrid) == 41);
  const std::string_view is_classic = "length(grid) = 41";
  // Spelt as the index puzzles_not_classic has it.
  std::string conditions = excludes_classic() ? " AND length(grid) <> 41" : "";
  for (const RuleName& rule : kRuleNames) {
    const bool wanted = std::ranges::count(rules, rule.name, &RuleName::name) != 0;
    if (!wanted && !has_no_rules) continue;
    conditions += fmt::format(" AND {}(NOT {} AND {} LIKE '%{}%')", wanted ? "" : "NOT ",
                              is_classic, text, rule.written);
  }
  if (side == 0) return conditions;
  // The cells are all that comes before the first slash.
  return conditions + fmt::format(
                          " AND CASE WHEN {0} THEN {1} ELSE substr({2}, 1, {3}) NOT LIKE '%/%' AND "
                          "(length(grid) = {3} OR substr({2}, {3} + 1, 1) = '/') END",
                          is_classic, side == kSide, text, side * side);
}

}  // namespace kopi
