#pragma once

#include <cstdint>
#include <functional>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <variant>
#include <vector>

namespace kopi {

class SqlRow;

// A number, text or null, or bytes.
using SqlValue =
    std::variant<std::int64_t, std::optional<std::string>, std::span<const std::uint8_t>>;

// Runs the statements that both databases take word for word. Only the store's own code uses it.
// Parameters are $1, $2 and so on, and must first appear in that order, as SQLite numbers them so.
class Sql {
 public:
  using Visit = std::function<void(const SqlRow&)>;

  // `visit` may be empty if there are no rows.
  virtual void run_shared(std::string_view statement, const std::vector<SqlValue>& values,
                          const Visit& visit) = 0;

 protected:
  ~Sql() = default;
};

}  // namespace kopi
