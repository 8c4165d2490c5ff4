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
    const std::string name = sheets_.front().first;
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
  std::string read_content(XmlStream& xml) {
    std::string text;
    for (const int element = xml.depth(); xml.next_in(element);) {
      // The first repeats a text box for older programs, and the second lists the tab stops.
      if (xml.at("Fallback") || xml.at("pPr")) {
        xml.skip();
      } else if (xml.at("tbl")) {
        read_table(xml, std::exchange(text, {}));
      } else if (xml.at("t") || xml.at("p") || xml.at("br") || xml.at("tab")) {
        const std::string more = xml.at("t") ? xml.take_text() : xml.at("tab") ? "\t" : "\n";
        hold(more.size());
        text += more;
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
    for (const int table = xml.depth(); xml.next_in(table);) {
      if (xml.at("tr")) add_row(rows, "");
      if (!xml.at("tc") || rows.empty()) continue;
      const std::string text(trimmed(read_content(xml)));
      hold(sizeof text);
      WorkbookRow& row = rows.back();
      const std::size_t column = row.fields.size();
      row.set(column, 1, text, true);
      row.fields.resize(column + 1);
    }
    if (!caption.empty()) {
      add_row(rows, caption);
      std::rotate(rows.begin(), rows.end() - 1, rows.end());
    }
    sheets_.emplace_back(fmt::format("table {}", ++tables_), std::move(rows));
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
  int tables_ = 0;
  int texts_ = 0;
};
// NOLINTEND(misc-no-recursion)

}  // namespace

std::unique_ptr<Workbook> open_docx(ZipFile& zip, const std::string& main_part) {
  return std::make_unique<Docx>(zip, main_part);
}

}  // namespace kopi
