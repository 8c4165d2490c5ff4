#pragma once

#include <cstdint>
#include <stdexcept>
#include <string>

namespace kopi {

// A database's failure. The message is fit to show: it holds no password, grid or user's text.
class StoreError : public std::runtime_error {
 public:
  enum class Kind : std::uint8_t {
    kUnavailable,  // Busy or out of reach: the same call may work later.
    kFull,         // No room on the disk.
    kDamaged,
    kRefused,  // Not kopi's, from a newer version or read-only.
    kMissing,
    kFailed,  // Anything else.
  };

  StoreError(Kind kind, const std::string& message) : std::runtime_error(message), kind_(kind) {}

  static StoreError damaged(const std::string& what) {
    return {Kind::kDamaged, "the database holds " + what};
  }
  static StoreError refused(const std::string& why) { return {Kind::kRefused, why}; }

  Kind kind() const { return kind_; }

 private:
  Kind kind_;
};

}  // namespace kopi
