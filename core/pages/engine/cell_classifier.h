#pragma once

#include <algorithm>
#include <array>
#include <opencv2/dnn.hpp>
#include <vector>

#include "core/pages/engine/lattice.h"
#include "core/pages/engine/picture.h"

namespace kopi::pages {

// The chances that a cell is blank (0), holds each digit, or holds something else, such as a
// letter. They add up to 1.
inline constexpr int kOtherMarks = 10;
struct CellChances : std::array<float, kOtherMarks + 1> {
  float pencilled = 0;    // The part of a blank's chance that is for pencil marks.
  float small_print = 0;  // That of kOtherMarks for an app's candidates, or a cage's sum.
  float by_hand = 0;      // The chance that a digit, if there is one, is handwritten.

  int likeliest_digit() const {
    return static_cast<int>(std::max_element(begin() + 1, end() - 1) - begin());
  }
};
using GridChances = std::vector<CellChances>;

// Reads cells with the network that model/train.py makes.
class CellClassifier {
 public:
  CellClassifier();

  // Also turns `lattice`, which is square, so that its digits stand upright.
  GridChances read(const Picture& picture, Lattice& lattice);

 private:
  cv::Mat1f classify(const Picture& picture, const Lattice& lattice);

  cv::dnn::Net network_;
};

}  // namespace kopi::pages
