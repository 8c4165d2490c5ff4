#include "core/formats/workbook/workbook.h"

#include <fmt/format.h>

#include <charconv>
#include <climits>
#include <deque>
#include <filesystem>
#include <utility>

#include "core/formats/parse/diagnostics.h"
#include "core/formats/parse/parse_driver.h"
#include "core/formats/workbook/xml_stream.h"
#include "core/text/text.h"

namespace kopi {
namespace {

// The rows of the current sheet as its CSV would have them: all there, and equally wide.
class SheetRows final : public RowSource {
 public:
  SheetRows(Workbook& book, ZipFile& zip) : book_(book), zip_(zip) {
    for (std::size_t bytes = 0; head_.size() < kHeadRows && bytes < kMaxRowBytes && load();) {
      const WorkbookRow& row = held_.back();
      bytes += row.bytes;
      width_ = std::max(width_, row.fields.size());
      for (std::uint64_t i = 0; i < row.repeats && row.filled_fields() != 0 &&
                                head_.size() < kHeadRows && (i == 0 || row.bytes < 4096);
           ++i) {
        head_.emplace_back(row).line += i;
      }
    }
    for (TableRow& row : head_) row.fields.resize(width_);
  }

  bool next(TableRow& row) override {
    if (held_.empty() && !load()) return false;
    WorkbookRow& first = held_.front();
    line_ = std::max(line_ + 1, first.line - std::min(first.line, kLongestGap));
    row = line_ < first.line ? TableRow() : static_cast<const TableRow&>(first);
    row.line = line_;
    row.fields.resize(std::max(row.fields.size(), width_));
    if (line_ + 1 >= first.line + first.repeats) held_.pop_front();
    return true;
  }

  std::vector<TableRow> head() override { return head_; }
  char separator() const override { return 0; }
  std::span<const MergedCell> merged_cells() override { return book_.merged_cells(); }

  // Whether formulas that were never worked out could be a grid's cells, or a column of puzzles.
  bool hides_behind_formulas() const {
    std::size_t count = 0;
    for (const TableRow& row : head_) count += std::ranges::count(row.fields, kUnworkedFormula);
    return count >= kSide;
  }

  std::string head_text() const {
    std::string text;
    for (const TableRow& row : head_) {
      for (const std::string& field : row.fields) text += is_empty_field(field) ? "" : field + '\t';
      text += '\n';
    }
    return text;
  }

  bool holds_no_puzzle() {
    return ended_ && !may_hold_puzzles(head_text()) && !draws_other_grids(*this);
  }

 private:
  // More empty rows than this say nothing more about where a grid lies.
  static constexpr std::uint64_t kLongestGap = 2 * std::uint64_t{kSide};

  bool load() {
    constexpr std::uint64_t kMaxRows = 1 << 24;
    while (!ended_) {
      std::optional<WorkbookRow> row = book_.next_row();
      ended_ = !row;
      if (!row || (row->fields.empty() && (row->formatted == 0 || row->repeats > kLongestGap)))
        continue;
      if (row->line > kMaxRows || row->repeats > kMaxRows)
        throw LimitError(fmt::format("the sheet is over the limit of {} rows", kMaxRows));
      // A few bytes can stand for many cells.
      row->bytes += sizeof(TableRow) + sizeof(std::string) * std::max(row->fields.size(), width_);
      zip_.charge(row->bytes * row->repeats / 4);
      held_.push_back(std::move(*row));
      return true;
    }
    return false;
  }

  Workbook& book_;
  ZipFile& zip_;
  std::deque<WorkbookRow> held_;
  std::vector<TableRow> head_;
  std::size_t width_ = 1;
  std::uint64_t line_ = 0;
  bool ended_ = false;
};

// A line of text for each row, for a sheet into which a list or blocks were pasted.
class RowsAsText final : public ByteSource {
 public:
  explicit RowsAsText(RowSource& rows) : rows_(rows) {}

  std::size_t read(std::span<char> buffer) override {
    for (TableRow row; rest_.empty() && rows_.next(row); rest_ = text_) {
      text_ = row.text();
      std::ranges::replace_if(text_, is_space, ' ');
      text_ = std::string(row.line - std::exchange(line_, row.line) - 1, '\n') + text_ + '\n';
    }
    const std::size_t count = rest_.copy(buffer.data(), buffer.size());
    rest_.remove_prefix(count);
    return count;
  }

 private:
  RowSource& rows_;
  std::string text_;
  std::string_view rest_;
  std::uint64_t line_ = 0;
};

class WorkbookSource final : public PuzzleSource {
 public:
  WorkbookSource(std::shared_ptr<ZipFile> zip, std::unique_ptr<Workbook> book, ParseOutput& output)
      : zip_(std::move(zip)), book_(std::move(book)), output_(output), outer_(output.part()) {}

  bool advance() override {
    try {
      if (parser_ ? parser_->advance() : driver_ && driver_->advance()) return true;
      parser_.reset();
      driver_.reset();
      output_.enter(outer_);
      return open_sheet();
    } catch (const NoPuzzleError& error) {
      output_.pass_over_part(error);
      parser_.reset();
      driver_.reset();
      return true;
    }
  }

  double fraction() const override { return zip_->fraction(); }

 private:
  bool open_sheet() {
    const std::optional<std::string> name = book_->next_sheet();
    if (!name) return false;
    output_.enter({outer_.file, 0, printable_name(*name)});
    rows_ = std::make_shared<SheetRows>(*book_, *zip_);
    if (rows_->holds_no_puzzle() && rows_->head().empty()) return true;
    if (rows_->holds_no_puzzle()) {
      throw rows_->hides_behind_formulas() ? NoPuzzleError(kFormulasNotRun)
                                           : NoPuzzleError("the sheet holds no puzzle");
    }
    output_.survey_sizes(rows_->head_text());
    parser_ = make_row_parser({rows_}, output_);
    if (!parser_) driver_.emplace(text_.emplace(*rows_), output_);
    return true;
  }

  std::shared_ptr<ZipFile> zip_;
  std::unique_ptr<Workbook> book_;
  ParseOutput& output_;
  Part outer_;
  std::shared_ptr<SheetRows> rows_;
  std::unique_ptr<Parser> parser_;
  std::optional<RowsAsText> text_;
  std::optional<ParseDriver> driver_;
};

std::string media_type(ZipFile& zip) {
  const ZipFile::Item* item = zip.find("mimetype");
  std::string type(100, '\0');
  type.resize(item != nullptr ? zip.open(*item)->read(type) : 0);
  return type;
}

}  // namespace

void WorkbookRow::set(std::uint64_t column, std::uint64_t count, const std::string& text,
                      bool has_format, char ink) {
  for (std::uint64_t i = column; has_format && i < 64 && i - column < count; ++i)
    formatted |= std::uint64_t{1} << i;
  if (text.empty()) return;
  if (column >= RowSource::kMaxColumns || count > RowSource::kMaxColumns - column ||
      (bytes += text.size() * count) > kMaxRowBytes) {
    throw LimitError(
        fmt::format("the row is over the limit of {} columns or 1 MiB", RowSource::kMaxColumns),
        {line});
  }
  fields.resize(std::max<std::size_t>(fields.size(), column + count));
  std::fill_n(fields.begin() + column, count, text);
  if (ink == 0 || column >= 64) return;
  inks.resize(64);
  inks[column] = ink;
}

void TextLook::take_weight(const XmlStream& xml) {
  if (xml.at("b") || xml.at("i"))
    (xml.at("b") ? bold : italic) = !is_one_of(xml.attribute("val"), {"0", "false"});
}

char Workbook::ink_of(const TextLook& look) {
  if (inks_.size() == CHAR_MAX && !inks_.contains(look)) return 0;
  return inks_.try_emplace(look, static_cast<char>(inks_.size())).first->second;
}

void Workbook::add_merged(const MergedCell& cell) {
  if (std::max(cell.rows, cell.columns) > MergedCell::kLargest || cell.rows * cell.columns < 2 ||
      cell.column >= 64)
    return;
  if (merged_.size() == 2'000'000)
    throw LimitError("the sheet is over the limit of two million merged cells");
  merged_.push_back(cell);
}

std::vector<Relationship> relationships_of(ZipFile& zip, const std::string& part) {
  const std::filesystem::path path(part), folder = path.parent_path();
  const std::string list = folder / "_rels" / (path.filename().string() + ".rels");
  std::vector<Relationship> all;
  if (zip.find(list) == nullptr) return all;
  for (XmlStream xml(zip, list); xml.next_in(0);) {
    if (!xml.at("Relationship")) continue;
    if (all.size() == kMaxFiles)
      throw LimitError(fmt::format("the workbook is over the limit of {} parts", kMaxFiles));
    const std::string_view type = xml.attribute("Type").substr(0, 256);
    all.push_back(
        {std::string(xml.attribute("Id").substr(0, 256)),
         std::string(type.substr(type.rfind('/') + 1)),
         (folder / xml.attribute("Target").substr(0, 256)).lexically_normal().relative_path()});
  }
  return all;
}

std::string shown_number(std::string_view stored) {
  double value = 0;
  if (all_digits(stored) ||
      std::from_chars(stored.begin(), stored.end(), value).ptr != stored.end() || stored.empty())
    return std::string(stored);
  return fmt::format("{:.15g}", value);
}

std::unique_ptr<PuzzleSource> open_workbook(const std::shared_ptr<ZipFile>& zip,
                                            ParseOutput& output) {
  const std::string type = media_type(*zip);
  std::string main_part = "xl/workbook.xml";
  for (const Relationship& one : relationships_of(*zip, "")) {
    if (one.type == "officeDocument") main_part = one.part;
  }
  if (zip->find(main_part) != nullptr && !main_part.ends_with(".bin")) {
    XmlStream root(*zip, main_part);
    root.next_in(0);
    if (root.at("document") || root.at("workbook") || main_part.starts_with("xl/")) {
      auto book = root.at("document") ? open_docx(*zip, main_part) : open_xlsx(*zip, main_part);
      return std::make_unique<WorkbookSource>(zip, std::move(book), output);
    }
  }
  if (contains(type, "opendocument.spreadsheet"))
    return std::make_unique<WorkbookSource>(zip, open_ods(*zip), output);
  if (zip->find("xl/workbook.bin") != nullptr || zip->find("Index/Document.iwa") != nullptr)
    throw NoPuzzleError("this is an xlsb, Numbers or Pages file; save it as xlsx or PDF",
                        "unsupported_format");
  if (zip->find("[Content_Types].xml") != nullptr || contains(type, "opendocument"))
    throw NoPuzzleError("this is a presentation, an OpenDocument text or the like; save it as PDF",
                        "unsupported_format");
  return nullptr;
}

}  // namespace kopi
