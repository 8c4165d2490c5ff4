#pragma once

#include <algorithm>
#include <cstddef>
#include <functional>
#include <string_view>

#include "core/support/ordered_pipeline.h"
#include "core/support/progress.h"

namespace kopi {

// The items from `begin` up to `end`.
struct Slice {
  std::size_t begin = 0;
  std::size_t end = 0;
};

// Works through `count` items on every core, `size` at a time. The stages are those of
// OrderedPipeline, and `load` and `drain` may be left out. Each slice gets a fresh Job.
template <typename Job>
struct Sliced {
  using Stage = std::function<void(Slice, Job&)>;

  Stage load;
  Stage work;
  Stage drain;

  void run(std::size_t count, std::size_t size, std::string_view phase,
           const Progress& progress) const {
    struct Piece {
      Slice slice;
      Job job;
    };
    std::size_t next = 0;
    const auto fill = [&](Piece& piece) {
      if (next == count) return false;
      piece = {{next, std::min(count, next + size)}, Job()};
      next = piece.slice.end;
      if (load) load(piece.slice, piece.job);
      return true;
    };
    const auto work_on = [&](Piece& piece) { work(piece.slice, piece.job); };
    const auto finish = [&](Piece& piece) {
      if (drain) drain(piece.slice, piece.job);
      progress.report(phase, piece.slice.end, count);
    };
    OrderedPipeline<Piece>::run({fill, work_on, finish}, count > size ? available_cores() : 1);
  }
};

}  // namespace kopi
