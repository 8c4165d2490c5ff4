#include "core/formats/lines/text_survey.h"

#include <string>
#include <vector>

#include "core/formats/lines/block_row.h"
#include "core/formats/parse/cells.h"
#include "core/formats/parse/diagnostics.h"
#include "core/formats/parse/grid_sequence.h"
#include "core/formats/parse/symbols.h"
#include "core/text/text.h"
#include "core/text/text_input.h"

namespace kopi {
namespace {

struct HeadLine {
  std::string text;
  std::uint64_t number = 0;
};

std::vector<HeadLine> content_lines(std::string_view head) {
  constexpr std::size_t kEnough = 200;
  StringSource source(head);
  TextInput input(source);
  std::vector<HeadLine> lines;
  for (Line line; lines.size() < kEnough && input.next_line(line);) {
    std::string text(trimmed(with_plain_spaces(line.text)));
    if (!text.empty() && !is_comment(text)) lines.push_back({std::move(text), line.number});
  }
  return lines;
}

bool alternates_with_solutions(const std::vector<HeadLine>& lines) {
  std::vector<AnyGrid> grids;
  for (const HeadLine& line : lines) {
    if (contains(line.text, ' ') && line.text.size() != kCells) continue;
    std::optional<Clues> clues = read_cells(line.text);
    if (!clues) clues = read_other_cells(line.text);
    if (clues) grids.push_back(clues->grid);
  }
  for (std::size_t i = 0; i + 1 < grids.size(); i += 2) {
    if (!is_printed_solution(grids[i + 1], grids[i])) return false;
  }
  // One pair may be chance, and a full grid that is kept does less harm than a puzzle that is not.
  return grids.size() >= 4;
}

// True if the next lone number comes after one puzzle, as a label would.
bool starts_numbering(const std::vector<HeadLine>& lines, std::size_t first) {
  std::size_t listed = 0;
  for (std::size_t next = first + 1; next < lines.size(); ++next) {
    if (lines[next].text.size() >= kCells) ++listed;
    if (!is_short_number(lines[next].text)) continue;
    if (listed == 0) return next > first + kSide;
    const std::uint64_t step =
        parse_number(lines[next].text).value_or(0) - parse_number(lines[first].text).value_or(0);
    return listed == 1 && step > 0 && step < 100;
  }
  return false;
}

// In a file that has usual blanks too, such a mark is more likely a slip.
std::string find_rare_blank(std::string_view head) {
  std::string mark;
  int rows = 0;
  for (const std::string_view line : split_words(head.substr(0, 4096), "\r\n")) {
    const std::size_t first = line.find_first_not_of("123456789 \t|,");
    if (first == line.npos || line.find_first_of("123456789") == line.npos) continue;
    const std::string_view own = first_character(line.substr(first));
    const bool usual = is_cell(with_plain_marks(own)[0]);
    if (holds_puzzle(line) || (usual && read_block_row(line).kind == BlockRow::Kind::kRow))
      return {};
    if (usual || (!mark.empty() && own != mark) || !row_with_dots(line, own)) continue;
    mark = own;
    ++rows;
  }
  return rows >= kSide - 3 ? mark : "";
}

}  // namespace

std::optional<std::string> row_with_dots(std::string_view line, std::string_view mark) {
  std::string row;
  std::size_t cells = 0;
  while (!line.empty() && cells <= kSide) {
    const bool blank = line.starts_with(mark);
    if (!blank && !contains("123456789 \t|,", line[0])) return std::nullopt;
    cells += blank || is_digit(line[0]) ? 1 : 0;
    row += blank ? '.' : line[0];
    line.remove_prefix(blank ? mark.size() : 1);
  }
  return cells == kSide ? std::optional(row) : std::nullopt;
}

bool is_comment(std::string_view line) {
  // "#12 <cells>" numbers a puzzle.
  const bool label = line.size() > kCells && is_digit(line[1]) &&
                     line.find_first_not_of("0123456789", 1) < 9 && holds_puzzle(line);
  // A spreadsheet leaves #REF!, #NAME? or #N/A where a formula has failed, in any language.
  const std::size_t end = line.find_first_not_of("#ABCDEFGHIJKLMNOPQRSTUVWXYZ/0_");
  const std::string_view word = line.substr(0, end);
  const bool failure = is_one_of(word, {"#N/A", "#NV", "#N/D"}) ||
                       (word.size() > 3 && end != line.npos && contains("!?", line[end]));
  return (line.starts_with('#') && !label && !failure) || line.starts_with("//") ||
         line.starts_with('%') || line.starts_with("; ");
}

bool is_short_number(std::string_view line) {
  return line.size() < kSide - 1 && all_digits(line);
}

TextSurvey survey_text(std::string_view head) {
  const std::vector<HeadLine> lines = content_lines(head);
  TextSurvey survey{.alternates = alternates_with_solutions(lines),
                    .has_maps = std::ranges::any_of(
                        lines, [](auto& line) { return !region_map(line.text).empty(); }),
                    .rare_blank = find_rare_blank(head)};
  for (std::size_t i = 0; i < lines.size(); ++i) {
    const std::string& text = lines[i].text;
    const std::string_view next = i + 1 < lines.size() ? lines[i + 1].text : std::string_view();
    if (text.size() == 1 && next.size() == 1) break;
    if (all_digits(text) && text.size() < 25 && read_date(text).iso.empty()) {
      // The first row of a 4x4 or 6x6 grid is no count.
      if (text.size() >= 4 && text.size() == next.size()) break;
      survey.numbered =
          is_short_number(text) &&
          ((text[0] == '0' && text.size() > 1 && text.size() < 5) || starts_numbering(lines, i));
      const bool count = is_short_number(text) || next.size() >= kCells ||
                         (text.size() > kSide + 1 && text[0] != '0' && !is_other_side(text.size()));
      if (count && !survey.numbered) survey.count_line = lines[i].number;
      break;
    }
    const BlockRow::Kind kind = read_block_row(text).kind;
    if (kind == BlockRow::Kind::kRow || kind == BlockRow::Kind::kFaulty || holds_puzzle(text))
      break;
  }
  return survey;
}

}  // namespace kopi
