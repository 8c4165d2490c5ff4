#pragma once

#include <libpq-fe.h>

#include <cstdint>
#include <functional>
#include <map>
#include <memory>
#include <optional>
#include <string>
#include <string_view>

#include "core/support/progress.h"
#include "store/postgres/errors.h"
#include "store/postgres/result.h"
#include "store/postgres/values.h"
#include "store/sql.h"

namespace kopi::postgres {

// A session with the server. Every wait ends within seconds if the server stops answering. Closing
// it rolls back its transaction and frees its locks. One thread at a time.
class Connection final : public Sql {
 public:
  enum class Use : std::uint8_t {
    kRequests,  // Gives up on a lock or a statement that takes too long.
    kBulk,      // Waits for as long as the server is alive.
  };

  explicit Connection(std::string url, Use use = Use::kRequests);

  // Prepares the statement on its first use.
  template <typename... Value>
  Result run(std::string_view sql, const Value&... parameters) {
    return execute(sql, Values(parameters...), {});
  }
  // Also reports `phase` while it waits, which lets the listener cancel it.
  template <typename... Value>
  Result run_long(const Progress& progress, std::string_view phase, std::string_view sql,
                  const Value&... parameters) {
    progress.report({phase});
    return execute(sql, Values(parameters...), [&] { progress.report({phase}); });
  }
  // The first value of the first row, if there is one.
  template <typename... Value>
  std::optional<std::int64_t> integer(std::string_view sql, const Value&... parameters) {
    const Result rows = run(sql, parameters...);
    return rows.empty() ? std::nullopt : std::optional(rows.begin().integer(0));
  }
  std::vector<std::int64_t> integers(std::string_view sql) { return read_all(run(sql), read_id); }
  void run_script(const std::string& sql);
  void run_shared(std::string_view statement, const std::vector<SqlValue>& values,
                  const Visit& visit) override;

  // As SQL spells it, for a script.
  std::string literal(const std::optional<std::string>& text) const;

  // Between these, the connection serves nothing else.
  void begin_copy(std::string_view table_and_columns);
  void copy(std::string_view bytes);  // From Values::bytes(), cut anywhere.
  void end_copy();

  // Runs `work`, and once more on a new session if this one proves to be dead, as all idle ones
  // are after the server's restart. It must change nothing, and be part of no transaction.
  template <typename Work>
  auto reconnecting(Work work) {
    try {
      return work();
    } catch (const ConnectionLost&) {
      connect();
      return work();
    }
  }

  // Never throws: if it fails, the connection is not reusable.
  void roll_back() noexcept;
  bool reusable() const;
  // Whether the server is reached through loopback or a Unix socket.
  bool is_local() const;

 private:
  using Waiting = std::function<void()>;

  void connect();
  Result execute(std::string_view sql, const Values& parameters, const Waiting& waiting);
  const std::string& prepared(std::string_view sql, const Values& parameters);

  // `sent` is what one of libpq's sending functions returned.
  void flush(int sent);
  Result receive(int sent, const Waiting& waiting = {});
  void await(short events, const Waiting& waiting);
  bool server_answers() const;
  [[noreturn]] void give_up();

  std::string url_;
  Use use_;
  std::unique_ptr<PGconn, void (*)(PGconn*)> session_{nullptr, PQfinish};
  std::map<std::string, std::string, std::less<>> statement_names_;
  bool spoiled_ = false;
};

}  // namespace kopi::postgres
