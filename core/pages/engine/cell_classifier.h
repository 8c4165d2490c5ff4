#pragma once

#include <array>
#include <opencv2/dnn.hpp>
#include <vector>

#include "core/pages/engine/lattice.h"
#include "core/pages/engine/picture.h"

namespace kopi::pages {

// The chances that a cell is blank (0), holds each digit, or holds something else, such as pencil
// marks. They add up to 1.
inline constexpr int kOtherMarks = 10;
using CellChances = std::array<float, kOtherMarks + 1>;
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
