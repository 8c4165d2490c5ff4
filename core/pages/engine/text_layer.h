#pragma once

#include <array>
#include <opencv2/core.hpp>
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

// The digits from 1 to 9 that are written in each cell.
std::array<std::string, kCells> digits_by_cell(const std::vector<Word>& words,
                                               const Lattice& lattice);

// Whether the words outside the lattices spell out a puzzle, as one run or as rows with blanks.
bool has_typed_puzzle(const std::vector<Word>& words, const std::vector<Lattice>& lattices);

// For each lattice, the line of text just above it, or just below if that is the page's habit.
std::vector<std::string> captions(const std::vector<Word>& words,
                                  const std::vector<Lattice>& lattices);

}  // namespace kopi::pages
