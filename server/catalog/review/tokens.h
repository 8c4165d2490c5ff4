#pragma once

#include <chrono>
#include <cstdint>
#include <memory>
#include <mutex>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "catalog/requests.h"
#include "store/desk_tables.h"
#include "store/store.h"

namespace kopi {

// Least first, but a submitter has routes of its own.
enum class TokenRole : std::uint8_t { kSubmitter, kReader, kEditor, kAdmin };

TokenRole parse_role(std::string_view name);
std::string_view name_of(TokenRole role);

struct NewToken {
  Token token;
  std::string secret;
};

struct TokenPage {
  std::vector<Token> tokens;  // By name.
  std::optional<std::string> next_cursor;
};

// The named tokens. A process goes by a reading of them for a moment, and a change waits that
// moment out. So once it returns it holds in every process, and a request costs no query.
// Thread-safe.
class Tokens {
 public:
  using All = std::shared_ptr<const std::vector<Token>>;  // The revoked ones too.

  explicit Tokens(Store& store) : store_(store) {}

  NewToken add(const std::string& name, TokenRole role, const Actor& by);
  void revoke(const std::string& name, const Actor& by);
  TokenPage list(const Page& page);

  // If the database does not answer, they are the last that were read, if any were.
  All current();
  // Without asking the database. Only after current().
  All last_read();

 private:
  using Clock = std::chrono::steady_clock;

  Store& store_;
  std::mutex mutex_;  // Guards what follows.
  All all_;
  Clock::time_point asked_at_;
};

}  // namespace kopi
