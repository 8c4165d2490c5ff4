// A Word document as a workbook: each table is a sheet, and so is the text between two tables.

#include <fmt/format.h>

#include <algorithm>
#include <deque>
#include <utility>

#include "core/formats/parse/diagnostics.h"
#include "core/formats/workbook/workbook.h"
#include "core/formats/workbook/xml_stream.h"
#include "core/text/text.h"

namespace kopi {
namespace {

// Word turns black text white on a black ground, so that hides nothing.
std::string ground_of(const XmlStream& xml) {
  const std::string_view fill = xml.attribute(xml.at("shd") ? "fill" : "val").substr(0, 6);
  if (is_one_of(fill, {"", "auto", "none", "white"})) return kPaperColour;
  return fill == TextLook().colour ? "" : std::string(fill);
}

// NOLINTBEGIN(misc-no-recursion): tables nest, as deep as XmlStream allows.
class Docx final : public Workbook {
 public:
  Docx(ZipFile& zip, const std::string& main_part) {
    XmlStream xml(zip, main_part);
    add_text(read_content(xml));
  }

  std::optional<std::string> next_sheet() override {
    if (sheets_.empty()) return std::nullopt;
    rows_ = std::move(sheets_.front().second);
    std::string name = std::move(sheets_.front().first);
    sheets_.pop_front();
    line_ = 0;
    return name;
  }

  std::optional<WorkbookRow> next_row() override {
    if (line_ == rows_.size()) return std::nullopt;
    WorkbookRow row = std::move(rows_[line_]);
    row.line = ++line_;
    return row;
  }

 private:
  // The text of the current element since its last table, with a line for each paragraph.
  std::string read_content(XmlStream& xml, std::string ground = kPaperColour) {
    std::string text;
    TextLook look;
    bool is_hidden = false;
    for (const int element = xml.depth(); xml.next_in(element);) {
      // The first repeats a text box for older programs, and the second lists the tab stops.
      if (xml.at("Fallback") || xml.at("tabs")) {
        xml.skip();
      } else if (xml.at("tbl")) {
        read_table(xml, std::exchange(text, {}));
      } else if (xml.at("t") || xml.at("p") || xml.at("br") || xml.at("tab")) {
        const std::string more = xml.at("t") ? xml.take_text() : xml.at("tab") ? "\t" : "\n";
        // A digit that does not show is an answer, not a clue.
        if (more.size() == 1 && is_digit(more[0]) && (is_hidden || look.colour == ground)) continue;
        if (!trimmed(more).empty()) last_ink_ = ink_of(look);
        hold(more.size());
        text += more;
      } else if (xml.at("r")) {
        look = {};
        is_hidden = false;
      } else if (xml.at("vanish")) {
        is_hidden = !is_one_of(xml.attribute("val"), {"0", "false"});
      } else if (xml.at("color") && xml.attribute("val") != "auto") {
        look.colour = xml.attribute("val").substr(0, 6);
      } else if (xml.at("shd") || xml.at("highlight")) {
        ground = ground_of(xml);
      } else {
        look.take_weight(xml);
      }
    }
    return text;
  }

  // The last line of the text before a table is its caption, unless it is a puzzle's own.
  void read_table(XmlStream& xml, std::string_view before) {
    before = trimmed(before);
    std::string_view caption = before.substr(before.rfind('\n') + 1);
    if (holds_puzzle(caption) || std::ranges::count_if(caption, is_letter) < 2) caption = {};
    add_text(before.substr(0, before.size() - caption.size()));
    hold(sizeof(WorkbookRow));
    std::vector<WorkbookRow> rows;
    const std::size_t first_inner = sheets_.size();
    std::string ground = kPaperColour;
    for (const int table = xml.depth(); xml.next_in(table);) {
      if (xml.at("shd")) ground = ground_of(xml);
      if (xml.at("tr")) add_row(rows, "");
      if (!xml.at("tc") || rows.empty()) continue;
      const std::string text = read_content(xml, ground);
      add_cell(rows.back(), std::string(trimmed(text)), last_ink_);
    }
    join_boxes(rows, first_inner);
    if (!caption.empty()) {
      add_row(rows, caption);
      std::rotate(rows.begin(), rows.end() - 1, rows.end());
    }
    sheets_.emplace_back(fmt::format("table {}", ++tables_), std::move(rows));
  }

  // A grid may be a table of boxes, each of them a table. These are the sheets from `first` on.
  void join_boxes(std::vector<WorkbookRow>& rows, std::size_t first) {
    const std::size_t side = sheets_.size() - first,
                      across = side / std::max<std::size_t>(rows.size(), 1);
    const auto is_box = [&](const auto& sheet) {
      return sheet.second.size() == across && sheet.second[0].fields.size() == rows.size();
    };
    if (across < 2 || across * rows.size() != side ||
        !std::all_of(sheets_.begin() + first, sheets_.end(), is_box))
      return;
    rows.assign(side, {});
    for (std::size_t line = 0; line < side * across; ++line) {
      WorkbookRow& part = sheets_[first + line / across].second[line % across];
      part.inks.resize(part.fields.size());
      for (std::size_t i = 0; i < part.fields.size(); ++i)
        add_cell(rows[line / across / across * across + line % across], part.fields[i],
                 part.inks[i]);
    }
    sheets_.resize(first);
  }

  void add_cell(WorkbookRow& row, const std::string& text, char ink) {
    hold(sizeof(std::string));
    const std::size_t column = row.fields.size();
    row.set(column, 1, text, true, ink);
    row.fields.resize(column + 1);
  }

  void add_text(std::string_view text) {
    if (!may_hold_puzzles(text)) return;
    std::vector<WorkbookRow> rows;
    for (std::size_t at = 0, end = 0; at < text.size(); at = end + 1) {
      end = std::min(text.find('\n', at), text.size());
      add_row(rows, text.substr(at, end - at));
    }
    sheets_.emplace_back(fmt::format("text {}", ++texts_), std::move(rows));
  }

  void add_row(std::vector<WorkbookRow>& rows, std::string_view text) {
    hold(sizeof(WorkbookRow));
    rows.emplace_back().set(0, 1, std::string(text), false);
  }

  // The whole document is held, as a table may stand within another.
  void hold(std::size_t bytes) {
    if ((held_ += bytes) > kMaxDocument)
      throw LimitError(fmt::format("the document is over the limit of {} MiB of text and cells",
                                   kMaxDocument >> 20));
  }

  std::deque<std::pair<std::string, std::vector<WorkbookRow>>> sheets_;
  std::vector<WorkbookRow> rows_;
  std::size_t line_ = 0;
  std::size_t held_ = 0;
  char last_ink_ = 0;
  int tables_ = 0;
  int texts_ = 0;
};
// NOLINTEND(misc-no-recursion)

}  // namespace

std::unique_ptr<Workbook> open_docx(ZipFile& zip, const std::string& main_part) {
  return std::make_unique<Docx>(zip, main_part);
}

}  // namespace kopi
