#include "core/symmetry/hash.h"

#include <gtest/gtest.h>

#include "core/symmetry/canonical.h"

namespace kopi {
namespace {

Grid first_sample_form() {
  return canonical_form(Grid::parse(
      ".....1...1.........2.....8..........8....9................7.......2...1.2...4...."));
}

TEST(Hash, IsThePublishedOneForTheFirstSamplePuzzle) {
  EXPECT_EQ(to_hex(hash_of(first_sample_form())),
            "785ecf7d3817a636d449abf5a109b713cc6cdbb1170c5fefe80ece7664fe827f");
}

TEST(Hash, WritesBlanksAsDots) {
  EXPECT_EQ(hash_of(Grid{}), sha256(std::string(kCells, '.')));
}

TEST(Hash, KeyIsTheFirstEightBytesBigEndian) {
  EXPECT_EQ(key_of(first_sample_form()), 0x785ecf7d3817a636);
  EXPECT_EQ(key_of(Digest{0xFF, 0xFF, 0xFF, 0xFF, 0xFF, 0xFF, 0xFF, 0xFE, 0x12}), -2);
}

}  // namespace
}  // namespace kopi
