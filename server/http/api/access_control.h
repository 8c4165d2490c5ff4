#pragma once

#include <optional>
#include <string>
#include <vector>

#include "catalog/review/tokens.h"
#include "core/support/sha256.h"
#include "http/api/message.h"
#include "http/api/routes.h"
#include "http/options.h"

namespace kopi::http {

struct Caller {
  Actor name;  // Nobody is known without a token.
  TokenRole role = TokenRole::kSubmitter;

  // Throws a 403 Problem unless the role allows it.
  void require(Access needed) const;
};

// Decides who may ask what: by token if one is set, and otherwise by making sure that the request
// was not made by another site's page in the user's browser. Thread-safe.
class AccessControl {
 public:
  // Throws std::runtime_error for settings that are unsafe or cannot work.
  AccessControl(const AccessOptions& options, Tokens& named, const std::string& listening_host,
                bool on_loopback);

  // Throws a 401 or 403 Problem if the client is not let in at all. Where there are tokens, an open
  // route looks at none.
  Caller identify(const Request& request, Access needed) const;

 private:
  Caller check_token(const Request& request) const;
  void check_site(const Request& request) const;
  bool is_allowed(const std::string& name) const;

  // Digests have one length, so that comparing them does not give away a token's.
  std::optional<Digest> token_;
  std::optional<Digest> read_token_;
  Tokens& named_;
  std::string listening_host_;
  std::vector<std::string> allowed_hosts_;
};

// Whether `address` is a numeric address that only this machine can reach.
bool is_loopback_address(const std::string& address);

}  // namespace kopi::http
