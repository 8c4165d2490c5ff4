#pragma once

#include <chrono>
#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include "store/store.h"

// How the service is set up. The defaults here are those of `kopi serve`.
namespace kopi::http {

using Clock = std::chrono::steady_clock;
using Duration = Clock::duration;
inline constexpr Clock::time_point kNever = Clock::time_point::max();

struct AccessOptions {
  std::optional<std::string> token;
  std::optional<std::string> read_token;
  bool no_auth = false;  // Allows an address other than loopback without a token.
  std::vector<std::string> allowed_hosts;
};

struct Limits {
  std::uint64_t json_bytes = std::uint64_t{1} << 20;
  std::uint64_t json_depth = 32;
  std::uint64_t upload_bytes = std::uint64_t{1} << 30;
  std::uint64_t upload_puzzles = 10'000'000;
  std::uint64_t batch_puzzles = 1000;
  std::uint64_t text_length = 1000;
  std::uint64_t spool_bytes = std::uint64_t{8} << 30;
  std::uint64_t connections = 512;
  std::uint64_t heavy_requests = 4;
};

struct Timeouts {
  Duration idle = std::chrono::seconds(60);
  Duration client = std::chrono::seconds(20);
  Duration queue = std::chrono::seconds(2);
  Duration work = std::chrono::hours(1);
  Duration shutdown = std::chrono::minutes(5);
};

struct AuthorityOptions {
  std::string url;           // Empty for none.
  std::string certificates;  // A file of those to trust.
  Duration timeout = std::chrono::seconds(20);
};

struct WebhookOptions {
  std::string url;  // Empty for none.
  std::optional<std::string> secret;
  Duration timeout = std::chrono::seconds(20);
};

enum class LogFormat : std::uint8_t { kText, kJson, kOff };

struct ServerOptions {
  StoreOptions store;
  std::string host = "127.0.0.1";
  std::uint16_t port = 8080;  // 0 picks a free one.
  AccessOptions access;
  Limits limits;
  Timeouts timeouts;
  AuthorityOptions authority;
  Duration seal_interval = std::chrono::hours(24);
  WebhookOptions webhook;
  LogFormat log_format = LogFormat::kText;
};

}  // namespace kopi::http
