#pragma once

#include <optional>
#include <string>
#include <vector>

#include "core/support/sha256.h"
#include "http/api/message.h"
#include "http/api/routes.h"
#include "http/options.h"

namespace kopi::http {

// Decides who may ask what: by token if one is set, and otherwise by making sure that the request
// was not made by another site's page in the user's browser. Thread-safe.
class AccessControl {
 public:
  // Throws std::runtime_error for settings that are unsafe or cannot work.
  AccessControl(const AccessOptions& options, const std::string& listening_host, bool on_loopback);

  // The most that this client may do. Throws a 401 or 403 Problem if that is less than `needed`.
  // Where tokens are set, an open route looks at none and so grants only kOpen.
  Access admit(const Request& request, Access needed) const;

 private:
  Access check_token(const Request& request, Access needed) const;
  void check_site(const Request& request) const;
  bool is_allowed(const std::string& name) const;

  // Digests have one length, so that comparing them does not give away a token's.
  std::optional<Digest> token_;
  std::optional<Digest> read_token_;
  std::string listening_host_;
  std::vector<std::string> allowed_hosts_;
};

// Whether `address` is a numeric address that only this machine can reach.
bool is_loopback_address(const std::string& address);

}  // namespace kopi::http
