#pragma once

#include <libpq-fe.h>

#include <memory>
#include <string_view>

#include "store/postgres/values.h"
#include "store/shared_rows.h"

namespace kopi::postgres {

// A row in binary form. It must not outlive its Result.
class Row final : public SqlRow {
 public:
  Row(const PGresult* result, int number) : result_(result), number_(number) {}

  bool is_null(int column) const override { return PQgetisnull(result_, number_, column) != 0; }
  std::int64_t integer(int column) const override { return read_number(field(column)); }
  Timestamp time(int column) const override { return integer(column) / 1000 + kEpoch; }
  std::string_view field(int column) const override {
    return {PQgetvalue(result_, number_, column),
            static_cast<std::size_t>(PQgetlength(result_, number_, column))};
  }

  // A row is its own iterator.
  const Row& operator*() const { return *this; }
  void operator++() { ++number_; }
  bool operator==(const Row& other) const { return number_ == other.number_; }

 private:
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
