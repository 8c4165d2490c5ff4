#include "catalog/review/tokens.h"

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <thread>
#include <tuple>

#include "catalog/cursor.h"
#include "catalog/validation.h"
#include "core/receipt/time_stamp.h"
#include "core/text/text.h"

namespace kopi {
namespace {

constexpr std::array<std::string_view, 4> kRoleNames{"submitter", "reader", "editor", "admin"};
constexpr std::chrono::milliseconds kTokensKept(100);

}  // namespace

TokenRole parse_role(std::string_view name) {
  const auto* known = std::ranges::find(kRoleNames, name);
  if (known != kRoleNames.end()) return static_cast<TokenRole>(known - kRoleNames.begin());
  throw InputError("must be admin, editor, reader or submitter", {.field = "role"});
}

std::string_view name_of(TokenRole role) {
  return kRoleNames.at(static_cast<std::size_t>(role));
}

NewToken Tokens::add(const std::string& name, TokenRole role, const Actor& by) {
  constexpr std::size_t kLongestName = 100;
  if (trimmed(name).empty()) throw InputError("a token needs a name", {.field = "name"});
  check_collection_name(name, kLongestName, "name");
  Digest random{};
  fill_randomly(random);
  const std::string secret = "kopi_" + to_hex(random);
  const Token token{name, std::string(name_of(role)), sha256(secret), now(), by};
  store_.transact([&](Sql& sql) {
    if (!DeskTables(sql).add(token)) throw Conflict("there is already a token " + excerpt(name));
    return Event{
        .kind = Event::kAddToken, .by = by, .detail = fmt::format("{} ({})", name, token.role)};
  });
  std::this_thread::sleep_for(kTokensKept);
  return {token, secret};
}

void Tokens::revoke(const std::string& name, const Actor& by) {
  check_lookup_text(name, "name");
  store_.transact([&](Sql& sql) {
    if (!DeskTables(sql).revoke(name)) throw NotFound("there is no token " + excerpt(name));
    return Event{.kind = Event::kRevokeToken, .by = by, .detail = name};
  });
  std::this_thread::sleep_for(kTokensKept);
}

TokenPage Tokens::list(const Page& page) {
  check_page(page);
  const std::string after = page.cursor ? decode_name_cursor(*page.cursor) : "";
  TokenPage result{DeskTables(*store_.read(Store::View::kLatest)).tokens()};
  std::erase_if(result.tokens, [&](const Token& one) { return !one.hash || one.name <= after; });
  if (result.tokens.size() > page.limit) {
    result.tokens.resize(page.limit);
    result.next_cursor = encode_name_cursor(result.tokens.back().name);
  }
  return result;
}

Tokens::All Tokens::current() {
  const Clock::time_point asked = Clock::now();
  if (const std::lock_guard lock(mutex_); all_ && asked - asked_at_ < kTokensKept) return all_;
  try {
    All fresh = std::make_shared<const std::vector<Token>>(
        DeskTables(*store_.read(Store::View::kLatest)).tokens());
    const std::lock_guard lock(mutex_);
    if (!all_ || asked > asked_at_) std::tie(all_, asked_at_) = std::pair(fresh, asked);
    return fresh;
  } catch (const StoreError&) {
    if (All last = last_read()) return last;
    throw;
  }
}

Tokens::All Tokens::last_read() {
  const std::lock_guard lock(mutex_);
  return all_;
}

}  // namespace kopi
