#include "store/postgres/errors.h"

#include <fmt/format.h>

#include <array>

namespace kopi::postgres {
namespace {

using enum StoreError::Kind;

struct Cause {
  std::string_view sign;
  StoreError::Kind kind;
  const char* words;
};

// By the start of the code. The first that fits counts.
constexpr std::array kStatementCauses{
    Cause{"53100", kFull, "the database's disk is full"},
    Cause{"53", kUnavailable, "the database is short of memory or connections"},
    Cause{"55P03", kUnavailable, "the database is busy"},
    Cause{"40", kUnavailable, "the database is busy"},
    Cause{"57", kUnavailable, "the database broke off the work"},
    Cause{"08", kUnavailable, "the connection to the database failed"},
    Cause{"25006", kRefused, "the database is read-only"},
    Cause{"42501", kRefused, "the database user lacks a privilege that kopi needs"},
    Cause{"3F000", kRefused, "the database has no schema that this user may create tables in"},
    Cause{"42P01", kDamaged, "the database has lost a table"},
    Cause{"42703", kDamaged, "the database has lost a column"},
    Cause{"42883", kDamaged, "the database has lost a function"},
    Cause{"XX001", kDamaged, "the database is damaged"},
    Cause{"XX002", kDamaged, "an index of the database is damaged"},
};

// By words of the message, likewise.
constexpr std::array kConnectCauses{
    Cause{"authentication failed", kRefused, "PostgreSQL refused the user name or password"},
    Cause{"no password supplied", kRefused, "PostgreSQL wants a password"},
    Cause{"pg_hba.conf", kRefused, "PostgreSQL's pg_hba.conf does not admit this client"},
    Cause{"permission denied for", kRefused, "this user may not connect to the database"},
    Cause{"certificate", kRefused, "a TLS certificate is missing or was not accepted"},
    Cause{"does not support SSL", kRefused, "PostgreSQL does not offer TLS"},
    Cause{"FATAL:  role ", kRefused, "PostgreSQL has no such user, or it may not log in"},
    Cause{"does not exist", kMissing, "there is no such database; `createdb` makes one"},
    Cause{"invalid ", kRefused, "the URL's port or one of its parameters is not valid"},
    Cause{"too many", kUnavailable, "PostgreSQL has no connection to spare"},
    Cause{"connection slots", kUnavailable, "PostgreSQL has no connection to spare"},
    Cause{"the database system is", kUnavailable, "PostgreSQL is starting or stopping"},
    Cause{"translate host name", kUnavailable, "the database's host name is not known"},
    Cause{"timeout expired", kUnavailable, "the database does not answer"},
    Cause{"Is the server running", kUnavailable, "no PostgreSQL server is running at that address"},
};

}  // namespace

StoreError statement_error(std::string_view sqlstate) {
  Cause found{"", kFailed, "a statement failed; PostgreSQL's log says why"};
  for (const Cause& cause : kStatementCauses) {
    if (!sqlstate.starts_with(cause.sign)) continue;
    found = cause;
    break;
  }
  return {found.kind, fmt::format("{} (SQLSTATE {})", found.words, sqlstate)};
}

StoreError connect_error(std::string_view message) {
  for (const Cause& cause : kConnectCauses) {
    if (message.find(cause.sign) != std::string_view::npos) return {cause.kind, cause.words};
  }
  return {kUnavailable, "the database cannot be reached; `psql` with the same URL says why"};
}

}  // namespace kopi::postgres
