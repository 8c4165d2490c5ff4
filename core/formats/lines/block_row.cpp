#include "core/formats/lines/block_row.h"

#include <fmt/format.h>

#include <optional>
#include <span>
#include <vector>

#include "core/formats/metadata/captions.h"
#include "core/formats/parse/cells.h"
#include "core/formats/parse/diagnostics.h"
#include "core/text/dates.h"
#include "core/text/text.h"

namespace kopi {
namespace {

using RowKind = BlockRow::Kind;
using Groups = std::span<const std::string_view>;

bool only_cells(std::string_view text) {
  return std::ranges::all_of(text, is_cell);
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
  const bool two_blanks = contains(cells, '0') && (contains(cells, '-') || contains(cells, 'x'));
  return {.kind = one_mark ? RowKind::kFrameOrBlank : RowKind::kRow,
          .cells = std::move(cells),
          .width = width,
          .may_be_caption = two_blanks};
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

// Nine cells with one mark between each two: "1.0.0.6", "|2|||1|", "5 & & 3 \\", "5.0e+00 0.0e+00",
// "5, null, 3".
std::optional<BlockRow> read_separated_row(std::string_view text) {
  if (text.ends_with("|.")) text.remove_suffix(1);
  if (contains(text, '&')) text = trimmed(text.substr(0, text.find('\\')));
  for (const char separator : {'&', '|', '.', '-', ' ', ','}) {
    const std::size_t marks = std::ranges::count(text, separator);
    const bool enclosed =
        marks == kSide + 1 && separator == '|' && text[0] == '|' && text.back() == '|';
    if (marks != kSide - 1 && !enclosed) continue;
    std::string cells;
    for (std::string_view rest = text.substr(enclosed ? 1 : 0); cells.size() < kSide;) {
      const std::string_view field = rest.substr(0, rest.find(separator));
      const std::optional<std::uint8_t> digit = read_one_cell(field);
      // Where the separator could be a blank itself, every cell must be a number.
      const bool is_number = field == "-1" || (!field.empty() && is_digit(field[0]));
      const bool is_spelt = separator == ',' ? !trimmed(field).empty() : is_number;
      if (!digit || (!contains("&|", separator) && !is_spelt)) break;
      cells += *digit != 0                  ? static_cast<char>('0' + *digit)
               : trimmed(field).size() == 1 ? trimmed(field)[0]
                                            : ' ';
      rest.remove_prefix(std::min(field.size() + 1, rest.size()));
    }
    if (cells.size() != kSide) continue;
    BlockRow row = row_of_cells(std::move(cells));
    if (separator == '&' || separator == ' ') row.kind = RowKind::kRow;
    return row;
  }
  return std::nullopt;
}

// "12.3.2024" has nine cells, but no row has both kinds of blank.
bool is_date_caption(std::string_view text) {
  const DateReading date = read_date(text);
  if (date.iso.empty() && !date.ambiguous) return false;
  return !contains(text, "..") && !contains(text, "--") && std::ranges::count(text, ' ') < 4 &&
         (text.size() != kSide || (contains(text, '0') && !contains(text, ' ')));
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
         std::ranges::count_if(all, is_digit) < kSide;
}

// Numbers and ornaments that caption a grid: "12.", "7.2", "9 9", "--- 12 ---", a date.
bool is_numeric_caption(std::string_view text, Groups groups, std::string_view cells) {
  if (all_digits(text)) return false;
  if (cells.size() < 4 ||
      (text.ends_with('.') && all_digits(text.substr(0, text.size() - 1)) && text.size() < 7)) {
    return true;
  }
  if (text.size() <= 5 && split_words(text, ".").size() == 2 && std::ranges::count(text, '.') == 1)
    return true;
  const bool ornament = text.starts_with("--") || text.starts_with("**") || text.starts_with("__");
  return ornament && cells.ends_with(text.substr(0, 2)) && !have_one_width(groups);
}

BlockRow read_uneven_cells(std::string_view text, Groups groups, std::string_view cells) {
  if (is_numeric_caption(text, groups, cells)) return {};
  if (groups.size() == kSide && cells.size() > kSide)
    return faulty_row(kSide, std::string(kPencilMarks));
  BlockRow row = faulty_row(groups.size() > kSide && is_other_side(groups.size()) ? groups.size()
                                                                                  : cells.size());
  row.cells = cells;
  row.may_be_caption =
      cells.size() < 25 && text.find_first_of("-:x") != text.npos && is_digit(text[0]);
  if (row.width % kSide == 0 || row.width > 3 * kSide) row.fault = why_not_grid(text);
  if (row.width % kSide == 0 && row.width < kCells) row.fault = "the cells are in uneven groups";
  return row;
}

// A line with foreign characters may still be a row: mistyped, lettered or annotated.
BlockRow read_foreign_row(std::string_view line, std::string_view text, Groups groups,
                          std::string_view all) {
  const std::size_t cells = std::ranges::count_if(all, is_cell);
  const std::size_t digits = std::ranges::count_if(all, is_digit);
  const std::string_view foreign = all.substr(all.find_first_not_of(kCellCharacters));
  const std::size_t alike = std::ranges::count(all, foreign[0]);
  const std::string fault =
      fmt::format("{} is neither a digit nor a blank", foreign_character(all, line));
  if (have_one_width(groups)) {
    const bool mistyped = cells >= kSide - 2 || (digits != 0 && cells + alike == kSide);
    if (all.size() == kSide && mistyped) {
      return {.kind = RowKind::kFaulty,
              .width = kSide,
              .fault = fault,
              .may_be_caption = groups.size() == 1};
    }
    const bool lettered =
        all.find_first_not_of(all.size() == 25 ? ".0123456789ABCDEFGHIJKLMNOP"
                                               : ".0123456789ABCDEFG") == all.npos;
    if (lettered && all.size() > 10 && is_other_side(all.size()) && cells >= 4) {
      return faulty_row(all.size());
    }
  }
  const bool barred = std::ranges::count(text, '|') >= 2;
  if (!barred || groups.size() != kSide || digits < kSide) return {};
  return faulty_row(kSide, digits > kSide ? std::string(kPencilMarks) : fault);
}

}  // namespace

BlockRow read_block_row(std::string_view line) {
  const std::string plain = with_plain_marks(line);
  std::string_view text = without_quote_marks(trimmed(plain));
  // An item of a list in YAML or Markdown.
  if (text.size() > kSide && text.starts_with("- ") &&
      (contains("[\"'", text[2]) || (text.size() == kSide + 2 && !contains(text.substr(2), ' '))))
    text.remove_prefix(2);
  // The first row of a string in source code, which goes on in the next lines.
  if (const std::size_t sign = text.find("= "); sign != text.npos && is_letter(text[0])) {
    const std::string_view value = trimmed(text.substr(sign + 1), " (");
    if (value.size() > kSide && contains("\"'", value[0])) text = value;
  }
  text = trimmed(text, " \t[]{}(),;\"");
  if (text.empty()) return {RowKind::kFrame};
  if (auto separated = read_separated_row(text)) return std::move(*separated);
  if (auto boxed = read_boxed_row(text)) return std::move(*boxed);
  if (is_digit(text[0]) && is_date_caption(trimmed(text, ": "))) return {};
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
    return read_foreign_row(line, text, groups, all);
  }
  BlockRow row = row_of_cells(std::move(cells));
  row.labelled = is_row_label(groups[0]);
  row.may_be_caption = !row.labelled;
  // "--------- Puzzle 2" is a caption.
  return row.kind == RowKind::kFrameOrBlank && !row.labelled ? BlockRow{} : row;
}

}  // namespace kopi
