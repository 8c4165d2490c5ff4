#include "core/receipt/tree.h"

#include <algorithm>
#include <array>
#include <bit>
#include <string>

namespace kopi {
namespace {

Digest node_hash(const Digest& left, const Digest& right) {
  std::array<char, 1 + 2 * sizeof(Digest)> bytes{1};
  std::ranges::copy(right, std::ranges::copy(left, bytes.begin() + 1).out);
  return sha256({bytes.data(), bytes.size()});
}

std::uint64_t left_size(std::uint64_t size) {
  return std::bit_floor(size - 1);
}

}  // namespace

Digest leaf_hash(std::string_view leaf) {
  return sha256(std::string(1, '\0').append(leaf));
}

Digest tree_root(std::span<const Digest> hashes) {
  if (hashes.size() <= 1) return hashes.empty() ? sha256("") : hashes.front();
  const std::uint64_t left = left_size(hashes.size());
  return node_hash(tree_root(hashes.first(left)), tree_root(hashes.subspan(left)));
}

std::vector<Digest> inclusion_path(std::span<const Digest> hashes, std::uint64_t index) {
  if (hashes.size() <= 1) return {};
  const auto left = hashes.first(left_size(hashes.size()));
  const auto right = hashes.subspan(left.size());
  const bool is_left = index < left.size();
  std::vector<Digest> path =
      is_left ? inclusion_path(left, index) : inclusion_path(right, index - left.size());
  path.push_back(tree_root(is_left ? right : left));
  return path;
}

std::optional<Digest> root_from_path(const Digest& leaf, std::uint64_t index, std::uint64_t size,
                                     std::span<const Digest> path) {
  if (index >= size || path.empty() != (size == 1)) return std::nullopt;
  if (size == 1) return leaf;
  const std::uint64_t left = left_size(size);
  const auto lower = path.first(path.size() - 1);
  const auto below = index < left ? root_from_path(leaf, index, left, lower)
                                  : root_from_path(leaf, index - left, size - left, lower);
  if (!below) return std::nullopt;
  return index < left ? node_hash(*below, path.back()) : node_hash(path.back(), *below);
}

}  // namespace kopi
