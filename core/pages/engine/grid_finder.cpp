#include "core/pages/engine/grid_finder.h"

#include <algorithm>
#include <cmath>
#include <opencv2/imgproc.hpp>
#include <optional>

#include "core/pages/engine/line_tracing.h"
#include "core/pages/engine/markings.h"
#include "core/puzzle/board.h"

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

// Whether the lines that `weights` has the edges of are heavy after every `band` rows, and only so.
bool has_bands(const cv::Mat1f& weights, int band = 3) {
  float thin = 1, heavy = 1e9;
  for (int row = 0; row < weights.rows; ++row) {
    const float line = quantile({weights[row], weights[row] + weights.cols}, 0.5);
    if (row % band == 0) heavy = std::min(heavy, line);
    if (row % band != 0) thin = std::max(thin, line);
  }
  return heavy >= 1.1 * thin;
}

// Neighbouring grids, and rows of labels, may touch a puzzle. Those of a samurai share a box.
std::vector<Lattice> puzzles_within(const Picture& picture, const Lattice& lattice) {
  const int rows = lattice.rows(), columns = lattice.columns();
  if (rows < 9 || columns < 9) return {};
  if (rows == 9 && columns == 9) return {lattice};
  const cv::Mat1f across = horizontal_edge_weights(picture, lattice);
  const cv::Mat1f upright = horizontal_edge_weights(picture, lattice.turned());
  const float faintest = 0.15 * quantile({across.begin(), across.end()}, 0.5);
  std::vector<cv::Rect> taken;
  std::vector<Lattice> puzzles;
  for (int top = 0; top + 9 <= rows; ++top) {
    for (int left = 0; left + 9 <= columns; ++left) {
      const cv::Rect place(left, top, 9, 9);
      const cv::Mat1f level = across(cv::Rect(left, top, 9, 10));
      const cv::Mat1f plumb = upright(cv::Rect(rows - 9 - top, left, 9, 10));
      const int gaps = cv::countNonZero(level <= faintest) + cv::countNonZero(plumb <= faintest);
      const auto clashes = [&](const cv::Rect& other) { return (place & other).area() > 9; };
      if ((rows > 9 && !has_bands(level)) || (columns > 9 && !has_bands(plumb)) ||
          (std::min(rows, columns) >= 12 && gaps >= 10) || std::ranges::any_of(taken, clashes)) {
        continue;
      }
      taken.push_back(place);
      puzzles.push_back(lattice.part(top, left, 9, 9));
    }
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

bool is_part_of_grid(const Picture& picture, const Lattice& table) {
  for (const Lattice& turned : {table, table.turned()}) {
    const int side = turned.rows();
    const cv::Mat1f weights = horizontal_edge_weights(picture, turned);
    for (int band = 2; band <= side / 2 && side > kMinSide; ++band) {
      if (side % band == 0 && has_bands(weights, band)) return true;
    }
  }
  return false;
}

}  // namespace kopi::pages
