// Compiled against the header of release 1.0, and run with the present library.
#include <dlfcn.h>
#include <gtest/gtest.h>

#include <stdexcept>

#include "../data/release-1.0/include/kopi/kopi.h"

namespace {

constexpr const char* kGrid =
    "53..7....6..195....98....6.8...6...34..8.3..17...2...6.6....28....419..5....8..79";
constexpr const char* kTransposed =
    "56.847...3.9...6....8.......1..8..4.79.6.2.18.5..3..9.......2....6...8.7...316.59";

TEST(ReleasedHeader, FindsTheLibraryUnderItsReleasedName) {
  EXPECT_NE(dlopen("libkopi.so.1", RTLD_NOW | RTLD_NOLOAD), nullptr);
}

TEST(ReleasedHeader, GetsTheReleasedAnswers) {
  EXPECT_EQ(kopi::canonical_form(kGrid),
            "........1.....2.34156...27......8.......51..232974......16..9....34..7..28.91.45.");
  EXPECT_EQ(kopi::canonical_hash(kGrid),
            "febb82100fbf96f76032f49e50ab427df039361e51cd0dbcbc90a7f243cf64b2");
  EXPECT_EQ(kopi::steps_between(kGrid, kTransposed), std::vector<std::string>{"F"});
  EXPECT_EQ(kopi::steps_between(kGrid, std::string(81, '.')), std::nullopt);
  EXPECT_THROW(static_cast<void>(kopi::canonical_form("123")), std::invalid_argument);
}

}  // namespace
