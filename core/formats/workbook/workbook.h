// xlsx and ods, and the tables of a docx. Each gives the cells of its sheets as text; the rules for
// tables do the rest.
#pragma once

#include <cstdint>
#include <map>
#include <memory>
#include <optional>
#include <string>
#include <string_view>

#include "core/formats/archive/zip_file.h"
#include "core/formats/source.h"
#include "core/formats/table/rows.h"
#include "core/formats/workbook/xml_stream.h"

namespace kopi {

// Null if the zip is not an office document. Throws NoPuzzleError for a kind that is not read.
std::unique_ptr<PuzzleSource> open_workbook(const std::shared_ptr<ZipFile>& zip,
                                            ParseOutput& output);

// A row as a workbook stores it.
struct WorkbookRow : TableRow {
  std::uint64_t repeats = 1;
  std::size_t bytes = 0;  // What it takes in memory.

  // Columns count from 0. Throws LimitError for a row that is too wide or too long.
  void set(std::uint64_t column, std::uint64_t count, const std::string& text, bool has_format,
           char ink = 0);
};

// How the text of a cell looks. Colours are as in "FF0000", or any other name for one.
struct TextLook {
  std::string colour = "000000";
  bool bold = false;
  bool italic = false;

  // Takes any tag of an Office file's font.
  void take_weight(const XmlStream& xml);
  friend auto operator<=>(const TextLook&, const TextLook&) = default;
};
inline constexpr const char* kPaperColour = "FFFFFF";

class Workbook {
 public:
  virtual ~Workbook() = default;

  // Moves to the next sheet and gives its name. The rows of the one before need not all be read.
  virtual std::optional<std::string> next_sheet() = 0;
  // The next stored row, with its line. Empty rows may be missing.
  virtual std::optional<WorkbookRow> next_row() = 0;
  // Of the current sheet, as RowSource gives them.
  virtual std::span<const MergedCell> merged_cells() { return merged_; }

 protected:
  // Keeps it if it is small. Throws LimitError for too many.
  void add_merged(const MergedCell& cell);
  char ink_of(const TextLook& look);

  std::vector<MergedCell> merged_;

 private:
  std::map<TextLook, char> inks_;
};

// The zip must outlive them.
std::unique_ptr<Workbook> open_xlsx(ZipFile& zip, const std::string& main_part);
std::unique_ptr<Workbook> open_docx(ZipFile& zip, const std::string& main_part);
std::unique_ptr<Workbook> open_ods(ZipFile& zip);

// The parts that `part` of an Office file points to, or the file itself if that is empty.
struct Relationship {
  std::string id;
  std::string type;  // Its last word, such as "worksheet".
  std::string part;
};
std::vector<Relationship> relationships_of(ZipFile& zip, const std::string& part);

// A stored number as a spreadsheet shows it: 7.2 for 7.2000000000000002.
std::string shown_number(std::string_view stored);

}  // namespace kopi
