// Puzzles from pages and pictures, which core/pages reads.

#include <fmt/format.h>

#include <algorithm>
#include <optional>
#include <set>
#include <string>
#include <utility>
#include <vector>

#include "core/formats/metadata/metadata_builder.h"
#include "core/formats/source.h"
#include "core/pages/page_reader.h"
#include "core/text/text.h"

namespace kopi {
namespace {

constexpr int kMostMisreadCells = 5;

struct PrintedGrid {
  Board grid;
  int doubts = 0;
};

// Such a grid is an answer, though a few of its cells may have been missed.
bool is_full(const Board& grid) {
  return 9 * grid.clues() > 8 * grid.side * grid.side;
}

// A solution often has its clues in another type than the rest, which then pass for entries.
Board as_printed(const pages::PageGrid& found) {
  Board board = found.grid.board();
  for (const auto& [row, column, digit] : found.entries)
    board.cells.at(row * board.side + column) = digit;
  return is_full(board) && !found.handwritten ? board : found.grid.board();
}

// Symbols are numbered in each grid, so a puzzle that lacks one numbers them unlike its answer.
bool answers_in_symbols(const Board& answer, const Board& puzzle) {
  std::set<std::pair<int, int>> meanings;
  std::set<int> clues, digits;
  for (std::size_t cell = 0; cell < puzzle.cells.size(); ++cell) {
    if (answer.cells[cell] == 0) return false;
    if (puzzle.cells[cell] == 0) continue;
    meanings.emplace(puzzle.cells[cell], answer.cells[cell]);
    clues.insert(puzzle.cells[cell]);
    digits.insert(answer.cells[cell]);
    if (meanings.size() > std::min(clues.size(), digits.size())) return false;
  }
  return std::ssize(clues) == puzzle.side - 1;
}

// An answer may leave out the puzzle's own clues, so it is enough that the two fill the grid. It
// need not repeat the puzzle's lines either.
bool answers(const PrintedGrid& answer, const PrintedGrid& puzzle) {
  if (answer.grid.side != puzzle.grid.side) return false;
  int allowed = std::min(answer.doubts + puzzle.doubts, kMostMisreadCells);
  for (std::size_t cell = 0; cell < puzzle.grid.cells.size() && allowed >= 0; ++cell) {
    const int digit = answer.grid.cells[cell], clue = puzzle.grid.cells[cell];
    allowed -= digit == 0 ? clue == 0 : clue != 0 && clue != digit;
  }
  const auto adds_up = [&](const CellGroup& group) {
    int sum = 0;
    for (const int cell : group.cells)
      sum += std::max(answer.grid.cells[cell], puzzle.grid.cells[cell]);
    return !group.is_cage() || sum == group.sum;
  };
  return (allowed >= 0 || answers_in_symbols(answer.grid, puzzle.grid)) &&
         std::ranges::all_of(puzzle.grid.groups, adds_up);
}

// Of a picture among other files in which no grid was found. Only its name can tell a cover from a
// photo that is too poor to read.
bool may_hide_puzzles(std::string_view path) {
  const std::string name = lowercase(path.substr(path.rfind('/') + 1));
  const auto names_artwork = [](std::string_view word) {
    return is_one_of(word, {"cover", "frontcover", "backcover", "logo", "icon"});
  };
  return !name.empty() && !contains(path, kWordPictures) &&
         std::ranges::none_of(split_words(name, " ._-()0123456789"), names_artwork);
}

class BookSource final : public PuzzleSource {
 public:
  BookSource(SourceFile& file, ParseOutput& output, const std::string& format)
      : output_(output),
        has_pages_(format == "pdf" || format == "tiff"),
        reader_(file.whole().file(), {.format = format,
                                      .pictures = output.options().crops,
                                      .while_reading = [&output] { output.report_progress(); }}) {}

  bool advance() override {
    std::optional<pages::Page> page = reader_.next();
    if (!page) return false;
    if (has_pages_) output_.enter_page(page->number);
    for (const Diagnostic& notice : page->notices) {
      const Unread unread = notice.code == "grid_left_out" ? 1 : 0;
      has_left_out_ |= notice.code == "grid_left_out";
      output_.notice_here(notice, notice.code == "empty_grid" ? Unread() : unread);
    }
    if (cause_.empty()) cause_ = page->cause;
    if (page->grids.empty() && page->notices.empty() && has_pages_) output_.page_has_no_grid();
    // A newspaper prints yesterday's answer beside today's puzzle.
    // A book prints the answers to the grids that were left out, too.
    const bool only_puzzles =
        has_pages_ ? has_left_out_ : std::ranges::any_of(page->grids, is_puzzle);
    for (pages::PageGrid& found : page->grids) take(found, only_puzzles);
    if (has_pages_) output_.enter_page(0);
    fraction_ = Progress::share(page->number, page->total);
    if (page->number == page->total && taken_ == 0) {
      throw NoPuzzleError(
          fmt::format(
              "no puzzle was found in the {}: {}", has_pages_ ? "document" : "picture",
              cause_.empty() ? "it shows no ruled square grid, or only a part of one" : cause_),
          may_hide_puzzles(output_.part().file) ? "no_readable_grid" : "no_puzzle");
    }
    return true;
  }

  double fraction() const override { return fraction_; }

 private:
  static bool is_puzzle(const pages::PageGrid& found) { return !is_full(as_printed(found)); }

  void take(pages::PageGrid& found, bool only_puzzles) {
    const PrintedGrid printed{as_printed(found),
                              found.doubtful ? static_cast<int>(found.doubtful->size()) : 0};
    const auto is_answered = [&](const PrintedGrid& puzzle) { return answers(printed, puzzle); };
    if ((only_puzzles && !is_puzzle(found)) || std::ranges::any_of(puzzles_, is_answered)) {
      output_.notice(kSolutionsLeftOut, 0);
      return;
    }
    if (is_puzzle(found)) puzzles_.push_back(printed);
    ++taken_;
    if (!found.entries.empty()) output_.notice(kEntriesLeftOut, 0);
    Extras extras{{.crop = std::move(found.picture), .entries = std::move(found.entries)}};
    if (found.doubtful) {
      extras.doubtful.emplace();
      for (const int cell : *found.doubtful)
        extras.doubtful->push_back({cell / printed.grid.side, cell % printed.grid.side});
    }
    MetadataBuilder about;
    if (found.caption.size() <= output_.options().limits.text_length) {
      about.add("title", Role::kTitle, found.caption);
    }
    output_.add(found.grid, 0, about.build(output_, 0), {}, std::move(extras));
  }

  ParseOutput& output_;
  bool has_pages_;
  pages::PageReader reader_;
  std::vector<PrintedGrid> puzzles_;
  int taken_ = 0;
  bool has_left_out_ = false;
  std::string cause_;
  double fraction_ = 0;
};

}  // namespace

std::unique_ptr<PuzzleSource> open_book(SourceFile& file, ParseOutput& output,
                                        const std::string& format) {
  return std::make_unique<BookSource>(file, output, format);
}

}  // namespace kopi
