#pragma once

#include <fmt/format.h>

#include <iterator>
#include <optional>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "store/shared_rows.h"
#include "store/sql.h"

namespace kopi {

// The base of the tables that are the same on both databases. They read through a StoreReader, and
// write inside Store::transact().
class SharedTables {
 public:
  explicit SharedTables(Sql& sql) : sql_(sql) {}

 protected:
  using Values = std::vector<SqlValue>;

  void run(std::string_view statement, const Values& values = {}) {
    sql_.run_shared(statement, values, {});
  }

  template <typename Value>
  std::vector<Value> all(Value (*read)(const SqlRow&), std::string_view statement,
                         const Values& values = {}) {
    std::vector<Value> found;
    sql_.run_shared(statement, values, [&](const SqlRow& row) { found.push_back(read(row)); });
    return found;
  }

  template <typename Value>
  static std::optional<Value> if_any(std::vector<Value> values) {
    return values.empty() ? std::nullopt : std::optional(std::move(values.front()));
  }

  // 0 if there is no row.
  std::int64_t number(std::string_view statement, const Values& values = {}) {
    return if_any(all(read_id, statement, values)).value_or(0);
  }

  // As in "($1, $2), ($3, $4)".
  static std::string placeholders(std::size_t rows, std::size_t columns) {
    std::string text = "(";
    for (std::size_t i = 0; i < rows * columns; ++i) {
      if (i > 0) text += i % columns == 0 ? "), (" : ", ";
      fmt::format_to(std::back_inserter(text), "${}", i + 1);
    }
    return text + ')';
  }

  // `values` are those of whole rows, one after another.
  void insert_rows(std::string_view table, std::ptrdiff_t columns, const Values& values) {
    auto next = values.begin();
    for (const std::ptrdiff_t rows : {128, 1}) {
      if (values.end() - next < rows * columns) continue;
      const std::string statement =
          fmt::format("INSERT INTO {} VALUES {}", table, placeholders(rows, columns));
      for (; values.end() - next >= rows * columns; next += rows * columns)
        run(statement, {next, next + rows * columns});
    }
  }

 private:
  Sql& sql_;
};

}  // namespace kopi
