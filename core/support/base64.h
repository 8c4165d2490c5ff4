#pragma once

#include <openssl/evp.h>

#include <optional>
#include <string>
#include <string_view>

namespace kopi {

inline std::string to_base64(std::string_view bytes) {
  // The encoder also writes a NUL, over the string's own.
  std::string text((bytes.size() + 2) / 3 * 4, '\0');
  EVP_EncodeBlock(reinterpret_cast<unsigned char*>(text.data()),
                  reinterpret_cast<const unsigned char*>(bytes.data()),
                  static_cast<int>(bytes.size()));
  return text;
}

// Takes only what to_base64() gives.
inline std::optional<std::string> from_base64(std::string_view text) {
  std::string bytes(text.size(), '\0');
  const int size = EVP_DecodeBlock(reinterpret_cast<unsigned char*>(bytes.data()),
                                   reinterpret_cast<const unsigned char*>(text.data()),
                                   static_cast<int>(text.size()));
  if (size <= 0) return std::nullopt;
  // The decoder counts the padding as bytes.
  bytes.resize(size - (text.ends_with("==") ? 2 : text.ends_with('=') ? 1 : 0));
  return to_base64(bytes) == text ? std::optional(bytes) : std::nullopt;
}

}  // namespace kopi
