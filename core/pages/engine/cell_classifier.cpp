#include "core/pages/engine/cell_classifier.h"

#include <algorithm>
#include <cmath>
#include <opencv2/imgproc.hpp>
#include <span>
#include <vector>

#include "core/support/embedded_file.h"

namespace kopi::embedded {
std::span<const EmbeddedFile> digit_model();
}

namespace kopi::pages {
namespace {

// These and the scaling of a cell must agree with model/train.py.
constexpr int kCellSide = 32;
constexpr int kTurned = 11;  // The class of a digit that is not upright.
constexpr int kSmallPrint = 12;
constexpr int kByHand = 13;  // Pencil marks, and after them the handwritten digits.
constexpr int kClasses = 23;

double chances_in(const cv::Mat1f& chances, int first_class, int last_class) {
  return cv::sum(chances.colRange(first_class, last_class + 1))[0];
}

// Adds pencil marks to the blank, and handwriting to the digits. What is likelier print is read as
// print alone.
void include_handwriting(cv::Mat1f& cell) {
  const double print = chances_in(cell, 1, 9), hand = chances_in(cell, kByHand + 1, kByHand + 9);
  cell(0) += cell(kByHand);
  for (int digit = 1; digit <= 9; ++digit)
    cell(digit) +=
        print > hand ? static_cast<float>(cell(digit) * hand / print) : cell(kByHand + digit);
}

double median_of(std::vector<double> values) {
  const auto middle = values.begin() + std::ssize(values) / 2;
  std::nth_element(values.begin(), middle, values.end());
  return *middle;
}

// The network takes an even patch of any grey for a blank. But one that stands out from the paper
// around it, as no shadow does, may be a blot on a clue.
void doubt_blots(const std::vector<cv::Mat1b>& cells, int side, cv::Mat1f& chances) {
  const int count = side * side;
  std::vector<double> papers(count), ranges(count);
  std::vector<double> inks;
  for (int cell = 0; cell < count; ++cell) {
    const bool blank = chances(cell, 0) > 0.5;
    const cv::Mat1b middle = cells[cell](blank ? cv::Rect(10, 10, 12, 12) : cv::Rect(5, 5, 22, 22));
    papers[cell] = median_of({middle.begin(), middle.end()});
    double darkest = 0, lightest = 0;
    cv::minMaxLoc(cells[cell](cv::Rect(5, 5, 22, 22)), &darkest, &lightest);
    ranges[cell] = lightest - darkest;
    if (!blank) inks.push_back(ranges[cell]);
  }
  if (inks.empty()) return;
  const double step = 0.35 * median_of(inks);
  const double paper = median_of({papers.begin(), papers.end()});
  for (int cell = 0; cell < count; ++cell) {
    if (chances(cell, 0) > 0.5 && ranges[cell] < step) {  // A stain, or print from behind.
      chances.row(cell) *= 0.1;
      chances(cell, 0) += 0.9F;
    }
    if (chances(cell, 0) <= 0.5 || std::abs(papers[cell] - paper) <= step) continue;
    int around = 0, unlike = 0;
    for (int other = 0; other < count; ++other) {
      if (std::max(std::abs(other / side - cell / side), std::abs(other % side - cell % side)) != 1)
        continue;
      ++around;
      unlike += std::abs(papers[other] - papers[cell]) > step;
    }
    if (4 * unlike < 3 * around) continue;
    chances.row(cell) *= 0.9;
    chances(cell, kOtherMarks) += 0.1F;
  }
}

}  // namespace

CellClassifier::CellClassifier() {
  const std::string_view model = embedded::digit_model()[0].content;
  network_ = cv::dnn::readNetFromONNX(model.data(), model.size());
}

GridChances CellClassifier::read(const Picture& picture, Lattice& lattice) {
  cv::Mat1f best = classify(picture, lattice);
  if (chances_in(best, kOtherMarks, kTurned) > 0.5) {
    Lattice turned = lattice;
    for (int turn = 1; turn < 4; ++turn) {
      turned = turned.turned();
      const cv::Mat1f chances = classify(picture, turned);
      if (chances_in(chances, 1, 9) <= chances_in(best, 1, 9)) continue;
      best = chances;
      lattice = turned;
    }
  }
  GridChances result(best.rows);
  for (int cell = 0; cell < best.rows; ++cell) {
    std::copy_n(best[cell], result[cell].size(), result[cell].begin());
    result[cell][kOtherMarks] += best(cell, kTurned) + best(cell, kSmallPrint);
    result[cell].pencilled = best(cell, kByHand);
    result[cell].small_print = best(cell, kSmallPrint);
    result[cell].by_hand = static_cast<float>(chances_in(best.row(cell), kByHand + 1, kByHand + 9) /
                                              (chances_in(best.row(cell), 1, 9) + 1e-20));
  }
  return result;
}

// A row of chances for each cell.
cv::Mat1f CellClassifier::classify(const Picture& picture, const Lattice& lattice) {
  const int side = lattice.rows(), count = side * side;
  std::vector<cv::Mat1b> cells(count);
  std::vector<double> means(count), deviations(count);
  for (int cell = 0; cell < count; ++cell) {
    cells[cell] = picture.square(lattice.part(cell / side, cell % side, 1, 1).corners(), kCellSide);
    cv::Scalar mean, deviation;
    cv::meanStdDev(cells[cell], mean, deviation);
    means[cell] = mean[0];
    deviations[cell] = deviation[0];
  }
  std::vector<double> ranked = deviations;
  std::sort(ranked.begin(), ranked.end());
  // In a shadow, the contrast is that of the cells around.
  cv::Mat1d contrasts;
  cv::dilate(cv::Mat1d(side, side, deviations.data()), contrasts, {});

  cv::Mat1f chances = cv::Mat1f::zeros(count, kClasses);
  std::vector<int> inked;
  std::vector<cv::Mat> inputs;
  for (int cell = 0; cell < count; ++cell) {
    const double contrast = std::max(std::min(contrasts(cell), ranked[count * 3 / 4]), 1.0);
    double darkest = 0, lightest = 0;
    cv::minMaxLoc(cells[cell](cv::Rect(4, 4, kCellSide - 8, kCellSide - 8)), &darkest, &lightest);
    if (lightest - darkest < 0.1 * contrast) {
      chances(cell, 0) = 1;
      continue;
    }
    const double scale = 2 / (deviations[cell] + contrast);
    cells[cell].convertTo(inputs.emplace_back(), CV_32F, scale, -means[cell] * scale);
    inked.push_back(cell);
  }
  if (inked.empty()) return chances;
  network_.setInput(cv::dnn::blobFromImages(inputs));
  const cv::Mat output = network_.forward();
  for (int index = 0; index < output.rows; ++index) {
    cv::Mat1f row = chances.row(inked[index]);
    output.row(index).copyTo(row);
    include_handwriting(row);
  }
  doubt_blots(cells, side, chances);
  return chances;
}

}  // namespace kopi::pages
