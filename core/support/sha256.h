#pragma once

#include <array>
#include <cstdint>
#include <memory>
#include <optional>
#include <string>
#include <string_view>

struct evp_md_ctx_st;

namespace kopi {

using Digest = std::array<std::uint8_t, 32>;

// SHA-256 of data that arrives in pieces. One thread at a time.
class Sha256 {
 public:
  Sha256();

  void update(std::string_view bytes);
  // Returns the digest and starts again.
  Digest finish();

 private:
  std::unique_ptr<evp_md_ctx_st, void (*)(evp_md_ctx_st*)> context_;
};

Digest sha256(std::string_view bytes);

// 64 lowercase hex digits.
std::string to_hex(const Digest& digest);
// Takes 64 hex digits in either case.
std::optional<Digest> parse_digest(std::string_view hex);

}  // namespace kopi
