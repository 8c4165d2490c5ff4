#pragma once

#include <array>
#include <cstdint>
#include <optional>
#include <string_view>

namespace kopi {

// How far a search goes. Each finds all that those before it find.
enum class Depth : std::uint8_t { kExact, kNear, kDeep, kThorough };

inline constexpr std::array kDepths{Depth::kExact, Depth::kNear, Depth::kDeep, Depth::kThorough};

constexpr std::string_view name_of(Depth depth) {
  constexpr std::array<std::string_view, 4> kNames{"exact", "near", "deep", "thorough"};
  return kNames.at(static_cast<std::size_t>(depth));
}

// What the flags of a request, one for each depth, ask for. The deepest that is true counts. If
// none is, the search stops short of the first that is false.
class AskedDepth {
 public:
  void say(Depth depth, bool wanted) {
    if (wanted && depth > named_) named_ = depth;
    if (!wanted && depth != Depth::kExact && depth <= most_)
      most_ = static_cast<Depth>(static_cast<int>(depth) - 1);
  }

  // `usual` is for a request that names none.
  Depth or_else(Depth usual) const { return named_.value_or(usual < most_ ? usual : most_); }
  // Whether nothing stands in the way of a thorough search, where that is usual.
  bool is_open() const { return !named_ && most_ == Depth::kThorough; }

 private:
  std::optional<Depth> named_;
  Depth most_ = Depth::kThorough;
};

}  // namespace kopi
