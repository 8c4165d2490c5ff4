#include "catalog/seal/prover.h"

#include <fmt/format.h>

#include <algorithm>
#include <iterator>
#include <limits>

#include "core/receipt/tree.h"

namespace kopi {

std::vector<Digest> block_roots(SealTables& tables, std::int64_t tree, std::int64_t size,
                                std::vector<Digest> full) {
  const std::int64_t last = size / SealTables::kBlock;
  full.resize(std::clamp<std::int64_t>(last, 0, std::ssize(full)));
  if (size % SealTables::kBlock != 0)
    full.push_back(tree_root(tables.leaf_hashes(tree, last, size)));
  return full;
}

const std::vector<Digest>& Prover::full_blocks(std::int64_t tree) {
  const auto [known, is_new] = full_blocks_.try_emplace(tree);
  if (is_new) known->second = tables_.block_hashes(tree);
  return known->second;
}

bool Prover::holds(const Seal& seal) {
  try {
    return read_token(seal.stamp.token) == seal.stamp &&
           tree_root(block_roots(tables_, seal.tree, seal.size, full_blocks(seal.tree))) ==
               seal.stamp.root;
  } catch (const StampError&) {
    return false;
  }
}

bool Prover::holds(const SealLeaf& leaf) {
  const auto [proved, is_new] = proved_sizes_.try_emplace(leaf.seal);
  if (is_new) {
    const Seal seal = tables_.seal(leaf.seal).value();
    if (holds(seal)) proved->second = seal.size;
  }
  const std::int64_t size = proved->second;
  const std::int64_t block = leaf.place / SealTables::kBlock;
  if (leaf.place < 0 || leaf.place >= size) return false;
  // The root was worked out from the very leaves of the last block.
  if (block == size / SealTables::kBlock) return true;
  const auto [is_true, is_unchecked] = true_blocks_.try_emplace({leaf.tree, block});
  if (is_unchecked) {
    const std::vector<Digest>& full = full_blocks(leaf.tree);
    is_true->second = block < std::ssize(full) &&
                      full[block] == tree_root(tables_.leaf_hashes(leaf.tree, block, size));
  }
  return is_true->second;
}

void Prover::note_seals(std::span<Puzzle> puzzles) {
  const PuzzleLeaves leaves(reader_, puzzles);
  for (Puzzle& puzzle : puzzles) {
    const PuzzleLeaves::Standing standing = leaves.standing(puzzle);
    const bool is_proved = standing.is_sealed() && holds(*standing.leaf);
    puzzle.sealed_at = is_proved ? std::optional(standing.leaf->sealed_at) : std::nullopt;
    puzzle.breaks_seal = standing.is_altered || (standing.is_sealed() && !is_proved);
  }
}

std::optional<Receipt> Prover::receipt(const Puzzle& puzzle) {
  const PuzzleLeaves leaves(reader_, {&puzzle, 1});
  const PuzzleLeaves::Standing standing = leaves.standing(puzzle);
  if (!standing.is_sealed() || !holds(*standing.leaf)) return std::nullopt;
  const SealLeaf& leaf = *standing.leaf;
  Seal seal = tables_.seal(leaf.seal).value();
  const std::int64_t block = leaf.place / SealTables::kBlock;
  std::vector<Digest> path = inclusion_path(tables_.leaf_hashes(leaf.tree, block, seal.size),
                                            leaf.place % SealTables::kBlock);
  std::ranges::copy(
      inclusion_path(block_roots(tables_, leaf.tree, seal.size, full_blocks(leaf.tree)), block),
      std::back_inserter(path));
  return Receipt{leaf_text(puzzle, puzzle.about, leaf.salt), static_cast<std::uint64_t>(leaf.place),
                 static_cast<std::uint64_t>(seal.size), std::move(path),
                 std::move(seal.stamp.token)};
}

std::vector<std::string> Prover::faults_of_seals() {
  std::vector<std::string> faults;
  for (const SealTree& tree : tables_.trees()) {
    for (const Seal& seal : tables_.seals(tree.id, 0, std::numeric_limits<int>::max())) {
      if (!holds(seal))
        faults.push_back(fmt::format("seal {}: it is not what its authority signed", seal.id));
    }
  }
  return faults;
}

std::vector<std::string> Prover::faults_of(std::span<const Puzzle> puzzles) {
  const PuzzleLeaves leaves(reader_, puzzles);
  std::vector<std::string> faults;
  for (const Puzzle& puzzle : puzzles) {
    const auto is_false = [&](const SealLeaf& leaf) { return leaf.seal != 0 && !holds(leaf); };
    if (leaves.standing(puzzle).is_altered || std::ranges::any_of(leaves.of(puzzle), is_false))
      faults.push_back(fmt::format("puzzle {}: it is not as it was sealed", puzzle.id));
  }
  return faults;
}

}  // namespace kopi
