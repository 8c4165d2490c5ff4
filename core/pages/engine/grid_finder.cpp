#include "core/pages/engine/grid_finder.h"

#include <algorithm>
#include <cmath>
#include <opencv2/imgproc.hpp>
#include <optional>

#include "core/pages/engine/line_tracing.h"

namespace kopi::pages {
namespace {

constexpr int kSmallestCell = 9;  // Pixels on a side.
constexpr int kTriesForATable = 4;

// White where a line might be: whatever is narrow, and stands out from the noise.
cv::Mat1b thin_ink(const cv::Mat1b& pixels, Lines lines) {
  cv::Mat1b contrast;
  cv::morphologyEx(pixels, contrast, lines == Lines::kDark ? cv::MORPH_BLACKHAT : cv::MORPH_TOPHAT,
                   cv::Mat1b::ones(7, 7));
  std::vector<uchar> sample;
  for (std::size_t index = 0; index < contrast.total(); index += 101) {
    sample.push_back(contrast.data[index]);
  }
  const auto median = sample.begin() + sample.size() / 2;
  std::nth_element(sample.begin(), median, sample.end());
  return contrast > 3 + 2 * *median;
}

// The cell that a hole in the ink would be, if it is near enough to a parallelogram.
std::optional<Lattice> as_cell(const std::vector<cv::Point>& hole, float scale, Lines lines) {
  const double area = cv::contourArea(hole, true);
  if (area < kSmallestCell * kSmallestCell) return std::nullopt;  // Outer borders are negative.
  std::vector<cv::Point> hull, corners;
  cv::convexHull(hole, hull);
  cv::approxPolyDP(hull, corners, 0.16 * std::sqrt(area), true);
  if (corners.size() != 4) return std::nullopt;
  const double enclosed = cv::contourArea(corners), whole = cv::contourArea(hull);
  if (enclosed < 0.8 * whole || area < 0.6 * whole) return std::nullopt;

  std::vector<cv::Point2f> points(corners.begin(), corners.end());
  for (cv::Point2f& point : points) point /= scale;
  Lattice cell{(cv::Mat_<cv::Point2f>(2, 2) << points[0], points[1], points[3], points[2]), lines};
  cv::Point2f right = cell.rightward(), down = cell.downward();
  const cv::Point2f centre = cell.centre();
  const double width = cv::norm(right), height = cv::norm(down);
  const double twist = cv::norm(points[0] + points[2] - points[1] - points[3]);
  if (std::max(width, height) > 2.5 * std::min(width, height) || twist > 0.2 * width ||
      std::abs(right.dot(down)) > 0.45 * width * height) {
    return std::nullopt;
  }
  // The hole ends at the ink, and the cell in the middle of it.
  right *= 1 + 2 / (scale * width);
  down *= 1 + 2 / (scale * height);
  cell.nodes << centre - (right + down) / 2, centre + (right - down) / 2,
      centre - (right - down) / 2, centre + (right + down) / 2;
  return cell.turned_towards({1, 0});
}

// Where in a larger lattice nine rows have heavy lines between their three bands. Neighbouring
// grids, and rows of labels, may touch a puzzle.
std::vector<int> first_rows_of_puzzles(const Picture& picture, const Lattice& lattice) {
  if (lattice.rows() == 9) return {0};
  cv::Mat1f weights;
  cv::sort(horizontal_edge_weights(picture, lattice), weights, cv::SORT_EVERY_ROW);
  const cv::Mat1f line = weights.col(weights.cols / 2);
  const auto clarity = [&](int top) {
    if (top + 9 > lattice.rows()) return 0.0F;
    float thin = 1;
    for (const int row : {1, 2, 4, 5, 7, 8}) thin = std::max(thin, line(top + row));
    return std::min({line(top), line(top + 3), line(top + 6), line(top + 9)}) / thin;
  };
  std::vector<int> tops;
  for (int top = 0; top + 9 <= lattice.rows(); ++top) {
    if (clarity(top) < 1.1) continue;
    tops.push_back(top);
    top += 8;
  }
  return tops;
}

std::vector<Lattice> puzzles_within(const Picture& picture, const Lattice& lattice) {
  if (lattice.rows() < 9 || lattice.columns() < 9) return {};
  std::vector<Lattice> puzzles;
  const std::vector<int> lefts = first_rows_of_puzzles(picture, lattice.turned());
  for (const int top : first_rows_of_puzzles(picture, lattice)) {
    for (const int left : lefts) puzzles.push_back(lattice.part(top, left, 9, 9));
  }
  return puzzles;
}

bool any_covers(const std::vector<Lattice>& lattices, cv::Point2f point) {
  return std::any_of(lattices.begin(), lattices.end(),
                     [&](const Lattice& lattice) { return lattice.distance_to(point) < 0; });
}

// Each cell of a table leads to the same table, unless its lines are hard to follow. Squared paper
// gets no second try, as it has thousands of cells.
bool tried_enough(const std::vector<Lattice>& tables, const Lattice& cell) {
  const double width = cv::norm(cell.rightward());
  int tries = 0;
  for (const Lattice& table : tables) {
    if (table.lines != cell.lines || table.distance_to(cell.centre()) >= 0) continue;
    if (std::abs(cv::norm(table.rightward()) - width) > 0.5 * width) continue;
    tries += table.nodes.total() > 400 ? kTriesForATable : 1;
  }
  return tries >= kTriesForATable;
}

}  // namespace

std::vector<Lattice> find_lattices(const Picture& picture) {
  std::vector<Lattice> found, tables;
  for (const Lines lines : {Lines::kDark, Lines::kLight}) {
    for (auto level = picture.levels().rbegin(); level != picture.levels().rend(); ++level) {
      cv::Mat1b ink = thin_ink(level->pixels, lines);
      for (const Lattice& puzzle : found) {
        std::vector<cv::Point> outline;
        for (const cv::Point2f corner : puzzle.corners()) outline.push_back(corner * level->scale);
        cv::fillConvexPoly(ink, outline, 0);
      }
      std::vector<std::vector<cv::Point>> contours;
      cv::findContours(ink, contours, cv::RETR_LIST, cv::CHAIN_APPROX_SIMPLE);
      for (const std::vector<cv::Point>& contour : contours) {
        const std::optional<Lattice> cell = as_cell(contour, level->scale, lines);
        if (!cell || any_covers(found, cell->centre()) || tried_enough(tables, *cell)) continue;
        const Lattice table = grow(picture, *cell);
        if (table.rows() < 3 || table.columns() < 3) continue;
        tables.push_back(table);
        for (const Lattice& puzzle : puzzles_within(picture, table)) {
          if (!any_covers(found, puzzle.centre())) found.push_back(puzzle);
        }
      }
    }
  }
  std::stable_sort(tables.begin(), tables.end(), [](const Lattice& a, const Lattice& b) {
    return a.nodes.total() > b.nodes.total();
  });
  for (const Lattice& table : tables) {
    const auto overlaps = [&](const Lattice& other) {
      return table.distance_to(other.centre()) < 0 || other.distance_to(table.centre()) < 0;
    };
    if (std::none_of(found.begin(), found.end(), overlaps)) found.push_back(table);
  }
  return found;
}

bool has_shaded_pattern(const Picture& picture, const Lattice& lattice, const Grid& grid) {
  int mixed_boxes = 0;
  for (int box = 0; box < kSide; ++box) {
    cv::Mat1d places, greys, slope;
    for (int cell = 0; cell < kSide; ++cell) {
      const int row = box / 3 * 3 + cell / 3, column = box % 3 * 3 + cell % 3;
      if (grid.at(row, column) != 0) continue;
      const cv::Mat1b pixels = picture.square(lattice.part(row, column, 1, 1).corners(), 16);
      places.push_back(cv::Mat1d(cv::Matx13d(row, column, 1)));
      greys.push_back(cv::mean(pixels(cv::Rect(5, 5, 6, 6)))[0]);
    }
    if (greys.rows < 4) continue;
    // Uneven light is a slope across a box, and shading is what remains.
    cv::solve(places, greys, slope, cv::DECOMP_SVD);
    double darkest = 0, lightest = 0;
    cv::minMaxLoc(greys - places * slope, &darkest, &lightest);
    mixed_boxes += lightest - darkest > 15;
  }
  return mixed_boxes >= 4;
}

bool has_irregular_boxes(const Picture& picture, const Lattice& lattice) {
  cv::Mat1f weights, ranked;  // The eight inner lines of one direction, and then of the other.
  cv::vconcat(horizontal_edge_weights(picture, lattice).rowRange(1, 9),
              horizontal_edge_weights(picture, lattice.turned()).rowRange(1, 9), weights);
  cv::sort(weights.reshape(1, 1), ranked, cv::SORT_EVERY_ROW);
  // At least a quarter of the edges are heavy, whatever the shapes.
  const float thin = ranked(ranked.cols / 4), heavy = ranked(ranked.cols * 7 / 8);
  if (heavy < 1.4 * thin) return false;
  int heavy_inside_boxes = 0, thin_between_boxes = 0;
  for (int line = 0; line < weights.rows; ++line) {
    const int count = cv::countNonZero(weights.row(line) > (thin + heavy) / 2);
    if (line % 8 % 3 == 2) {
      thin_between_boxes += 9 - count;
    } else {
      heavy_inside_boxes += count;
    }
  }
  return heavy_inside_boxes >= 8 && thin_between_boxes >= 4;
}

}  // namespace kopi::pages
