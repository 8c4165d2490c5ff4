// The one table of formats: how each is told from a file's first bytes, and what reads it.

#include <fmt/format.h>

#include "core/formats/parse/parse_driver.h"
#include "core/formats/source.h"
#include "core/text/text.h"

namespace kopi {
namespace {

using namespace std::string_view_literals;

struct FileFormat {
  std::string_view signature;
  const char* name = nullptr;     // Of a format that is read: zip, or one for open_book().
  const char* refusal = nullptr;  // For a format that is known but not read: how to convert it.
  std::size_t offset = 0;         // Of the signature.
};

constexpr const char* kPacked = "this kind of archive is not read; unpack it, or use zip or gzip";

// Whatever matches no row is text.
constexpr FileFormat kFileFormats[] = {
    {"PK\3\4", "zip"},
    {"PK\5\6", "zip"},
    {"%PDF-", "pdf"},
    {"\x89PNG", "png"},
    {"\xFF\xD8\xFF", "jpeg"},
    {"II*\0"sv, "tiff"},
    {"MM\0*"sv, "tiff"},
    {"II+\0"sv, "tiff"},
    {"MM\0+"sv, "tiff"},
    {"WEBPVP8", "webp", nullptr, 8},
    {"GIF87a", "gif"},
    {"GIF89a", "gif"},
    {"ftyphei", "heic", nullptr, 4},
    {"ftypmif1", "heic", nullptr, 4},
    {"ftypavif", "avif", nullptr, 4},
    {"\xD0\xCF\x11\xE0", nullptr,
     "this is an old Office file (xls or doc), or a newer one locked with a password; save a "
     "workbook as xlsx without a password, and a Word document as PDF"},
    {"{\\rtf", nullptr, "this is an RTF document; save it as PDF"},
    {"ftyp", nullptr, "this is a video; save a frame of it as JPEG", 4},
    {"PAR1\x15", nullptr, "this is a Parquet file; save it as CSV or JSON Lines"},
    {"SQLite f", nullptr, "this is a database, not a file of puzzles; export its puzzles first"},
    {"BZh91AY", nullptr, kPacked},
    {"\3757zXZ", nullptr, kPacked},
    {"7z\xBC\xAF", nullptr, kPacked},
    {"Rar!\x1A", nullptr, kPacked},
    {"\x28\xB5\x2F\xFD", nullptr, kPacked},
    {"\0ustar"sv, nullptr, kPacked, 256},
    {"\x1F\x8B", nullptr, "the file is compressed twice; unpack it once"}};

struct TextFamily {
  std::string_view names;
  Format format;
  std::unique_ptr<Parser> (*open)(TextInput&, ParseOutput&);  // Null if the text is not its kind.
};

// In the order in which they are tried. One parser reads lists and blocks, as posts mix the two.
constexpr TextFamily kTextFamilies[] = {
    {"json jsonl ndjson ipuz", Format::kJson, make_json_parser},
    {"xml opensudoku", Format::kXml, make_xml_parser},
    {"csv tsv table", Format::kTable, make_csv_parser},
    {"list lines sdm", Format::kList, make_text_parser},
    {"blocks block sdk ss pairwise", Format::kBlocks, make_text_parser}};

const FileFormat* format_of(SourceFile& file) {
  const std::string_view head = file.head();
  // "BM" may as well start a text, which has no such zeros.
  static constexpr FileFormat kBitmap{"BM", "bmp"};
  if (head.size() > 18 && head.starts_with("BM") && head.substr(15, 3) == "\0\0\0"sv)
    return &kBitmap;
  for (const FileFormat& format : kFileFormats) {
    if (head.substr(std::min(format.offset, head.size())).starts_with(format.signature))
      return &format;
  }
  // Readers of PDF allow anything before its header, within the first kilobyte.
  static constexpr FileFormat kLatePdf{"%PDF-", "pdf"};
  const std::string_view late = head.substr(std::min(head.find("%PDF-"), head.size()));
  return late.size() > 8 && late[6] == '.' && contains("\r\n", late[8]) ? &kLatePdf : nullptr;
}

}  // namespace

Format parse_format(std::string_view name) {
  for (const TextFamily& family : kTextFamilies) {
    for (const std::string_view known : split_words(family.names, " ")) {
      if (known == lowercase(name)) return family.format;
    }
  }
  throw InputError(
      fmt::format("unknown input format {}; use list, blocks, csv, json or xml", excerpt(name)));
}

std::string_view name_of(Format format) {
  const std::string_view names =
      std::ranges::find(kTextFamilies, format, &TextFamily::format)->names;
  return names.substr(0, names.find(' '));
}

bool is_text(SourceFile& file) {
  return format_of(file) == nullptr;
}

std::unique_ptr<PuzzleSource> open_source(SourceFile& file, ParseOutput& output) {
  const FileFormat* format = format_of(file);
  if (format == nullptr) return std::make_unique<TextSource>(file, output);
  if (format->name == nullptr) throw NoPuzzleError(format->refusal, "unsupported_format");
  return format->name == "zip"sv ? open_zip(file, output) : open_book(file, output, format->name);
}

std::unique_ptr<Parser> make_parser(TextInput& input, ParseOutput& output) {
  for (const TextFamily& family : kTextFamilies) {
    if (output.options().format.value_or(family.format) != family.format) continue;
    if (auto parser = family.open(input, output)) return parser;
  }
  throw InputError(Diagnostic{
      "no_puzzle_column",
      "the file was to be read as a table, but has neither a column of puzzles nor a drawn grid",
      {"column", "", "names the column"}});
}

}  // namespace kopi
