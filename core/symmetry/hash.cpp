#include "core/symmetry/hash.h"

namespace kopi {

Digest hash_of(const Grid& form) {
  std::array<char, kCells> text;
  form.write_text(text.data());
  return sha256({text.data(), text.size()});
}

Key key_of(const Digest& hash) {
  std::uint64_t key = 0;
  for (std::size_t i = 0; i < sizeof key; ++i) key = key << 8 | hash[i];
  return static_cast<Key>(key);
}

}  // namespace kopi
