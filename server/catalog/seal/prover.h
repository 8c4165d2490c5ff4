// Follows records through their leaves and trees to the tokens, and so believes none of the seal
// tables. It cannot tell whether an authority deserves trust: that is for whoever gets a receipt.
#pragma once

#include <cstdint>
#include <map>
#include <optional>
#include <span>
#include <string>
#include <utility>
#include <vector>

#include "catalog/seal/leaves.h"
#include "core/receipt/receipt.h"

namespace kopi {

// Of the first `size` leaves of a tree: the roots of their blocks, of which the last may not be
// full. `full` are the tree's block_hashes().
std::vector<Digest> block_roots(SealTables& tables, std::int64_t tree, std::int64_t size,
                                std::vector<Digest> full);

// It remembers what it has checked, so `reader` must be a snapshot. One thread at a time.
class Prover {
 public:
  explicit Prover(Sql& reader) : reader_(reader), tables_(reader) {}

  // Sets `sealed_at` and `breaks_seal`.
  void note_seals(std::span<Puzzle> puzzles);
  // Nothing unless the record is sealed as it now stands.
  std::optional<Receipt> receipt(const Puzzle& puzzle);

  // For `doctor`, in words.
  std::vector<std::string> faults_of_seals();
  std::vector<std::string> faults_of(std::span<const Puzzle> puzzles);

 private:
  const std::vector<Digest>& full_blocks(std::int64_t tree);
  bool holds(const Seal& seal);
  bool holds(const SealLeaf& leaf);

  Sql& reader_;
  SealTables tables_;
  std::map<std::int64_t, std::vector<Digest>> full_blocks_;            // By tree.
  std::map<std::int64_t, std::int64_t> proved_sizes_;                  // By seal; 0 if it is false.
  std::map<std::pair<std::int64_t, std::int64_t>, bool> true_blocks_;  // By tree and place.
};

}  // namespace kopi
