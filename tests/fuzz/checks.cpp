#include "checks.h"

#include <zlib.h>

#include <optional>
#include <stdexcept>
#include <string>
#include <system_error>
#include <utility>
#include <vector>

#include "core/formats/pairwise/pairwise.h"
#include "core/formats/reader.h"
#include "core/formats/write/export.h"
#include "core/text/text.h"

namespace kopi::fuzz {
namespace {

void require(bool holds, const char* promise) {
  if (!holds) throw std::logic_error(promise);
}

// Nothing if `work` refuses its input.
template <typename Work>
auto unless_refused(const Work& work) -> std::optional<decltype(work())> {
  try {
    return work();
  } catch (const InputError& error) {
    require(is_utf8(error.what()), "a message is UTF-8");
    return std::nullopt;
  } catch (const std::system_error& error) {
    // The fuzzers have no kopi-pages beside them to give a PDF or a picture to.
    if (error.code() != std::errc::no_such_file_or_directory) throw;
    return std::nullopt;
  }
}

void check_cells(const AnyGrid& grid) {
  for (const int digit : grid.cells())
    require(digit <= grid.side(), "a cell is a digit or a blank");
}

std::vector<Entry> read_all(std::string_view file, const ReadOptions& options) {
  StringSource source(file);
  PuzzleReader reader(source, options);
  std::vector<Entry> all;
  for (std::vector<Entry> some; reader.read(some, 3);)
    all.insert(all.end(), some.begin(), some.end());
  for (const Notice& notice : reader.notes().notices)
    require(is_utf8(notice.text()), "a notice is UTF-8");
  return all;
}

void check_export(const Entry& entry, ExportFormat format) {
  const Description about = entry.described();
  std::string file;
  ExportWriter(format, [&](std::string_view text) { file += text; }).write(entry.grid, about);
  const std::vector<Entry> again = read_all(file, {});
  require(again.size() == 1 && again[0].grid == entry.grid, "an export keeps the grid");
  require(again[0].described() == about, "an export keeps the rest");
}

void check_file(std::string_view file, std::optional<Format> format) {
  // The length picks the options, so that any file serves as a seed.
  ReadOptions options{.format = format, .skip_invalid = file.size() % 2 == 1};
  options.limits.bytes = 1 << 18;
  options.limits.puzzles = 10'000;
  options.solutions = true;
  if (file.size() % 16 == 0) options.column = file.size() % 32 == 0 ? "2" : "puzzle";
  const auto entries = unless_refused([&] { return read_all(file, options); });
  if (!entries) return;
  require(!entries->empty(), "a file with no puzzle is refused");
  for (const Entry& entry : *entries) check_cells(entry.grid);
  check_export(entries->back(),
               file.size() % 3 == 0 ? ExportFormat::kCsv : ExportFormat::kJsonLines);
  const auto asked = unless_refused([&] {
    StringSource source(file);
    std::size_t count = 0;
    filter_puzzles(
        source, options, [&](std::uint64_t) { return ++count % 2 == 0; }, [](std::string_view) {});
    return count;
  });
  require(asked.value_or(entries->size()) == entries->size(), "filtering counts as reading does");
}

// Stored, not deflated, which is quicker.
std::string stored_zip(const std::vector<std::pair<std::string, std::string_view>>& files) {
  const auto number = [](std::uint64_t value, int size) {
    std::string bytes;
    for (int i = 0; i < size; ++i) bytes += static_cast<char>(value >> 8 * i);
    return bytes;
  };
  std::string zip;
  std::string directory;
  for (const auto& [name, content] : files) {
    const std::string header =
        number(10, 2) + number(0, 8) +
        number(crc32(0, reinterpret_cast<const Bytef*>(content.data()), content.size()), 4) +
        number(content.size(), 4) + number(content.size(), 4) + number(name.size(), 4);
    directory.append("PK\1\2")
        .append(number(10, 2))
        .append(header)
        .append(10, '\0')
        .append(number(zip.size(), 4))
        .append(name);
    zip.append("PK\3\4").append(header).append(name).append(content);
  }
  return zip + directory + "PK\5\6" + number(0, 4) + number(files.size(), 2) +
         number(files.size(), 2) + number(directory.size(), 4) + number(zip.size(), 4) +
         number(0, 2);
}

}  // namespace

void check_any(std::string_view file) {
  check_file(file, std::nullopt);
}
void check_list(std::string_view file) {
  check_file(file, Format::kList);
}
void check_blocks(std::string_view file) {
  check_file(file, Format::kBlocks);
}
void check_table(std::string_view file) {
  check_file(file, Format::kTable);
}
void check_json(std::string_view file) {
  check_file(file, Format::kJson);
}
void check_xml(std::string_view file) {
  check_file(file, Format::kXml);
}

void check_zip(std::string_view file) {
  check_file(file.starts_with("PK") ? file
                                    : stored_zip({{"a", file.substr(0, file.size() / 2)},
                                                  {"b", file.substr(file.size() / 2)}}),
             std::nullopt);
}
// One text serves as the sheet, its strings and its styles.
void check_xlsx(std::string_view file) {
  check_file(stored_zip({{"xl/workbook.xml", "<w><sheet name='S' id='a'/></w>"},
                         {"xl/_rels/workbook.xml.rels",
                          "<r><Relationship Id='a' Type='/worksheet' Target='s'/><Relationship "
                          "Type='/styles' Target='s'/>"
                          "<Relationship Type='/sharedStrings' Target='s'/></r>"},
                         {"xl/s", file}}),
             std::nullopt);
}
void check_ods(std::string_view file) {
  check_file(stored_zip({{"mimetype", "opendocument.spreadsheet"}, {"content.xml", file}}),
             std::nullopt);
}

void check_pairwise(std::string_view file) {
  constexpr std::size_t kMost = 20;
  StringSource source(file);
  const auto grids = unless_refused([&] { return read_pairwise(source, kMost); });
  if (!grids) return;
  require(grids->size() <= kMost, "the limit holds");
  for (const Grid& grid : *grids) check_cells(grid);
}

void check_grid(std::string_view file) {
  if (const auto grid = unless_refused([&] { return read_single_grid(file); })) check_cells(*grid);
}

}  // namespace kopi::fuzz
