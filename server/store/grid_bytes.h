#pragma once

#include <compare>
#include <cstdint>
#include <memory>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "core/puzzle/any_grid.h"

namespace kopi {

// A grid as databases hold it: a classic one packed into 41 bytes, and any other as its notation,
// which a space keeps from being that long. Equal grids have equal bytes.
class GridBytes {
 public:
  GridBytes() = default;
  explicit GridBytes(const PackedGrid& packed) : packed_(packed) {}
  explicit GridBytes(const AnyGrid& grid);
  explicit GridBytes(std::string_view stored);

  // What is no grid is reported as damage.
  AnyGrid grid() const;

  // Null unless it is classic.
  const PackedGrid* packed() const { return notation_ ? nullptr : &packed_; }
  std::string_view view() const {
    return notation_ ? std::string_view(*notation_)
                     : std::string_view(reinterpret_cast<const char*>(&packed_), sizeof packed_);
  }
  std::span<const std::uint8_t> bytes() const {
    return {reinterpret_cast<const std::uint8_t*>(view().data()), view().size()};
  }

  friend bool operator==(const GridBytes& a, const GridBytes& b) { return a.view() == b.view(); }
  friend auto operator<=>(const GridBytes& a, const GridBytes& b) { return a.view() <=> b.view(); }

 private:
  PackedGrid packed_{};
  std::shared_ptr<const std::string> notation_;
};

// The sizes and rules that a list is narrowed to.
struct KindFilter {
  int side = 0;                 // 0 for any.
  std::vector<RuleName> rules;  // It has all of these.
  bool has_no_rules = false;

  // `rules` is "none", or names with commas between them. Throws InputError.
  static KindFilter parse(const std::optional<std::string>& size,
                          const std::optional<std::string>& rules);

  bool empty() const { return side == 0 && rules.empty() && !has_no_rules; }
  bool excludes_classic() const { return !rules.empty() || (side != 0 && side != kSide); }
  // Conditions for either database, each after " AND ". `text` is the column `grid` in a type that
  // LIKE takes.
  std::string sql(std::string_view text) const;
};

}  // namespace kopi
