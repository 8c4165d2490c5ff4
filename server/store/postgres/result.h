#pragma once

#include <libpq-fe.h>

#include <cstring>
#include <memory>
#include <optional>
#include <string>
#include <string_view>

#include "store/postgres/values.h"
#include "store/store_error.h"

namespace kopi::postgres {

// A row in binary form. It must not outlive its Result.
class Row {
 public:
  Row(const PGresult* result, int number) : result_(result), number_(number) {}

  bool is_null(int column) const { return PQgetisnull(result_, number_, column) != 0; }
  // Also for a boolean.
  std::int64_t integer(int column) const { return read_number(field(column)); }
  Timestamp time(int column) const { return integer(column) / 1000 + kEpoch; }

  std::optional<std::string_view> text(int column) const {
    return is_null(column) ? std::nullopt : std::optional(field(column));
  }

  std::optional<std::string> string(int column) const {
    return std::optional<std::string>(text(column));
  }

  template <typename Array>
  Array bytes(int column) const {
    const std::string_view stored = field(column);
    Array array;
    if (stored.size() != array.size()) {
      throw StoreError(StoreError::Kind::kDamaged, "the database holds a value of the wrong size");
    }
    std::memcpy(array.data(), stored.data(), array.size());
    return array;
  }

  // A row is its own iterator.
  const Row& operator*() const { return *this; }
  void operator++() { ++number_; }
  bool operator==(const Row&) const = default;

 private:
  std::string_view field(int column) const {
    return {PQgetvalue(result_, number_, column),
            static_cast<std::size_t>(PQgetlength(result_, number_, column))};
  }

  const PGresult* result_;
  int number_;
};

// A statement's rows. They do not depend on the connection.
class Result {
 public:
  explicit Result(PGresult* result = nullptr) : result_(result, PQclear) {}

  const PGresult* handle() const { return result_.get(); }
  int size() const { return PQntuples(handle()); }
  bool empty() const { return size() == 0; }
  Row begin() const { return {handle(), 0}; }
  Row end() const { return {handle(), size()}; }

  // For a statement that gives one row unless the database is damaged.
  Row only() const {
    if (size() != 1) {
      throw StoreError(StoreError::Kind::kDamaged, "the database has lost its totals or version");
    }
    return begin();
  }

 private:
  std::unique_ptr<PGresult, void (*)(PGresult*)> result_;
};

}  // namespace kopi::postgres
