#pragma once

#include <cstdint>
#include <optional>
#include <utility>
#include <vector>

#include "core/grid/grid.h"
#include "core/match/match.h"
#include "core/support/file.h"
#include "core/support/progress.h"
#include "core/symmetry/transform.h"

namespace kopi {

struct CommonTransform {
  Transform transform;
  std::uint64_t count = 0;
};

// Finds the one transform that explains the matches of the most puzzles. Each puzzle votes for the
// transforms that explain it, and those with the most votes are then tried on every puzzle. So a
// puzzle that several transforms explain counts for the winner, whichever it voted for.
class TransformPoll {
  // A transform explains a match if it gives `from` at least so many clues of `to`.
  struct Target {
    PackedGrid from{};
    PackedGrid to{};
    std::uint8_t least = 0;
    bool opens_ballot = false;
  };

 public:
  // What some puzzles have to say. Several can be filled in side by side.
  class Ballots {
   public:
    // With `every_symmetry`, which is slow, it votes for all the transforms that explain it.
    void begin(const Grid& puzzle, bool every_symmetry);
    void add_match(const Grid& to, const Explanation& explanation);
    // The same for an exact match, which needs no explanation.
    void add_copy(const Grid& to);

   private:
    friend class TransformPoll;

    void add(const Grid& from, const Grid& to, int least, const Transform& transform);

    Grid puzzle_;
    bool every_symmetry_ = false;
    bool opened_ = false;
    std::uint32_t voter_ = 0;
    std::vector<Target> targets_;
    std::vector<std::pair<std::uint32_t, std::uint64_t>> votes_;  // The voter, and a transform.
  };

  void cast(Ballots& ballots);
  // Nothing if no transform explains two puzzles. Call it once.
  std::optional<CommonTransform> count(const Progress& progress);

 private:
  std::vector<CommonTransform> take_leaders();

  File targets_ = File::temporary();
  std::uint64_t target_count_ = 0;
  std::vector<std::uint64_t> votes_;
};

}  // namespace kopi
