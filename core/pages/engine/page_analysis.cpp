#include "core/pages/engine/page_analysis.h"

#include <fmt/format.h>
#include <turbojpeg.h>

#include <algorithm>
#include <memory>
#include <opencv2/imgproc.hpp>
#include <optional>
#include <stdexcept>
#include <string>

#include "core/pages/engine/grid_finder.h"
#include "core/pages/engine/grid_reading.h"
#include "core/pages/engine/upright.h"
#include "core/puzzle/board_solver.h"
#include "core/puzzle/rule_words.h"

namespace kopi::pages {
namespace {

constexpr int kCropSide = 300;

// Whether several cells just outside the lattice have a mark to themselves, as a word has not.
bool has_marks_around(const Picture& picture, Lattice lattice) {
  int marks = 0;
  for (int turn = 0; turn < 4; ++turn, lattice = lattice.turned()) {
    for (int column = 0; column < lattice.columns(); ++column) {
      const cv::Mat1b cell =
          picture.square({lattice.at(-0.9, column), lattice.at(-0.9, column + 1),
                          lattice.at(-0.15, column + 1), lattice.at(-0.15, column)},
                         24);
      const auto contrast = [&](int from, int to) {
        double darkest = 0, lightest = 0;
        cv::minMaxLoc(cell.colRange(from, to), &darkest, &lightest);
        return lightest - darkest;
      };
      marks += contrast(8, 16) > 40 + 2 * std::max(contrast(0, 4), contrast(20, 24));
    }
  }
  return marks >= 4;
}

// Leaves a puzzle out if what stands around it shows it to be another variant. Its caption, or else
// its page, may also name a rule that is not drawn.
void heed_surroundings(Finding& finding, const std::string& caption, const Picture& picture,
                       const std::vector<Word>& words, const std::vector<Lattice>& lattices) {
  const Board board = finding.puzzle->grid.board();
  const auto shares_a_box = [&](const Lattice& other) {
    return other.centre() != finding.lattice.centre() && other.overlaps(finding.lattice);
  };
  // The grids of a samurai have one solution only together.
  if (board.clues() == std::ssize(board.cells) || std::ranges::any_of(lattices, shares_a_box))
    return;
  NamedRules named = rules_named_in(caption);
  std::optional<Board> ruled = under_heading(board, named);
  const bool open = ruled && solve(*ruled).solutions == Solutions::kMany;
  if (open) {
    std::string page;
    for (const Word& word : words) page += word.text + ' ';
    named = rules_named_in(page);
    ruled = under_heading(board, named);
  }
  if (has_numbers_around(words, finding.lattice, lattices) ||
      (open && has_marks_around(picture, finding.lattice))) {
    finding = {finding.lattice, {}, "it is another variant, with clues outside it"};
  } else if (ruled) {
    finding.puzzle->grid = *ruled;
  } else {
    const std::string_view rule = named.lacking_in(board);
    finding = {finding.lattice,
               {},
               fmt::format("it is another variant{}{}", rule.empty() ? "" : ": ", rule)};
  }
}

// Whether most of the cells that the picture shows have something in them.
bool is_mostly_filled(const Picture& picture, const Lattice& lattice) {
  const auto contrast = [](const cv::Mat1b& pixels) {
    double darkest = 0, lightest = 0;
    cv::minMaxLoc(pixels, &darkest, &lightest);
    return lightest - darkest;
  };
  int balance = 0;
  for (int cell = 0; cell < lattice.rows() * lattice.columns(); ++cell) {
    const Lattice place = lattice.part(cell / lattice.columns(), cell % lattice.columns(), 1, 1);
    if (!picture.contains(place.centre())) continue;
    const cv::Mat1b pixels = picture.square(place.corners(), 16);
    balance += 2 * contrast(pixels(cv::Rect(4, 4, 8, 8))) > contrast(pixels) ? 1 : -2;
  }
  return balance > 0;
}

// A filled table beside a puzzle is yesterday's answer, a calendar or a piece of text, if it is
// small or has a few cells in no boxes. It takes both to overlook what shows signs of a variant.
void drop_filled_tables(std::vector<Finding>& findings, const Picture& picture) {
  const auto cell_size = [](const Lattice& one) {
    return std::min(cv::norm(one.rightward()), cv::norm(one.downward()));
  };
  double largest = 0;
  for (const Finding& finding : findings) {
    if (finding.puzzle) largest = std::max(largest, cell_size(finding.lattice));
  }
  std::erase_if(findings, [&](const Finding& finding) {
    const Lattice& table = finding.lattice;
    if (finding.puzzle || largest == 0 || !is_mostly_filled(picture, table)) return false;
    const bool is_small = cell_size(table) < 0.85 * largest;
    const bool is_scrap =
        std::max(table.rows(), table.columns()) < kSide && !is_part_of_grid(picture, table);
    const bool is_unruled = finding.fault == kCutOff || finding.fault.ends_with("no boxes");
    return is_unruled ? is_small || is_scrap : is_small && is_scrap;
  });
}

// Puts the findings in rows from left to right, on the page as most of its digits stand.
void sort_for_reading(std::vector<Finding>& findings) {
  cv::Point2f right(1e-3, 0), below(0, 1e-3);
  for (const Finding& finding : findings) {
    if (!finding.puzzle) continue;
    right += finding.lattice.rightward();
    below += finding.lattice.downward();
  }
  right /= cv::norm(right);
  const cv::Point2f down = cv::Point2f(-right.y, right.x) * (right.cross(below) < 0 ? -1 : 1);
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
  const float near = -0.2, far = lattice.rows() + 0.2F;
  return encode_jpeg(picture.square(
      {lattice.at(near, near), lattice.at(near, far), lattice.at(far, far), lattice.at(far, near)},
      kCropSide * std::max(lattice.rows(), kSide) / kSide));
}

}  // namespace

Page analyse_page(const cv::Mat& pixels, const std::vector<Word>& words, CellClassifier& classifier,
                  bool with_pictures) {
  if (std::min(pixels.rows, pixels.cols) < kSide) return {};
  const Picture picture(pixels);
  std::vector<Finding> findings;
  std::vector<Lattice> tables = find_lattices(picture);
  for (std::size_t index = 0; index < tables.size(); ++index) {
    if (!words.empty()) tables[index] = squared(tables[index]);
    Finding finding = examine(picture, tables[index], words, classifier);
    if (!finding.puzzle) {
      const std::vector<Lattice> tiles = tiles_of(picture, tables[index]);
      tables.insert(tables.end(), tiles.begin(), tiles.end());
      if (!tiles.empty()) continue;
    }
    if (finding.puzzle || !finding.fault.empty()) findings.push_back(std::move(finding));
  }
  drop_filled_tables(findings, picture);
  sort_for_reading(findings);
  std::vector<Lattice> lattices(findings.size());
  std::ranges::transform(findings, lattices.begin(), &Finding::lattice);
  const std::vector<std::string> titles = captions(words, lattices);

  Page page;
  double main_size = 0;
  for (std::size_t index = 0; index < findings.size(); ++index) {
    Finding& finding = findings[index];
    const std::string& title = titles[index];
    if (finding.puzzle) heed_surroundings(finding, title, picture, words, lattices);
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
