#pragma once

#include <cstdint>
#include <opencv2/core.hpp>
#include <optional>
#include <string>
#include <vector>

#include "core/grid/grid.h"
#include "core/pages/engine/lattice.h"

// Relates the words of a PDF page to the upright lattices on it.
namespace kopi::pages {

struct Word {
  cv::Rect2f box;  // In the pixels of the page's picture.
  std::string text;
};

// The digits from 1 to 9 that are written in each cell of a square lattice.
std::vector<std::string> digits_by_cell(const std::vector<Word>& words, const Lattice& lattice);

// All that is written in each cell.
struct Writing {
  std::vector<std::string> symbols;
  std::vector<int> sums;  // A small number in a corner, or 0.
  int on_lines = 0;       // Short, small words that lie across a line, such as an X or a V.

  int count_sums() const;
  bool has_only_digits() const;  // As symbols, from 1 to 9.
};
Writing writing_in(const std::vector<Word>& words, const Lattice& lattice);

// The digits that the symbols of a grid stand for; nothing if there are too many kinds. Numerals of
// any script keep their value.
std::optional<std::vector<std::uint8_t>> values_of(const std::vector<std::string>& symbols,
                                                   int side);

// Whether numbers stand at the ends of its rows or columns, and do not just count them.
bool has_numbers_around(const std::vector<Word>& words, const Lattice& lattice,
                        const std::vector<Lattice>& lattices);

// Whether the words outside the lattices spell out a puzzle, as one run or as rows with blanks.
bool has_typed_puzzle(const std::vector<Word>& words, const std::vector<Lattice>& lattices);

// For each lattice, the line of text just above it, or just below if that is the page's habit.
std::vector<std::string> captions(const std::vector<Word>& words,
                                  const std::vector<Lattice>& lattices);

}  // namespace kopi::pages
