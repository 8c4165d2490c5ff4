#include "store/postgres/connection.h"

#include <fmt/format.h>
#include <poll.h>

#include <chrono>
#include <utility>
#include <vector>

#include "core/support/stop_point.h"
#include "store/connection_pool.h"

namespace kopi::postgres {
namespace {

using namespace std::literals;
using Clock = std::chrono::steady_clock;

constexpr int kOldestServer = 140000;
constexpr int kPollMilliseconds = 100;
constexpr auto kSilenceBeforeAPing = 2s;
constexpr auto kLongestSilence = kStorePatience + 5s;

// Every statement is written for one plan, through indexes, which must hold even when a large
// import has left the statistics far behind. The keepalives free the locks of a vanished client.
constexpr std::string_view kSessionSettings = R"(
  SELECT set_config('transaction_timeout', '0', false)
  WHERE current_setting('transaction_timeout', true) IS NOT NULL;  -- From PostgreSQL 17 on.
  SET enable_seqscan = off; SET enable_bitmapscan = off; SET enable_hashjoin = off;
  SET enable_mergejoin = off; SET enable_memoize = off; SET enable_material = off; SET jit = off;
  SET max_parallel_workers_per_gather = 0; SET plan_cache_mode = force_generic_plan;
  SET default_transaction_isolation = 'read committed';
  SET statement_timeout = 0; SET idle_in_transaction_session_timeout = 0;
  SET idle_session_timeout = 0;
  SET tcp_keepalives_idle = 10; SET tcp_keepalives_interval = 5; SET tcp_keepalives_count = 3;
  SELECT set_config('synchronous_commit', 'on', false)
  WHERE current_setting('synchronous_commit') = 'off';)";

// libpq's options, of which later ones override earlier ones.
class Options {
 public:
  explicit Options(const std::string& url) {
    set("connect_timeout", "5");
    set("keepalives_idle", "10");
    set("keepalives_interval", "5");
    set("keepalives_count", "3");
    set("fallback_application_name", "kopi");
    set("dbname", url.c_str());
    set("client_encoding", "UTF8");
  }

  void set(const char* name, const char* value) {
    names_.insert(names_.end() - 1, name);
    values_.insert(values_.end() - 1, value);
  }

  PGconn* connect() const { return PQconnectdbParams(names_.data(), values_.data(), 1); }
  PGPing ping() const { return PQpingParams(names_.data(), values_.data(), 1); }

 private:
  std::vector<const char*> names_{nullptr};
  std::vector<const char*> values_{nullptr};
};

void require_well_formed(const std::string& url) {
  PQconninfoOption* parsed = PQconninfoParse(url.c_str(), nullptr);
  if (parsed == nullptr) {
    throw StoreError::refused(
        "the URL is malformed or has an unknown parameter; in a password, write "
        "characters such as @ / ? & % as %40 %2F %3F %26 %25");
  }
  PQconninfoFree(parsed);
}

std::string_view error_field(const Result& result, int code) {
  const char* field = PQresultErrorField(result.handle(), code);
  return field == nullptr ? "" : field;
}

}  // namespace

Connection::Connection(std::string url, Use use) : url_(std::move(url)), use_(use) {
  require_well_formed(url_);
  connect();
}

void Connection::connect() {
  spoiled_ = true;
  statement_names_.clear();
  session_.reset(Options(url_).connect());
  PGconn* session = session_.get();
  if (PQstatus(session) != CONNECTION_OK) throw connect_error(PQerrorMessage(session));
  if (PQserverVersion(session) < kOldestServer)
    throw StoreError::refused("kopi needs PostgreSQL 14 or later");
  const auto ignore_notice = [](void* /*context*/, const char* /*notice*/) {};
  PQsetNoticeProcessor(session, ignore_notice, nullptr);
  PQsetnonblocking(session, 1);
  spoiled_ = false;
  // The second setting ends a long statement whose client has gone.
  run_script(
      use_ == Use::kBulk
          ? fmt::format("{} SET lock_timeout = 0; SET client_connection_check_interval = 500",
                        kSessionSettings)
          : fmt::format("{} SET lock_timeout = '{}s'", kSessionSettings, kStorePatience.count()));
}

void Connection::run_script(const std::string& sql) {
  receive(PQsendQuery(session_.get(), sql.c_str()));
}

Result Connection::execute(std::string_view sql, const Values& parameters, const Waiting& waiting) {
  constexpr int kBinary = 1;
  const int count = static_cast<int>(parameters.types().size());
  std::vector<const char*> starts(count);
  std::vector<int> lengths(count);
  const std::vector<int> formats(count, kBinary);
  std::string_view rest = parameters.bytes();
  for (int i = 0; i < count; ++i) {
    const std::int64_t length = read_number(rest.substr(0, 4));
    rest.remove_prefix(4);
    if (length < 0) continue;
    starts[i] = rest.data();
    lengths[i] = static_cast<int>(length);
    rest.remove_prefix(length);
  }
  const std::string& name = prepared(sql, parameters);
  return receive(PQsendQueryPrepared(session_.get(), name.c_str(), count, starts.data(),
                                     lengths.data(), formats.data(), kBinary),
                 waiting);
}

void Connection::run_shared(std::string_view statement, const std::vector<SqlValue>& values,
                            const Visit& visit) {
  Values parameters;
  for (const SqlValue& value : values)
    std::visit([&](const auto& one) { parameters.add(one); }, value);
  for (const Row& row : execute(statement, parameters, {})) visit(row);
}

const std::string& Connection::prepared(std::string_view sql, const Values& parameters) {
  const auto known = statement_names_.find(sql);
  if (known != statement_names_.end()) return known->second;
  std::string text(sql);
  std::string name = std::to_string(statement_names_.size());
  const std::vector<unsigned>& types = parameters.types();
  receive(PQsendPrepare(session_.get(), name.c_str(), text.c_str(), static_cast<int>(types.size()),
                        types.data()));
  return statement_names_.emplace(std::move(text), std::move(name)).first->second;
}

void Connection::begin_copy(std::string_view table_and_columns) {
  run_script(fmt::format("COPY {} FROM STDIN (FORMAT binary)", table_and_columns));
  copy("PGCOPY\n\377\r\n\0\0\0\0\0\0\0\0\0"sv);
}

void Connection::end_copy() {
  copy("\377\377");
  receive(PQputCopyEnd(session_.get(), nullptr), stop_point);
}

void Connection::copy(std::string_view bytes) {
  // libpq moves the unsent rest of its buffer after every write, so that is kept small.
  constexpr std::size_t kPiece = std::size_t{256} << 10;
  for (std::size_t start = 0; start < bytes.size(); start += kPiece) {
    const std::string_view piece = bytes.substr(start, kPiece);
    flush(PQputCopyData(session_.get(), piece.data(), static_cast<int>(piece.size())));
  }
}

void Connection::roll_back() noexcept {
  try {
    if (!spoiled_) run_script("ROLLBACK");
  } catch (const std::exception&) {
    spoiled_ = true;
  }
}

std::string Connection::literal(const std::optional<std::string>& text) const {
  if (!text) return "NULL";
  const std::unique_ptr<char, void (*)(void*)> quoted(
      PQescapeLiteral(session_.get(), text->data(), text->size()), PQfreemem);
  if (!quoted) throw StoreError(StoreError::Kind::kFailed, "a name is not valid UTF-8");
  return quoted.get();
}

bool Connection::reusable() const {
  return !spoiled_ && PQtransactionStatus(session_.get()) == PQTRANS_IDLE;
}

void Connection::flush(int sent) {
  if (sent != 1) throw ConnectionLost();
  for (int left = PQflush(session_.get()); left != 0; left = PQflush(session_.get())) {
    if (left < 0) throw ConnectionLost();
    // A server that waits for its disk takes nothing for seconds.
    await(POLLIN | POLLOUT, stop_point);
  }
}

Result Connection::receive(int sent, const Waiting& waiting) {
  flush(sent);
  for (Result last;;) {
    for (int reads = 1; PQisBusy(session_.get()) != 0; ++reads) {
      // A steady flow of rows leaves no silence in which to hear of a cancellation.
      if (waiting && reads % 64 == 0) waiting();
      await(POLLIN, waiting);
    }
    Result next(PQgetResult(session_.get()));
    if (PQresultStatus(next.handle()) == PGRES_COPY_IN) return next;
    const bool has_more = next.handle() != nullptr;
    if (has_more) last = std::move(next);
    const bool failed = PQresultStatus(last.handle()) == PGRES_FATAL_ERROR;
    // After an ERROR the session goes on. After anything graver, it has ended.
    const bool ended = failed && error_field(last, PG_DIAG_SEVERITY_NONLOCALIZED) != "ERROR";
    if (has_more && !ended) continue;
    if (!failed) return last;
    // A new session may reach a better server: one that has become the primary, say.
    spoiled_ = true;
    const StoreError error = statement_error(error_field(last, PG_DIAG_SQLSTATE));
    if (ended && error.kind() != StoreError::Kind::kFull) throw ConnectionLost();
    throw StoreError(error);
  }
}

// Silence may mean hard work or a dead server. A second connection tells which.
void Connection::await(short events, const Waiting& waiting) {
  pollfd socket{PQsocket(session_.get()), events, 0};
  if (socket.fd < 0) throw ConnectionLost();
  const Clock::time_point began = Clock::now();
  for (Clock::time_point alive = began; poll(&socket, 1, kPollMilliseconds) <= 0;) {
    if (waiting) waiting();
    if (use_ == Use::kRequests && Clock::now() - began > kLongestSilence) give_up();
    if (Clock::now() - alive < kSilenceBeforeAPing) continue;
    if (!server_answers() && poll(&socket, 1, 0) <= 0) give_up();
    alive = Clock::now();
  }
  if (PQconsumeInput(session_.get()) == 0) throw ConnectionLost();
}

bool Connection::is_local() const {
  const std::string_view address = PQhostaddr(session_.get());
  return address.empty() || address.starts_with("127.") || address == "::1";
}

bool Connection::server_answers() const {
  // Of the hosts that the URL lists, only this one counts.
  Options options(url_);
  options.set("host", PQhost(session_.get()));
  options.set("hostaddr", PQhostaddr(session_.get()));
  options.set("port", PQport(session_.get()));
  return options.ping() != PQPING_NO_RESPONSE;
}

void Connection::give_up() {
  spoiled_ = true;
  throw StoreError(StoreError::Kind::kUnavailable, "the database does not answer");
}

}  // namespace kopi::postgres
