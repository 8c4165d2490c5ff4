#pragma once

#include <cstdint>

#include "core/grid/grid.h"
#include "core/support/sha256.h"

namespace kopi {

// The SHA-256 of a canonical form's 81 characters.
Digest hash_of(const Grid& form);

// What indexes hold: the first eight bytes of a hash, big-endian. Different forms may share a key,
// so a hit is always confirmed on the form.
using Key = std::int64_t;

Key key_of(const Digest& hash);

inline Key key_of(const Grid& form) {
  return key_of(hash_of(form));
}

}  // namespace kopi
