// The Merkle tree of RFC 9162, section 2.1, with SHA-256.
#pragma once

#include <cstdint>
#include <optional>
#include <span>
#include <string_view>
#include <vector>

#include "core/support/sha256.h"

namespace kopi {

Digest leaf_hash(std::string_view leaf);

// `hashes` are those of the leaves. They may also be the roots of subtrees that all have the same
// power of two of leaves, except that the last may have fewer.
Digest tree_root(std::span<const Digest> hashes);
// The inclusion proof of one of them, from the bottom up.
std::vector<Digest> inclusion_path(std::span<const Digest> hashes, std::uint64_t index);

// Nothing if a tree of `size` leaves has no such leaf, or its path has another length.
std::optional<Digest> root_from_path(const Digest& leaf, std::uint64_t index, std::uint64_t size,
                                     std::span<const Digest> path);

}  // namespace kopi
