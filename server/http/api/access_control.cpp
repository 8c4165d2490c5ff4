#include "http/api/access_control.h"

#include <arpa/inet.h>
#include <fmt/format.h>
#include <openssl/crypto.h>

#include <algorithm>
#include <stdexcept>

#include "core/text/text.h"
#include "http/api/problem.h"
#include "http/api/url.h"

namespace kopi::http {
namespace {

// The host and port of a Host header, or of an Origin.
struct Site {
  explicit Site(std::string_view text) {
    if (const std::size_t scheme = text.find("://"); scheme != std::string_view::npos) {
      text.remove_prefix(scheme + 3);
    }
    const std::size_t colon = text.rfind(':');
    const bool one_colon = colon != std::string_view::npos && colon == text.find(':');
    if ((one_colon || contains(text, "]:")) && all_digits(text.substr(colon + 1))) {
      port = text.substr(colon + 1);
      text = text.substr(0, colon);
    }
    name = lowercase(trimmed(text, "[]/"));
  }

  bool is_local() const { return name == "localhost" || is_loopback_address(name); }

  std::string name;
  std::string port;
};

std::optional<Digest> token_digest(const std::optional<std::string>& token) {
  if (!token) return std::nullopt;
  const auto is_safe = [](char c) { return c > ' ' && c <= '~' && c != '%'; };
  if (token->empty() || !std::all_of(token->begin(), token->end(), is_safe)) {
    throw std::runtime_error(
        "a token must be printable ASCII with no space or %; `openssl rand -hex 32` makes one");
  }
  return sha256(*token);
}

bool matches_token(const std::optional<Digest>& token, const Digest& given) {
  return token && CRYPTO_memcmp(token->data(), given.data(), given.size()) == 0;
}

Problem unauthorized(const std::string& detail) {
  return {401, detail, {{"WWW-Authenticate", R"(Bearer realm="kopi")"}}};
}

}  // namespace

void Caller::require(Access needed) const {
  if (static_cast<int>(role) + 1 >= static_cast<int>(needed)) return;
  if (role == TokenRole::kSubmitter)
    throw Problem(403, "a submitter may only check and store puzzles");
  throw Problem(403, needed == Access::kAdmin && role == TokenRole::kEditor
                         ? "only an admin may manage tokens or delete a collection"
                         : "this is a read token, and the request needs more");
}

AccessControl::AccessControl(const AccessOptions& options, Tokens& named,
                             const std::string& listening_host, bool on_loopback)
    : token_(token_digest(options.token)),
      read_token_(token_digest(options.read_token)),
      named_(named),
      listening_host_(Site(listening_host).name) {
  if (token_ && token_ == read_token_) {
    throw std::runtime_error("KOPI_TOKEN and KOPI_READ_TOKEN must differ");
  }
  if (named.current()->empty() && !token_ && !read_token_ && !options.no_auth && !on_loopback) {
    throw std::runtime_error(fmt::format(
        "{} is not a loopback address, and no token is set: set KOPI_TOKEN, or give --no-auth to "
        "let anyone who can reach the port read and delete everything",
        listening_host));
  }
  for (const std::string& host : options.allowed_hosts) {
    allowed_hosts_.push_back(Site(trimmed(host)).name);
  }
}

Caller AccessControl::identify(const Request& request, Access needed) const {
  // The routes that tell of the server's health must not wait for the database.
  const bool is_open = needed == Access::kOpen;
  if (!token_ && !read_token_ && (is_open ? named_.last_read() : named_.current())->empty()) {
    check_site(request);
    return {{}, TokenRole::kAdmin};
  }
  return is_open ? Caller() : check_token(request);
}

Caller AccessControl::check_token(const Request& request) const {
  std::string_view credentials = request.header("Authorization").value_or("");
  if (lowercase(take_until(credentials, ' ')) != "bearer") {
    throw unauthorized("this server needs a token: send `Authorization: Bearer TOKEN`");
  }
  const Digest given = sha256(trimmed(credentials));
  if (matches_token(token_, given)) return {"admin", TokenRole::kAdmin};
  if (matches_token(read_token_, given)) return {"reader", TokenRole::kReader};
  const Tokens::All named = named_.current();
  for (const Token& one : *named) {
    if (matches_token(one.hash, given)) return {one.name, parse_role(one.role)};
  }
  throw unauthorized("the token is not right");
}

bool AccessControl::is_allowed(const std::string& name) const {
  return std::find(allowed_hosts_.begin(), allowed_hosts_.end(), name) != allowed_hosts_.end();
}

void AccessControl::check_site(const Request& request) const {
  const auto foreign = [](std::string_view header, std::string_view value) {
    const std::string cause =
        fmt::format("the {} {} is foreign to this server", header, excerpt(value));
    Problem problem(
        403, cause + ", which has no token; allow the name with --allow-host, or set KOPI_TOKEN");
    problem.diagnostic = {"foreign_site", cause};
    return problem;
  };
  // Browsers always send a Host, so a request without one is not from a page.
  const std::string_view host_text = request.header("Host").value_or("localhost");
  const Site host(host_text);
  if (!host.is_local() && host.name != listening_host_ && host.name != request.local_address() &&
      !is_allowed(host.name)) {
    throw foreign("Host", host_text);
  }
  if (const auto origin_text = request.header("Origin")) {
    const Site origin(*origin_text);
    const bool same_name = origin.name == host.name || (origin.is_local() && host.is_local());
    if (!(same_name && origin.port == host.port) && !is_allowed(origin.name)) {
      throw foreign("Origin", *origin_text);
    }
  }
}

bool is_loopback_address(const std::string& address) {
  in_addr v4{};
  if (inet_pton(AF_INET, address.c_str(), &v4) == 1) return ntohl(v4.s_addr) >> 24 == 127;
  return address == "::1";
}

}  // namespace kopi::http
