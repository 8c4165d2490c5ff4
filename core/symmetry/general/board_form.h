#pragma once

#include <vector>

#include "core/puzzle/board.h"
#include "core/support/sha256.h"
#include "core/symmetry/general/board_transform.h"

// The canonical form of any board: equal for two boards exactly if they are equivalent. A classic
// grid keeps its minlex form and its hash; docs/other-sizes.md defines the form of all others.
// Thread-safe, and the same on every processor.
namespace kopi {

struct CanonicalBoard {
  Board form;
  BoardTransform transform;  // From the board to `form`.
  // Transforms that leave the board as it is. In combination they give every way to move its cells
  // that does. Not worked out if the form is classic.
  std::vector<BoardTransform> symmetries;
};

CanonicalBoard canonicalize(const Board& board);

// The SHA-256 of a form's text.
Digest hash_of(const Board& form);

// The transform that turns one board into another with the same form.
inline BoardTransform transform_between(const CanonicalBoard& from, const CanonicalBoard& to) {
  return from.transform.then(to.transform.inverse());
}

}  // namespace kopi
