// The form is the best end of a tree of choices among tied lines. This file finds it without
// walking the whole tree: none of its shortcuts changes the result.

#include "core/symmetry/general/board_form.h"

#include <algorithm>
#include <array>
#include <bit>
#include <cstdint>
#include <limits>
#include <optional>
#include <unordered_map>
#include <utility>

#include "core/puzzle/notation.h"
#include "core/support/stop_point.h"
#include "core/symmetry/canonical.h"
#include "core/symmetry/general/colouring.h"

namespace kopi {
namespace general {
namespace {

class FormSearch {
 public:
  FormSearch(const Board& board, Colouring& colouring, State root)
      : board_(board), colouring_(colouring), best_marks_{root.mark} {
    states_.push_back(std::move(root));
  }

  CanonicalBoard run() && {
    explore();
    return {std::move(*best_form_), best_layout_, std::move(symmetries_)};
  }

 private:
  using Path = std::vector<std::uint8_t>;

  struct End {
    Path path;
    BoardTransform layout;
  };

  // What a symmetry does to the lines.
  struct LineMap {
    std::array<std::uint8_t, 2 * kMaxSide> images{};
    LineSet moved = 0;
  };

  const State& state() const { return states_[path_.size()]; }

  Mark descend(int line) {
    if (++descents_ % 256 == 0) stop_point();
    if (states_.size() == path_.size() + 1) states_.emplace_back();
    State& next = states_[path_.size() + 1] = state();
    colouring_.choose(line, next);
    path_.push_back(line);
    return next.mark;
  }

  // Adds the lines that known symmetries of the present state make of `lines`.
  LineSet with_images(LineSet lines) const {
    for (LineSet fresh = lines; fresh != 0; lines |= fresh) {
      LineSet images = 0;
      for (const LineMap& map : line_maps_) {
        if ((map.moved & state().chosen) != 0) continue;
        for (LineSet left = fresh & map.moved; left != 0; left &= left - 1)
          images |= only(map.images[std::countr_zero(left)]);
      }
      fresh = images & ~lines;
    }
    return lines;
  }

  // Looks one step ahead, so that no time goes into a branch that a later one beats at once.
  LineSet best_choices(LineSet choices) {
    Mark best{std::numeric_limits<int>::max()};
    LineSet kept = 0;
    while (choices != 0) {
      const int line = std::countr_zero(choices);
      const Mark mark = descend(line);
      path_.pop_back();
      if (mark < best) kept = 0;
      if (mark <= best) {
        best = mark;
        kept |= only(line);
      }
      choices &= ~with_images(only(line));
    }
    best_marks_.push_back(best);
    return kept;
  }

  // Searches below a state whose marks so far are the best known. Like the two functions after it,
  // it returns the depth at which the search goes on.
  std::size_t explore() {
    const std::size_t depth = path_.size();
    if (state().mark.ties == 0) return arrive(/*contends=*/true);
    LineSet choices = colouring_.largest_tie(state());
    if (best_marks_.size() == depth + 1) choices = best_choices(choices);
    for (LineSet done = 0; choices != 0; choices &= ~done) {
      const int line = std::countr_zero(choices);
      const Mark mark = descend(line);
      if (mark < best_marks_[depth + 1]) {
        best_marks_.resize(depth + 1);
        best_marks_.push_back(mark);
        best_form_.reset();
      }
      const std::size_t resume = mark == best_marks_[depth + 1] ? explore()
                                 : done == 0                    ? probe()
                                                                : depth;
      path_.resize(depth);
      if (resume < depth) return resume;
      done = with_images(done | only(line));
    }
    return depth;
  }

  // Follows a losing branch to one end. Symmetries show only at ends, and without them a branch
  // that loses late would be walked once for each of its images.
  std::size_t probe() {
    while (state().mark.ties != 0) descend(std::countr_zero(colouring_.largest_tie(state())));
    return arrive(/*contends=*/false);
  }

  std::size_t arrive(bool contends) {
    const BoardTransform layout = colouring_.layout(state(), path_);
    const auto [end, is_new] =
        ends_.try_emplace(colouring_.fingerprint(state()), End{path_, layout});
    if (is_new && !contends) return path_.size();
    Board form = layout.apply(board_);
    const bool is_image = !is_new && end->second.layout.apply(board_) == form;
    if (contends && (!best_form_ || form < *best_form_)) {
      best_form_ = std::move(form);
      best_layout_ = layout;
    }
    if (!is_image) return path_.size();

    // Where the two paths part, this one's branch is an image of one that is finished.
    const LineMap& map = add_symmetry(layout.then(end->second.layout.inverse()));
    const Path& earlier = end->second.path;
    for (std::size_t depth = 0; depth < std::min(path_.size(), earlier.size()); ++depth) {
      if (map.images[earlier[depth]] != path_[depth]) break;
      if (earlier[depth] != path_[depth]) return depth;
    }
    return path_.size();
  }

  const LineMap& add_symmetry(const BoardTransform& symmetry) {
    symmetries_.push_back(symmetry);
    const int side = board_.side;
    LineMap& map = line_maps_.emplace_back();
    for (int i = 0; i < side; ++i) {
      map.images[i] = symmetry.rows[i] + (symmetry.transpose ? side : 0);
      map.images[side + i] = symmetry.columns[i] + (symmetry.transpose ? 0 : side);
    }
    for (int line = 0; line < 2 * side; ++line) {
      if (map.images[line] != line) map.moved |= only(line);
    }
    return map;
  }

  const Board& board_;
  Colouring& colouring_;
  Path path_;                  // The lines chosen.
  std::vector<State> states_;  // At each depth of the path.
  std::vector<Mark> best_marks_;
  std::optional<Board> best_form_;
  BoardTransform best_layout_;
  std::unordered_map<std::uint64_t, End> ends_;  // By fingerprint.
  std::vector<BoardTransform> symmetries_;
  std::vector<LineMap> line_maps_;
  unsigned descents_ = 0;
};

// The form, but for the inversion of a board with cages.
CanonicalBoard best_layout(const Board& board) {
  Colouring colouring(board);
  if (board.side == kSide && board.groups.empty()) {
    const BoardTransform gathering = colouring.gathering();
    if (const std::optional<Grid> grid = gathering.apply(board).classic()) {
      const Canonical classic = canonicalize(*grid);
      return {Board::of(classic.form), gathering.then(BoardTransform::of(classic.transform))};
    }
  }
  State root = colouring.start();
  if (root.mark.ties != 0) return FormSearch(board, colouring, std::move(root)).run();
  const BoardTransform layout = colouring.layout(root, {});
  return {layout.apply(board), layout};
}

}  // namespace
}  // namespace general

CanonicalBoard canonicalize(const Board& board) {
  if (!board.has_cages()) return general::best_layout(board);
  int excess = 0;  // Of the squares of the sums, over those of the inversion.
  for (const CellGroup& group : board.groups) {
    const int other = group.inverted_sum(board.side);
    excess += group.sum * group.sum - other * other;
  }
  if (excess < 0) return general::best_layout(board);
  const BoardTransform inversion = BoardTransform::inversion(board.side);
  // The inversion moves no cell, so it has the board's symmetries.
  CanonicalBoard inverted = general::best_layout(inversion.apply(board));
  inverted.transform = inversion.then(inverted.transform);
  if (excess > 0) return inverted;
  CanonicalBoard plain = general::best_layout(board);
  if (inverted.form == plain.form) plain.symmetries.push_back(transform_between(inverted, plain));
  return inverted.form < plain.form ? std::move(inverted) : std::move(plain);
}

Digest hash_of(const Board& form) {
  return sha256(text_of(form));
}

}  // namespace kopi
