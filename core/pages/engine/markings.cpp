#include "core/pages/engine/markings.h"

#include <algorithm>
#include <cmath>
#include <opencv2/imgproc.hpp>

namespace kopi::pages {
namespace {

// All distances here are in pixels, of which a cell has this many.
constexpr int kFlatCell = 48;

// The part of a cell that lies along one of its lines.
struct Margin {
  const uchar* corner;
  int outward, onward;

  int at(int away, int along) const { return corner[away * outward + along * onward]; }

  struct Run {
    int least = 255, most = 0, sum = 0;
  };
  Run run(int away, int from, int to) const {
    Run run;
    for (int along = from; along < to; ++along) {
      const int ink = at(away, along);
      run = {std::min(run.least, ink), std::max(run.most, ink), run.sum + ink};
    }
    return run;
  }

  // Ink that is not part of the solid line: it has gaps, or paper lies between the two.
  float inset() const {
    float best = 0;
    for (int away = 2, solid = 255; away < 10; ++away) {
      const Run first = run(away, 13, 24), second = run(away, 24, 35);
      solid = std::min(solid, std::max(first.least, second.least));
      best = std::max(best, (first.sum + second.sum) / 22.0F - solid);
    }
    return best;
  }

  float bump() const {
    int best = 0;
    const auto flank = [&](int away) {
      return std::max(run(away, 6, 13).most, run(away, 35, 42).most);
    };
    for (int away = 3; away < 7; ++away) {
      const int flanks = std::max(flank(away), flank(away - 1));  // The line may be jagged.
      best = std::max(best, run(away, 17, 31).most - flanks);
    }
    return best;
  }

  float lopsidedness() const { return std::abs(run(4, 8, 15).most - run(4, 33, 40).most); }
};

}  // namespace

float quantile(std::vector<float> values, float share) {
  if (values.empty()) return 0;
  const auto place = values.begin() + static_cast<int>(share * (values.size() - 1));
  std::nth_element(values.begin(), place, values.end());
  return *place;
}

Markings::Markings(const Picture& picture, const Lattice& lattice)
    : side_(lattice.rows()), ink_(side_ * kFlatCell, side_ * kFlatCell) {
  // A hairline must not fall between two samples.
  const double length = std::max(cv::norm(lattice.rightward()), cv::norm(lattice.downward()));
  const int sampled = length > 1.15 * kFlatCell ? 2 * kFlatCell : kFlatCell;
  std::vector<float> spreads;
  for (int cell = 0; cell < side_ * side_; ++cell) {
    const int row = cell / side_, column = cell % side_;
    cv::Mat1b square = picture.square(lattice.part(row, column, 1, 1).corners(), sampled);
    cv::resize(square, square, {kFlatCell, kFlatCell}, 0, 0, cv::INTER_AREA);
    if (lattice.lines == Lines::kDark) cv::bitwise_not(square, square);
    square.copyTo(ink_(cv::Rect(cv::Point(column, row) * kFlatCell, square.size())));
    std::vector<float> samples;
    samples.reserve(64);
    for (int index = 0; index < 64; ++index)
      samples.push_back(square(10 + index / 8 * 4, 10 + index % 8 * 4));
    shades_.push_back(quantile(samples, 0.25));
    spreads.push_back(quantile(samples, 0.5) - quantile(samples, 0.1));
  }
  noise_ = quantile(spreads, 0.4);
  for (int cell = 0; cell < side_ * side_; ++cell) {
    if (cell % side_ > 0) edges_.push_back(measure(cell - 1, cell));
    if (cell >= side_) edges_.push_back(measure(cell - side_, cell));
  }
  // A renderer rounds widths to pixels, so one thin line may be twice as wide as the next.
  const auto line_of = [&](const Edge& edge) {
    const auto [first, second] = edge.cells;
    return second == first + 1 ? first % side_ : side_ - 1 + first / side_;
  };
  std::vector<float> thinnest(2 * side_ - 2, 1e9);
  for (const Edge& edge : edges_)
    thinnest[line_of(edge)] = std::min(thinnest[line_of(edge)], edge.weight);
  const float heavy_throughout = 2.2F * quantile(thinnest, 0.25);
  for (Edge& edge : edges_)
    edge.relief = edge.weight - std::min(thinnest[line_of(edge)], heavy_throughout);
}

Markings::Edge Markings::measure(int first, int second) const {
  const bool upright = second == first + 1;
  const int outward = upright ? 1 : ink_.cols, onward = upright ? ink_.cols : 1;
  const uchar* corner = &ink_(second / side_ * kFlatCell, second % side_ * kFlatCell);
  const Margin before{corner - outward, -outward, onward}, after{corner, outward, onward};
  std::vector<float> widths;
  widths.reserve(8);
  for (int along = 13; along < 35; along += 3) {
    float width = 0;
    for (int away = 0; away < 5; ++away) {
      width += std::max(0.0F, before.at(away, along) - shades_[first]) +
               std::max(0.0F, after.at(away, along) - shades_[second]);
    }
    widths.push_back(width);
  }
  // A shadow dims the line as it does the paper.
  const float light = std::max(0.3F, 1 - (shades_[first] + shades_[second]) / 510);
  return {{first, second},
          quantile(widths, 0.3) / light,
          0,
          std::abs(shades_[first] - shades_[second]),
          {before.inset(), after.inset()},
          {before.bump(), after.bump()},
          std::min(before.lopsidedness(), after.lopsidedness())};
}

cv::Mat1b Markings::inside(int cell, float margin) const {
  const int near = cvRound(margin * kFlatCell), width = kFlatCell - 2 * near;
  return ink_({cell % side_ * kFlatCell + near, cell / side_ * kFlatCell + near, width, width});
}

bool Markings::is_inked(int cell, float margin) const {
  double least = 0, most = 0;
  cv::minMaxLoc(inside(cell, margin), &least, &most);
  return most - least > faintest_mark();
}

bool Markings::is_symmetric(int cell) const {
  cv::Mat1b blurred, upturned;
  cv::blur(inside(cell, 0.21).clone(), blurred, {5, 5});
  cv::flip(blurred, upturned, -1);
  const double ink = cv::mean(cv::abs(blurred - shades_[cell]))[0];
  return cv::norm(blurred, upturned, cv::NORM_L1) / upturned.total() < 0.8 * ink;
}

float Markings::slant(int row, int column, bool rising) const {
  float weaker = 255;
  for (const int way : {-1, 1}) {
    const auto ink_off_by = [&](int offset) {
      float sum = 0;
      for (int along = 8; along < 16; ++along) {
        const float x = way * (along + offset + 0.5F), y = way * (along - offset + 0.5F);
        sum += ink_(cvFloor(row * kFlatCell + (rising ? -y : y)), cvFloor(column * kFlatCell + x));
      }
      return sum / 8;
    };
    const float line = std::max({ink_off_by(-1), ink_off_by(0), ink_off_by(1)});
    weaker = std::min(weaker, line - std::max(std::min(ink_off_by(-4), ink_off_by(-2)),
                                              std::min(ink_off_by(2), ink_off_by(4))));
  }
  return weaker;
}

std::pair<Picture, Lattice> Markings::without_diagonals() const {
  constexpr int kHalfWidth = 4, kBeyond = 3, kEnd = kHalfWidth + kBeyond;
  cv::Mat1b ink = ink_.clone();
  const int last = ink.rows - 1;
  for (int pass = 0; pass < 2; ++pass) {
    const cv::Mat1b before = ink.clone();
    for (int off = -kHalfWidth; off <= kHalfWidth; ++off) {
      std::vector<float> peaks;
      for (int y = kEnd, x = y + off; y <= last - kEnd; ++y, ++x)
        peaks.push_back(std::max({before(y, x - 1), before(y, x), before(y, x + 1)}));
      // What is darker than the line, or goes on to both sides of it, is a stroke of a digit.
      const float darkest = quantile(peaks, 0.7) + faintest_mark() / 2;
      for (int y = kEnd, x = y + off; y <= last - kEnd; ++y, ++x) {
        if (before(y, x) > darkest) continue;
        ink(y, x) = std::min(
            {before(y, x), before(y - kBeyond, x + kBeyond), before(y + kBeyond, x - kBeyond)});
      }
    }
    cv::flip(ink, ink, 1);
  }
  return {Picture(cv::Mat1b(~ink)), Lattice::filling(ink.rows, side_)};
}

}  // namespace kopi::pages
