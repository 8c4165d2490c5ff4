#pragma once

#include <cstdint>
#include <functional>
#include <memory>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <type_traits>
#include <unordered_map>

#include "store/shared_rows.h"
#include "store/sql.h"

struct sqlite3;
struct sqlite3_stmt;

// A thin layer over SQLite's C interface that throws StoreError. One thread at a time.
namespace kopi::sqlite {

class Connection;

// One run of a prepared statement, and its present row.
class Query final : public SqlRow {
 public:
  Query(Connection& connection, sqlite3_stmt* statement);
  Query(Query&&) noexcept = default;

  // Binds the next parameters. Text and bytes are copied.
  template <typename... Values>
  Query& bind(const Values&... values) {
    (bind_next(values), ...);
    return *this;
  }

  // Whether there is another row.
  bool step();

  // So that a loop can step through it.
  struct Cursor {
    Query* query;
    const Query& operator*() const { return *query; }
    void operator++() { query = query->step() ? query : nullptr; }
    bool operator==(const Cursor&) const = default;
  };
  Cursor begin() { return {step() ? this : nullptr}; }
  static Cursor end() { return {nullptr}; }

  bool is_null(int column) const override;
  std::int64_t integer(int column) const override;
  Timestamp time(int column) const override { return integer(column); }
  std::string_view field(int column) const override;
  std::span<const std::uint8_t> blob(int column) const;

 private:
  void bind_integer(std::int64_t value);
  void bind_text(std::string_view value);
  void bind_bytes(std::span<const std::uint8_t> value);
  void bind_null();

  template <typename Value>
  void bind_next(const Value& value) {
    if constexpr (std::is_integral_v<Value> || std::is_enum_v<Value>) {
      bind_integer(static_cast<std::int64_t>(value));
    } else if constexpr (std::is_convertible_v<Value, std::string_view>) {
      bind_text(value);
    } else {
      bind_bytes(value);
    }
  }

  void bind_next(const FieldTexts& texts) {
    for (const std::optional<std::string>& text : texts) bind_next(text);
  }

  template <typename Value>
  void bind_next(const std::optional<Value>& value) {
    value ? bind_next(*value) : bind_null();
  }

  Connection* connection_;
  std::unique_ptr<sqlite3_stmt, int (*)(sqlite3_stmt*)> statement_;  // Resets, not finalizes.
  int bound_ = 0;
};

class Connection final : public Sql {
 public:
  struct Settings {
    int cache_megabytes = 4;
    bool durable = true;
    FindEntries find_entries;
  };

  // Opens a file that exists, and neither reads nor writes it yet.
  explicit Connection(const std::string& path);
  Connection(const std::string& path, const Settings& settings);
  Connection(const Connection&) = delete;
  Connection& operator=(const Connection&) = delete;

  // Statements are prepared once, so the same text must not be running twice.
  template <typename... Values>
  Query query(std::string_view sql, const Values&... values) {
    Query query(*this, prepared(sql));
    query.bind(values...);
    return query;
  }

  // Returns the number of rows changed.
  template <typename... Values>
  std::int64_t run(std::string_view sql, const Values&... values) {
    query(sql, values...).step();
    return changes();
  }

  // The first value of the first row, if there is one.
  template <typename... Values>
  std::optional<std::int64_t> integer(std::string_view sql, const Values&... values) {
    Query rows = query(sql, values...);
    if (!rows.step() || rows.is_null(0)) return std::nullopt;
    return rows.integer(0);
  }

  std::vector<std::int64_t> integers(std::string_view sql) { return read_all(query(sql), read_id); }

  // Runs "`head` VALUES (?, ...), ..." for all `rows`, many to a statement, which spares SQLite
  // reopening its cursors. bind(query, row) binds `columns` values.
  template <typename Row, typename Bind>
  void insert_all(std::string_view head, int columns, std::span<const Row> rows, Bind bind) {
    for (const std::size_t group : {std::size_t{64}, std::size_t{1}}) {
      if (rows.size() < group) continue;
      sqlite3_stmt* statement = prepared(values_statement(head, columns, group));
      for (; rows.size() >= group; rows = rows.subspan(group)) {
        Query query(*this, statement);
        for (const Row& row : rows.first(group)) bind(query, row);
        query.step();
      }
    }
  }

  void run_script(const std::string& sql);
  void run_shared(std::string_view statement, const std::vector<SqlValue>& values,
                  const Visit& visit) override;
  std::int64_t last_inserted_id() const;
  void roll_back() noexcept;
  bool reusable() const;

  // Throws if the file was deleted or replaced: writes to it would be lost without an error.
  void require_in_place();
  // Throws the error for a result code other than success.
  void check(int code) const;
  const FindEntries& find_entries() const { return find_entries_; }
  sqlite3* handle() const { return handle_.get(); }

 private:
  struct TextHash : std::hash<std::string_view> {
    using is_transparent = void;
  };
  using Statement = std::unique_ptr<sqlite3_stmt, int (*)(sqlite3_stmt*)>;

  static std::string values_statement(std::string_view head, int columns, std::size_t rows);
  sqlite3_stmt* prepared(std::string_view sql);
  std::int64_t changes() const;

  std::unique_ptr<sqlite3, int (*)(sqlite3*)> handle_;
  FindEntries find_entries_;
  std::unordered_map<std::string, Statement, TextHash, std::equal_to<>> statements_;
};

// Rolls back unless committed.
class Transaction {
 public:
  enum class Mode : std::uint8_t { kRead, kWrite };

  Transaction(Connection& connection, Mode mode);
  ~Transaction() { connection_.roll_back(); }
  Transaction(const Transaction&) = delete;
  Transaction& operator=(const Transaction&) = delete;

  void commit() { connection_.run("COMMIT"); }

 private:
  Connection& connection_;
};

}  // namespace kopi::sqlite
