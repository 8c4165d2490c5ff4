// A record as a leaf of its collection's tree, and how it stands to the leaves that it has.
#pragma once

#include <span>
#include <string>
#include <vector>

#include "store/seal_tables.h"

namespace kopi {

// Only its hash is stored, so what goes into it never changes.
std::string leaf_text(const Puzzle& puzzle, const Description& about, const SealLeaf::Salt& salt);

// The leaves of some puzzles.
class PuzzleLeaves {
 public:
  PuzzleLeaves(Sql& reader, std::span<const Puzzle> puzzles);

  struct Standing {
    bool is_altered = false;  // It differs from a leaf, and its history does not say why.
    // Otherwise the one that was sealed first of those that hold it as it now stands, if any does.
    const SealLeaf* leaf = nullptr;

    bool is_sealed() const { return leaf != nullptr && leaf->seal != 0; }
  };

  std::span<const SealLeaf> of(const Puzzle& puzzle) const;
  Standing standing(const Puzzle& puzzle) const;

 private:
  std::vector<SealLeaf> leaves_;
  Timestamp last_take_back_ = 0;  // Read only if it matters.
};

// Sets `sealed_at` and `breaks_seal`. It takes the seal tables as they are; a Prover checks them.
void note_seals(Sql& reader, std::span<Puzzle> puzzles);

}  // namespace kopi
