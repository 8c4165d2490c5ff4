#include "core/formats/lines/block_row.h"

#include <fmt/format.h>

#include <optional>
#include <span>
#include <vector>

#include "core/formats/parse/cells.h"
#include "core/formats/parse/diagnostics.h"
#include "core/text/dates.h"
#include "core/text/text.h"

namespace kopi {
namespace {

using RowKind = BlockRow::Kind;
using Groups = std::span<const std::string_view>;

bool only_cells(std::string_view text) {
  return std::all_of(text.begin(), text.end(), is_cell);
}

std::string joined(Groups groups) {
  std::string text;
  for (const std::string_view group : groups) text += group;
  return text;
}

BlockRow faulty_row(std::size_t width, std::string fault = {}) {
  return {.kind = RowKind::kFaulty, .width = width, .fault = std::move(fault)};
}

BlockRow row_of_cells(std::string cells) {
  const bool one_mark =
      !is_digit(cells[0]) && cells[0] != '.' && cells.find_first_not_of(cells[0]) == cells.npos;
  const std::size_t width = cells.size();
  return {one_mark ? RowKind::kFrameOrBlank : RowKind::kRow, std::move(cells), width};
}

// Appends the cells of one box or cell between bars, where a space is a blank.
bool add_boxed_cells(std::string_view box, bool single, std::string& cells) {
  if (single) {
    const std::string_view cell = trimmed(box);
    cells += cell.empty() ? ' ' : cell[0];
    return cell.size() <= 1 && only_cells(cell);
  }
  const std::size_t stride = box.size() == 3 ? 1 : box.size() == 7 ? 2 : box.size() == 9 ? 3 : 0;
  if (stride == 0) return false;
  for (std::size_t at = 0; at < box.size(); ++at) {
    const bool holds_cell = stride == 1 || at % stride == 1;
    if (box[at] != ' ' && (!holds_cell || !is_digit(box[at]))) return false;
    if (holds_cell) cells += box[at];
  }
  return true;
}

// "| 5 3   |   7   |       |" and "| 5 | 3 |   | ...", whose blanks show only by position.
std::optional<BlockRow> read_boxed_row(std::string_view text) {
  if (!text.starts_with('|') || !text.ends_with('|')) return std::nullopt;
  const std::vector<std::string_view> boxes = split_words(text, "|");
  if (boxes.size() != 3 && boxes.size() != kSide) return std::nullopt;
  std::string cells;
  for (const std::string_view box : boxes) {
    if (!add_boxed_cells(box, boxes.size() == kSide, cells)) return std::nullopt;
  }
  return row_of_cells(std::move(cells));
}

bool is_row_label(std::string_view word) {
  const bool letter = word.size() == 1 && is_letter(word[0]) && !is_cell(word[0]);
  return letter || (word.size() == 2 && (word[0] | 0x20) == 'r' && is_digit(word[1]));
}

// The groups of whole rows, less the labels and remarks before, between and after them.
std::vector<std::string_view> without_remarks(Groups groups) {
  std::vector<std::string_view> kept;
  std::size_t cells = 0;
  std::size_t whole_groups = 0;
  for (const std::string_view& group : groups) {
    if (only_cells(group)) {
      kept.push_back(group);
      cells += group.size();
      if (cells % kSide == 0 && group.size() == kept[0].size()) whole_groups = kept.size();
    } else if (cells < kSide && !(&group == groups.data() && is_row_label(group))) {
      return {};
    }
  }
  // What is left over must be too little to be another grid's row.
  if (joined(Groups(kept).subspan(whole_groups)).size() >= kSide - 2) return {};
  kept.resize(whole_groups);
  return kept;
}

bool are_whole_rows(Groups groups, std::size_t cells) {
  if (cells == kSide) return true;
  return cells != 0 && cells % kSide == 0 && have_one_width(groups) &&
         kSide % groups[0].size() == 0;
}

bool is_frame_with_remark(Groups groups, std::string_view all) {
  return contains(groups[0], "--+--") && groups[0].find_first_not_of("+-*.") == all.npos &&
         std::count_if(all.begin(), all.end(), is_digit) < kSide;
}

// Numbers and ornaments that caption a grid: "12.", "7.2", "9 9", "--- 12 ---", a date.
bool is_numeric_caption(std::string_view text, Groups groups, std::string_view cells) {
  if (all_digits(text)) return false;
  if (cells.size() < 4 ||
      (text.ends_with('.') && all_digits(text.substr(0, text.size() - 1)) && text.size() < 7)) {
    return true;
  }
  if (text.size() <= 5 && split_words(text, ".").size() == 2 &&
      std::count(text.begin(), text.end(), '.') == 1)
    return true;
  const bool ornament = text.starts_with("--") || text.starts_with("**") || text.starts_with("__");
  if (ornament && cells.ends_with(text.substr(0, 2)) && !have_one_width(groups)) return true;
  const DateReading date = read_date(text);
  return (!date.iso.empty() || date.ambiguous) && groups.size() <= 4 && !contains(text, "..");
}

BlockRow read_uneven_cells(std::string_view text, Groups groups, std::string_view cells) {
  if (is_numeric_caption(text, groups, cells)) return {};
  if (groups.size() == kSide && cells.size() > kSide)
    return faulty_row(kSide, std::string(kPencilMarks));
  BlockRow row = faulty_row(groups.size() > kSide && is_other_side(groups.size()) ? groups.size()
                                                                                  : cells.size());
  row.cells = cells;
  if (row.width % kSide == 0 || row.width > 3 * kSide) row.fault = why_not_grid(text);
  if (row.width % kSide == 0 && row.width < kCells) row.fault = "the cells are in uneven groups";
  return row;
}

// A line with foreign characters may still be a row: mistyped, lettered or annotated.
BlockRow read_foreign_row(std::string_view text, Groups groups, std::string_view all) {
  const std::size_t cells = std::count_if(all.begin(), all.end(), is_cell);
  const std::size_t digits = std::count_if(all.begin(), all.end(), is_digit);
  const std::string_view foreign = all.substr(all.find_first_not_of(kCellCharacters));
  const std::size_t alike = std::count(all.begin(), all.end(), foreign[0]);
  const std::string fault =
      fmt::format("{} is neither a digit nor a blank",
                  excerpt(is_ascii(foreign[0]) ? foreign.substr(0, 1) : foreign));
  if (have_one_width(groups)) {
    const bool mistyped = cells >= kSide - 2 || (digits != 0 && cells + alike == kSide);
    if (all.size() == kSide && mistyped) return faulty_row(kSide, fault);
    const bool lettered =
        all.find_first_not_of(all.size() == 25 ? ".0123456789ABCDEFGHIJKLMNOP"
                                               : ".0123456789ABCDEFG") == all.npos;
    if (lettered && all.size() > 10 && is_other_side(all.size()) && cells >= 4) {
      return faulty_row(all.size());
    }
  }
  const bool barred = std::count(text.begin(), text.end(), '|') >= 2;
  if (!barred || groups.size() != kSide || digits < kSide) return {};
  return faulty_row(kSide, digits > kSide ? std::string(kPencilMarks) : fault);
}

}  // namespace

BlockRow read_block_row(std::string_view line) {
  const std::string plain = with_plain_marks(line);
  const std::string_view text = trimmed(plain, " \t[]{}(),;\"");
  if (text.empty()) return {RowKind::kFrame};
  if (auto boxed = read_boxed_row(text)) return std::move(*boxed);
  const std::vector<std::string_view> groups = split_words(text, " \t|!:,;\"'");
  const std::string all = joined(groups);
  const bool one_mark =
      !all.empty() && all.find_first_not_of(all[0]) == all.npos && is_cell(all[0]);
  if (!(one_mark && (all[0] == '.' || are_whole_rows(groups, all.size()))) &&
      all.find_first_not_of("-+=*._~#/\\") == all.npos) {
    return {RowKind::kFrame};
  }
  if (is_frame_with_remark(groups, all)) return {RowKind::kFrame};
  if (only_cells(all)) {
    return are_whole_rows(groups, all.size()) ? row_of_cells(all)
                                              : read_uneven_cells(text, groups, all);
  }
  const std::vector<std::string_view> kept = without_remarks(groups);
  std::string cells = joined(kept);
  if (!have_one_width(kept) || !are_whole_rows(kept, cells.size())) {
    return read_foreign_row(text, groups, all);
  }
  BlockRow row = row_of_cells(std::move(cells));
  row.labelled = is_row_label(groups[0]);
  // "--------- Puzzle 2" is a caption.
  return row.kind == RowKind::kFrameOrBlank && !row.labelled ? BlockRow{} : row;
}

}  // namespace kopi
