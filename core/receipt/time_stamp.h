// Time stamps of RFC 3161, through OpenSSL. Requests, replies and tokens are DER, and the
// certificates to trust are PEM. Revocation is not checked.
#pragma once

#include <cstdint>
#include <span>
#include <stdexcept>
#include <string>
#include <string_view>

#include "core/support/sha256.h"

namespace kopi {

// An authority gave no answer, or a reply or receipt does not hold.
class StampError : public std::runtime_error {
 public:
  using std::runtime_error::runtime_error;
};

struct TimeStamp {
  std::int64_t time = 0;  // In milliseconds since 1970, but whole seconds.
  std::string authority;  // The subject of the certificate that signed it.
  Digest root{};
  std::string token;

  friend bool operator==(const TimeStamp&, const TimeStamp&) = default;
};

// For nonces and salts.
void fill_randomly(std::span<std::uint8_t> bytes);

// The content of a file of certificates. Throws unless it has one.
std::string read_certificates(const std::string& path);

// It holds the root and a new nonce, and nothing else.
std::string stamp_request(const Digest& root);
// Throws unless `reply` answers that very request, and its signer is trusted today.
TimeStamp accept_reply(std::string_view request, std::string_view reply, std::string_view trusted);

// Checks the signature, but not whose it is.
TimeStamp read_token(std::string_view token);
// Also that its signer is trusted today, or was at the time in the token.
TimeStamp verify_token(std::string_view token, std::string_view trusted);

}  // namespace kopi
