#pragma once

#include "core/symmetry/minlex/lanes.h"
#include "core/symmetry/minlex/tables.h"

// Part of the kernel: see kernel_body.h.
namespace kopi::minlex::KOPI_KERNEL {

// A grid's rows and columns, each in the first nine lanes of a half. The other lanes hold digits
// that mean nothing.
class Lines {
 public:
  Lines() = default;
  explicit Lines(const Grid& grid) { read(grid); }

  void read(const Grid& grid) {
    const std::uint8_t* cells = grid.cells.data();
    for (int row = 0; row < kSide - 1; ++row)
      store_low(&lines_[row], load_twice(cells + row * kSide));
    store_low(&lines_[kSide - 1], look_up(load_twice(cells + kChunkStarts.back()), load(kLastRow)));
#pragma GCC unroll 5
    for (std::size_t pair = 0; pair < kColumnPicks.size(); ++pair) {
      Lanes columns = splat(0);
      // The last chunk adds only the last cell.
      const std::size_t chunks = kChunkStarts.size() - (pair + 1 < kColumnPicks.size() ? 1 : 0);
      for (std::size_t chunk = 0; chunk < chunks; ++chunk) {
        columns = columns |
                  look_up(load_twice(cells + kChunkStarts[chunk]), load(kColumnPicks[pair][chunk]));
      }
      store(&lines_[kFirstColumn + 2 * pair], columns);
    }
  }

  const Bytes& operator[](unsigned line) const {
    return lines_[line];
  }
  Lanes one(unsigned line) const {
    return load_twice(&lines_[line]);
  }
  Lanes two(unsigned low, unsigned high) const {
    return load(lines_[low], lines_[high]);
  }

  // The digit at `place` of every line, each in the lane of its number.
  Lanes across(int place) const {
    return two(kFirstColumn + place, place);
  }

 private:
  alignas(BytePair) std::array<Bytes, kLineCount> lines_;
};

}  // namespace kopi::minlex::KOPI_KERNEL
