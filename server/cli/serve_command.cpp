#include "cli/serve_command.h"

#include <fmt/format.h>

#include <CLI/CLI.hpp>
#include <algorithm>
#include <cstdio>
#include <cstdlib>
#include <memory>
#include <stdexcept>
#include <string>

#include "core/support/file.h"
#include "core/text/text.h"
#include "http/server.h"

namespace kopi::cli {
namespace {

constexpr std::pair<std::string_view, int> kSizeUnits[] = {
    {"TiB", 40}, {"GiB", 30}, {"MiB", 20}, {"KiB", 10}, {"B", 0}};

std::uint64_t parse_count(std::string_view text, std::uint64_t least, std::uint64_t most) {
  const std::optional<std::uint64_t> count = parse_number(text);
  if (!count || *count < least || *count > most) {
    throw InputError(
        fmt::format("expected a number from {} to {}, not {}", least, most, excerpt(text)));
  }
  return *count;
}

// "4096", "64K", "64KiB" and the like.
std::uint64_t parse_size(std::string_view text) {
  const std::string_view digits = text.substr(0, text.find_first_not_of("0123456789"));
  const std::string unit = lowercase(text.substr(digits.size()));
  for (const auto& [name, shift] : kSizeUnits) {
    const std::string known = lowercase(name);
    if (unit == known || unit == known.substr(0, 1) || (unit.empty() && shift == 0)) {
      return parse_count(digits, 1, (std::uint64_t{1} << 60) >> shift) << shift;
    }
  }
  throw InputError(fmt::format("expected bytes, or a size such as 64MiB, not {}", excerpt(text)));
}

std::string size_text(std::uint64_t bytes) {
  const auto* unit = std::find_if(std::begin(kSizeUnits), std::end(kSizeUnits), [&](auto entry) {
    return bytes % (std::uint64_t{1} << entry.second) == 0;
  });
  return fmt::format("{}{}", bytes >> unit->second, unit->first);
}

http::LogFormat parse_log_format(std::string_view name) {
  if (name == "text") return http::LogFormat::kText;
  if (name == "json") return http::LogFormat::kJson;
  if (name == "off") return http::LogFormat::kOff;
  throw InputError(fmt::format("expected text, json or off, not {}", excerpt(name)));
}

std::string read_token_file(const std::string& path) {
  std::string text(4096, '\0');
  File file = File::open(path);
  std::size_t size = 0;
  while (const std::size_t count = file.read(std::span(text).subspan(size))) size += count;
  const std::string_view token = trimmed(std::string_view(text).substr(0, size));
  if (token.empty() || size == text.size()) {
    throw InputError(fmt::format("{} does not hold a token", path));
  }
  return std::string(token);
}

// Adds options that are also KOPI_* variables. Values are checked here and not by CLI11's
// validators, since its newer versions drop a variable that fails them without a word.
class Settings {
 public:
  Settings(CLI::App& command, std::string group) : command_(command), group_(std::move(group)) {}

  CLI::Option* add(const std::string& name, const std::string& type, const std::string& help,
                   const std::function<void(const std::string&)>& set) const {
    const auto set_all = [name, set](const CLI::results_t& values) {
      try {
        for (const std::string& value : values) set(value);
      } catch (const std::exception& error) {
        throw std::runtime_error(fmt::format("--{} ({}): {}", name, variable(name), error.what()));
      }
      return true;
    };
    return command_.add_option("--" + name, set_all, help)
        ->type_name(type)
        ->envname(variable(name))
        ->group(group_);
  }

  void text(const std::string& name, std::string& value, const std::string& help) const {
    add(name, "TEXT", help, [&value](const std::string& given) {
      value = given;
    })->default_str(value);
  }

  template <typename Number>
  void count(const std::string& name, Number& value, std::uint64_t least, std::uint64_t most,
             const std::string& help) const {
    add(name, "N", help, [&value, least, most](const std::string& given) {
      value = static_cast<Number>(parse_count(given, least, most));
    })->default_str(std::to_string(value));
  }

  void size(const std::string& name, std::uint64_t& value, const std::string& help) const {
    add(name, "SIZE", help, [&value](const std::string& given) {
      value = parse_size(given);
    })->default_str(size_text(value));
  }

  void seconds(const std::string& name, http::Duration& value, const std::string& help) const {
    add(name, "SECONDS", help, [&value](const std::string& given) {
      value = parse_seconds(given);
    })->default_str(std::to_string(std::chrono::ceil<std::chrono::seconds>(value).count()));
  }

  // Adds --NAME and --NAME-file.
  void token(const std::string& name, std::optional<std::string>& value,
             const std::string& help) const {
    const auto set = [&value](const std::string& given) {
      if (value) throw InputError("the token is given both directly and as a file");
      value = given;
    };
    add(name, "TOKEN", help + " (other users can see a command line: prefer the variable)", set);
    add(name + "-file", "FILE", "The same, read from a file",
        [set](const std::string& path) { set(read_token_file(path)); });
  }

 private:
  static std::string variable(const std::string& name) {
    std::string result = "KOPI_";
    for (const char c : name) result += c == '-' ? '_' : static_cast<char>(c - 'a' + 'A');
    return result;
  }

  CLI::App& command_;
  std::string group_;
};

void add_address_settings(const Settings& settings, http::ServerOptions& options) {
  settings.text("host", options.host, "The address that the service listens on");
  settings.count("port", options.port, 0, 65535, "Its port; `serve` takes 0 for any free one");
}

void add_access_settings(CLI::App& command, http::AccessOptions& access) {
  const Settings settings(command, "Access");
  settings.token("token", access.token, "The bearer token for full access");
  settings.token("read-token", access.read_token, "The token for all that changes nothing");
  command.add_flag("--no-auth", access.no_auth, "Listen beyond loopback without a token")
      ->envname("KOPI_NO_AUTH")
      ->group("Access");
  const auto allow = [&access](const std::string& names) {
    for (const std::string_view name : split_words(names, ", ")) {
      access.allowed_hosts.emplace_back(name);
    }
  };
  settings.add("allow-host", "NAME,...", "Without a token: more names for Host and Origin", allow)
      ->take_all();
}

void add_limit_settings(const Settings& settings, http::ServerOptions& options) {
  constexpr std::uint64_t kBillion = 1'000'000'000;
  http::Limits& limits = options.limits;
  settings.size("max-json", limits.json_bytes, "The largest JSON body");
  settings.count("max-json-depth", limits.json_depth, 1, 200, "The deepest nesting of JSON");
  settings.size("max-upload", limits.upload_bytes, "The largest file, after inflating");
  settings.count("max-puzzles", limits.upload_puzzles, 1, kBillion, "The most puzzles in a file");
  settings.count("max-batch", limits.batch_puzzles, 1, kBillion, "The most in a pairwise batch");
  settings.count("max-text", limits.text_length, 1, kBillion, "The most characters in a field");
  settings.size("max-spool", limits.spool_bytes, "Temporary disk for all uploads and downloads");
  settings.count("max-connections", limits.connections, 1, 100'000, "Clients served at once");
  settings.count("max-heavy", limits.heavy_requests, 1, 1000, "Checks, imports, exports at once");
  settings.count("db-connections", options.store.connections, 2, 2000,
                 "Database connections; more than --max-heavy");
}

void add_timeout_settings(const Settings& settings, http::Timeouts& timeouts) {
  settings.seconds("idle-timeout", timeouts.idle, "For the next request on a connection");
  settings.seconds("client-timeout", timeouts.client, "For a client that stalls or drips bytes");
  settings.seconds("queue-timeout", timeouts.queue, "For a heavy request's turn, before a 503");
  settings.seconds("work-timeout", timeouts.work, "For the work on one request");
  settings.seconds("shutdown-timeout", timeouts.shutdown, "For requests in hand at SIGTERM");
}

void add_seal_settings(const Settings& settings, http::ServerOptions& options) {
  settings.text("tsa", options.authority.url, "The URL of an RFC 3161 time-stamping authority");
  settings.text("tsa-ca", options.authority.certificates, "A PEM file of certificates to trust");
  settings.seconds("tsa-timeout", options.authority.timeout, "For its answer");
  settings.seconds("seal-interval", options.seal_interval, "Between the seals of what has changed");
}

void add_webhook_settings(const Settings& settings, http::WebhookOptions& webhook) {
  settings.text("webhook", webhook.url, "The URL at which new reviews are announced");
  settings.token("webhook-secret", webhook.secret, "The key that signs them");
  settings.seconds("webhook-timeout", webhook.timeout, "For its answer");
}

void run_server(const http::ServerOptions& options) {
  if (static_cast<std::uint64_t>(options.store.connections) <= options.limits.heavy_requests) {
    throw std::runtime_error(
        "--db-connections must be more than --max-heavy, or heavy requests could take them all");
  }
  http::serve(options, [&](const std::string& url) {
    const std::string line =
        fmt::format("kopi is serving {} at {}\n", display_name(options.store.database), url);
    std::fputs(line.c_str(), stdout);
    std::fflush(stdout);
  });
}

void add_health_command(CLI::App& app) {
  const auto options = std::make_shared<http::ServerOptions>();
  CLI::App& command = *app.add_subcommand("health", "Ask a running service whether it is ready");
  add_address_settings({command, "Options"}, *options);
  command.footer("Exits with 0 if /readyz answers 200, and otherwise with 2.");
  command.callback([options] {
    http::check_ready(options->host, options->port);
    std::puts("ready");
  });
}

}  // namespace

http::Duration parse_seconds(const std::string& text) {
  char* end = nullptr;
  const double seconds = std::strtod(text.c_str(), &end);
  if (text.empty() || *end != '\0' || !(seconds >= 0.001 && seconds <= 1e8)) {
    throw InputError(fmt::format("expected seconds, 0.001 or more, not {}", excerpt(text)));
  }
  return std::chrono::duration_cast<http::Duration>(std::chrono::duration<double>(seconds));
}

void add_serve_command(CLI::App& app) {
  const auto options = std::make_shared<http::ServerOptions>();
  CLI::App& command = *app.add_subcommand("serve", "Run the HTTP service and its web page");
  const Settings basics(command, "Options");
  basics.text("db", options->store.database, "An SQLite file, or a postgresql:// URL");
  add_address_settings(basics, *options);
  const auto set_log_format = [&format = options->log_format](const std::string& name) {
    format = parse_log_format(name);
  };
  basics.add("log-format", "text|json|off", "The request log, on standard error", set_log_format)
      ->default_str("text");
  add_access_settings(command, options->access);
  add_seal_settings({command, "Seals"}, *options);
  add_webhook_settings({command, "Webhook"}, options->webhook);
  add_limit_settings({command, "Limits"}, *options);
  add_timeout_settings({command, "Time-outs"}, options->timeouts);
  command.footer(
      "Examples:\n"
      "  kopi serve\n"
      "  KOPI_TOKEN_FILE=/etc/kopi/token kopi serve --host 0.0.0.0 --db /var/lib/kopi/kopi.db");
  command.callback([options] { run_server(*options); });
  add_health_command(app);
}

}  // namespace kopi::cli
