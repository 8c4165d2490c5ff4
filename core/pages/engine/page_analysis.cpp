#include "core/pages/engine/page_analysis.h"

#include <fmt/format.h>
#include <turbojpeg.h>

#include <algorithm>
#include <array>
#include <memory>
#include <numeric>
#include <opencv2/imgproc.hpp>
#include <optional>
#include <stdexcept>
#include <string>

#include "core/grid/solver.h"
#include "core/pages/engine/grid_choice.h"
#include "core/pages/engine/grid_finder.h"
#include "core/puzzle/board_solver.h"

namespace kopi::pages {
namespace {

constexpr int kFewestClues = 8;
constexpr int kLargestPuzzle = 25;
constexpr int kCropSide = 300;
constexpr const char* kEmpty = "it is empty, or nearly";
constexpr const char* kCutOff = "it is cut off";

// A table on the page: a puzzle, or something like one with a reason to leave it out, or neither.
struct Finding {
  Lattice lattice;
  std::optional<PageGrid> puzzle;
  std::string fault;
};

// Whether the picture has a part of the lattice, less a margin. All are in cells.
bool is_shown(const Picture& picture, const Lattice& lattice, cv::Rect2f part, float margin) {
  for (const float row : {part.y + margin, part.br().y - margin}) {
    for (const float column : {part.x + margin, part.br().x - margin}) {
      if (!picture.contains(lattice.at(row, column))) return false;
    }
  }
  return true;
}

Finding read_puzzle(const Picture& picture, Lattice lattice, const std::vector<Word>& words,
                    CellClassifier& classifier) {
  GridChances chances = classifier.read(picture, lattice);
  if (!is_shown(picture, lattice, {0, 0, 9, 9}, 0.45)) return {lattice, {}, kCutOff};
  const std::array<std::string, kCells> written = digits_by_cell(words, lattice);
  Grid text;
  int marked = 0, marked_in_text = 0;
  for (int cell = 0; cell < kCells; ++cell) {
    const std::string& digits = written[cell];
    // Bold type may be one digit printed twice.
    if (!digits.empty() && digits.find_first_not_of(digits[0]) == digits.npos) {
      text.cells[cell] = digits[0] - '0';
    }
    if (chances[cell][kOtherMarks] > 0.9) {
      ++marked;
      marked_in_text +=
          !digits.empty() && (text.cells[cell] == 0 || chances[cell][text.cells[cell]] < 1e-4);
    }
    if (!is_shown(picture, lattice, cv::Rect2f(cv::Rect(cell % kSide, cell / kSide, 1, 1)), 0.25)) {
      for (float& chance : chances[cell]) chance = 0.9F * chance + 0.1F / (kOtherMarks + 1);
    }
  }
  const PageGrid puzzle = choose_with_text(chances, text);
  const Solutions solutions = solve(puzzle.grid.board()).solutions;
  const bool proper = solutions == Solutions::kOne;
  // Ink over a sound text layer is a watermark or a stamp, and only makes its cells doubtful.
  if (marked_in_text > 0 || (marked >= 3 && !(proper && puzzle.grid == text))) {
    return {lattice, {}, "it has pencil marks, cages or other signs besides the digits"};
  }
  if (!proper && has_irregular_boxes(picture, lattice)) {
    return {lattice, {}, "its boxes are irregular"};
  }
  // In a doubtful reading, shadows and a missed clue are the likelier cause.
  const bool clear = !puzzle.doubtful || puzzle.doubtful->size() == 1;
  if (solutions == Solutions::kMany && clear &&
      has_shaded_pattern(picture, lattice, *puzzle.grid.classic())) {
    return {lattice, {}, "its shading or diagonals show extra rules"};
  }
  if (puzzle.grid.clues() < kFewestClues) return {lattice, {}, kEmpty};
  return {lattice, puzzle};
}

Finding examine(const Picture& picture, const Lattice& lattice, const std::vector<Word>& words,
                CellClassifier& classifier) {
  if (is_nine_by_nine(lattice)) return read_puzzle(picture, lattice, words, classifier);
  const int rows = lattice.rows(), columns = lattice.columns();
  if (rows == 3 && columns == 3) {
    // Perhaps the boxes of a grid whose thin lines are too faint to follow.
    Finding boxes = read_puzzle(picture, lattice.divided(3), words, classifier);
    return boxes.puzzle && boxes.puzzle->grid.clues() >= 17 ? boxes : Finding{lattice};
  }
  const double shape = cv::norm(lattice.rightward()) / cv::norm(lattice.downward());
  const bool at_edge = !is_shown(picture, lattice, cv::Rect2f(0, 0, columns, rows), -0.7);
  const int longer = std::max(rows, columns);
  if (shape < 0.6 || shape > 1.7) return {lattice};
  if (longer == 9 || (longer < 9 && at_edge && rows != columns)) return {lattice, {}, kCutOff};
  if (rows == columns && rows <= kLargestPuzzle)
    return {lattice, {}, fmt::format("it is {0}×{0}, not 9×9", rows)};
  return {lattice};
}

// Puts the findings in rows from left to right, on the page as most of its digits stand.
void sort_for_reading(std::vector<Finding>& findings) {
  cv::Point2f right(1e-3, 0);
  for (const Finding& finding : findings) {
    if (finding.puzzle) right += finding.lattice.rightward();
  }
  right /= cv::norm(right);
  const cv::Point2f down(-right.y, right.x);
  for (Finding& finding : findings) {
    if (!finding.puzzle) finding.lattice = finding.lattice.turned_towards(right);
  }
  const auto along = [](cv::Point2f axis) {
    return [axis](const Finding& finding) { return finding.lattice.centre().dot(axis); };
  };
  std::ranges::sort(findings, {}, along(down));
  for (auto first = findings.begin(), last = first; first != findings.end(); first = last) {
    const float half = cv::norm(first->lattice.downward()) * first->lattice.rows() / 2;
    const float bottom = along(down)(*first) + half;
    last = std::find_if(first + 1, findings.end(),
                        [&](const Finding& other) { return along(down)(other) > bottom; });
    std::ranges::sort(first, last, {}, along(right));
  }
}

std::string encode_jpeg(const cv::Mat1b& pixels) {
  const std::unique_ptr<void, decltype(&tjDestroy)> turbo(tjInitCompress(), tjDestroy);
  unsigned long size = tjBufSize(pixels.cols, pixels.rows, TJSAMP_GRAY);
  std::string jpeg(size, 0);
  auto* bytes = reinterpret_cast<uchar*>(jpeg.data());
  if (tjCompress2(turbo.get(), pixels.data, pixels.cols, 0, pixels.rows, TJPF_GRAY, &bytes, &size,
                  TJSAMP_GRAY, 60, TJFLAG_NOREALLOC) != 0) {
    throw std::runtime_error(tjGetErrorStr2(turbo.get()));
  }
  jpeg.resize(size);
  return jpeg;
}

std::string crop(const Picture& picture, const Lattice& lattice) {
  const float near = -0.2, far = 9.2;
  return encode_jpeg(picture.square(
      {lattice.at(near, near), lattice.at(near, far), lattice.at(far, far), lattice.at(far, near)},
      kCropSide));
}

}  // namespace

Page analyse_page(const cv::Mat1b& pixels, const std::vector<Word>& words,
                  CellClassifier& classifier, bool with_pictures) {
  if (std::min(pixels.rows, pixels.cols) < kSide) return {};
  const Picture picture(pixels);
  std::vector<Finding> findings;
  for (const Lattice& lattice : find_lattices(picture)) {
    Finding finding = examine(picture, lattice, words, classifier);
    if (finding.puzzle || !finding.fault.empty()) findings.push_back(std::move(finding));
  }
  sort_for_reading(findings);
  std::vector<Lattice> lattices(findings.size());
  std::ranges::transform(findings, lattices.begin(), &Finding::lattice);
  const std::vector<std::string> titles = captions(words, lattices);

  Page page;
  double main_size = 0;
  for (std::size_t index = 0; index < findings.size(); ++index) {
    Finding& finding = findings[index];
    const std::string& title = titles[index];
    if (finding.puzzle) {
      finding.puzzle->caption = title;
      if (with_pictures) finding.puzzle->picture = crop(picture, finding.lattice);
      page.grids.push_back(std::move(*finding.puzzle));
    } else {
      const std::string name = title.empty() ? "a grid" : fmt::format("the grid \"{}\"", title);
      page.notices.push_back({finding.fault == kEmpty ? "empty_grid" : "grid_left_out",
                              name + " was left out: " + finding.fault});
      // What is cut off beside the middle of a photo is a neighbour of the grid that was meant.
      const std::vector<cv::Point2f> outline = finding.lattice.corners();
      const bool is_central =
          cv::pointPolygonTest(outline, cv::Point2f(pixels.cols, pixels.rows) / 2, false) > 0;
      const double size = is_central                 ? pixels.total()
                          : finding.fault == kCutOff ? 0
                                                     : cv::contourArea(outline);
      if (size > main_size) page.cause = page.notices.back().message;
      main_size = std::max(main_size, size);
    }
  }
  if (has_typed_puzzle(words, lattices))
    page.notices.push_back(
        {"unknown_layout", "what may be a puzzle without ruled lines was not read"});
  return page;
}

}  // namespace kopi::pages
