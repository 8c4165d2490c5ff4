#include <fmt/format.h>
#include <sys/mman.h>
#include <zlib.h>

#include <algorithm>
#include <cstdlib>
#include <new>
#include <optional>
#include <pugixml.hpp>
#include <sstream>
#include <string>
#include <string_view>
#include <vector>

#include "core/pages/engine/decoders.h"
#include "core/pages/page.h"
#include "core/support/error.h"
#include "core/support/file.h"
#include "core/text/text.h"

namespace kopi::pages {
namespace {

// Pixels along a page's longer side, whatever its size: 150 to the inch on A4.
constexpr int kPageLength = 1754;

const Diagnostic kDamagedPage{"damaged_page", "the page is damaged, and was left out"};

int count_pages() {
  ChildProcess info({"pdfinfo", kInputPath}, {});
  long pages = 0;
  while (const std::optional<std::string> line = info.read_line()) {
    if (line->starts_with("Pages:")) pages = std::strtol(line->c_str() + 6, nullptr, 10);
  }
  if (pages > kMaxPages) {
    throw LimitError(fmt::format("the PDF has {} pages, and the limit is {}", pages, kMaxPages));
  }
  if (pages > 0) return static_cast<int>(pages);
  const bool locked = info.take_errors().find("Incorrect password") != std::string::npos;
  throw InputError(locked ? "the PDF needs a password: open it, and save a copy without one"
                          : "the PDF is damaged or incomplete: no page of it can be opened");
}

// What Poppler's complaints mean for a page. It draws as much as it can, and what is missing of a
// grid would pass for blanks. Those of the libraries for pictures are about blotches.
std::optional<Diagnostic> fault_in(const std::string& errors) {
  std::optional<Diagnostic> fault;
  std::istringstream lines(errors);
  for (std::string line; std::getline(lines, line);) {
    const auto has = [&](const char* words) { return line.find(words) != line.npos; };
    // Links and notes are not drawn as digits.
    if (has("Warning") || has("annotation") || has("Annot") || has("estination") || has("Link"))
      continue;
    if (has("Error")) return kDamagedPage;
    fault = kDamagedPicture;
  }
  return fault;
}

// The words of the next <page>. Without them a page is still read, from its pixels.
std::vector<Word> next_words(ChildProcess& extractor) {
  std::string xml;
  while (const std::optional<std::string> line = extractor.read_line()) {
    if (line->starts_with("  <page ")) xml.clear();
    xml += *line;
    if (line->starts_with("  </page>")) break;
  }
  pugi::xml_document document;
  document.load_buffer_inplace(xml.data(), xml.size());
  const pugi::xml_node page = document.child("page");
  const float length =
      std::max(page.attribute("width").as_float(), page.attribute("height").as_float());
  std::vector<Word> words;
  for (const pugi::xml_node word : page.children("word")) {
    const auto at = [&](const char* x, const char* y) {
      return cv::Point2f(word.attribute(x).as_float(), word.attribute(y).as_float()) *
             (kPageLength / length);
    };
    std::string text = word.child_value();
    std::erase_if(text, [](unsigned char byte) { return byte < ' '; });
    if (!text.empty()) words.push_back({{at("xMin", "yMin"), at("xMax", "yMax")}, text});
  }
  return words;
}

// Some writers leave out the checksum, or stop at the end of a block that is not marked as the
// last.
bool unpacks(std::string_view packed) {
  z_stream stream{.next_in = reinterpret_cast<const Bytef*>(packed.data()),
                  .avail_in = static_cast<uInt>(packed.size())};
  if (inflateInit2(&stream, -MAX_WBITS) != Z_OK) throw std::bad_alloc();
  std::vector<Bytef> piece(1 << 16);
  uLong sum = 1;
  int state = Z_OK;
  while (state == Z_OK && (stream.avail_in > 0 || stream.avail_out == 0)) {
    stream.next_out = piece.data();
    stream.avail_out = piece.size();
    state = inflate(&stream, Z_NO_FLUSH);
    sum = adler32(sum, piece.data(), piece.size() - stream.avail_out);
  }
  inflateEnd(&stream);
  if (state != Z_STREAM_END) return state != Z_DATA_ERROR && stream.next_in[-1] == 0xff;
  uLong stated = 0;
  for (uInt index = 0; index < std::min(stream.avail_in, 4U); ++index)
    stated = stated << 8 | stream.next_in[index];
  return stream.avail_in < 4 || stated == sum;
}

// Poppler checks no stream's sum, and draws whatever comes out of a damaged one.
bool has_damaged_stream(std::string_view pdf) {
  if (contains(pdf, "/Encrypt")) return false;
  for (std::size_t from = 0, end = 0; (end = pdf.find("endstream", from)) != pdf.npos;
       from = end + 9) {
    const std::string_view object = pdf.substr(from, end - from);
    // It skips zeros among plain operators as blank space. Those of a picture follow ID.
    if (contains(object, ") Tj") && !contains(object, "/Filter") && !contains(object, "ID") &&
        contains(object, std::string(16, 0)))
      return true;
    const std::size_t start = std::min(object.find("stream\nx"), object.find("stream\r\nx"));
    if (start == object.npos || !contains(object.substr(0, start), "FlateDecode")) continue;
    std::string_view packed = object.substr(object.find('x', start));
    if (packed.ends_with('\n')) packed.remove_suffix(packed.ends_with("\r\n") ? 2 : 1);
    if (packed.size() > 2 && (120 * 256 + static_cast<Bytef>(packed[1])) % 31 == 0 &&
        !unpacks(packed.substr(2)))
      return true;
  }
  return false;
}

struct PdfBytes {
  bool may_have_annotations = true;  // It names them, or has packed objects that may.
  bool is_damaged = false;
};

PdfBytes look_through_bytes() {
  const File file = File::open(kInputPath);
  const std::size_t size = file.size().value_or(0);
  void* const bytes = mmap(nullptr, size, PROT_READ, MAP_PRIVATE, file.descriptor(), 0);
  if (bytes == MAP_FAILED) return {};
  const std::string_view pdf(static_cast<const char*>(bytes), size);
  const PdfBytes found{contains(pdf, "/Annots") || contains(pdf, "/ObjStm"),
                       has_damaged_stream(pdf)};
  munmap(bytes, size);
  return found;
}

}  // namespace

void decode_pdf(const PageSink& sink) {
  const int total = count_pages();
  PdfBytes bytes = look_through_bytes();
  std::vector<std::string> draw{"pdftoppm", "-cropbox", "-scale-to", std::to_string(kPageLength),
                                kInputPath};
  ChildProcess renderer(draw, {});
  draw.emplace_back("-hide-annotations");
  std::optional<ChildProcess> bare_renderer;
  if (bytes.may_have_annotations) bare_renderer.emplace(draw, ChildProcess::Options());
  ChildProcess extractor({"pdftotext", "-bbox", "-cropbox", kInputPath, "-"}, {});
  for (int number = 1; number <= total; ++number) {
    std::string errors;
    const cv::Mat pixels = next_picture(renderer, errors);
    // Poppler gives one pixel for a page that it has no memory for.
    if (pixels.total() <= 1) {
      throw InputError(fmt::format("page {} is damaged, or needs too much memory to draw", number));
    }
    DecodedPage page{number, total, pixels, next_words(extractor), fault_in(errors)};
    if (page.fault && page.fault->code == kDamagedPage.code) page.pixels.release();
    bytes.is_damaged &= !page.fault;
    if (bytes.is_damaged && number == total)
      page.fault = {kDamagedPage.code,
                    "this page or an earlier one is damaged: clues may be missing"};
    if (bare_renderer) {
      const cv::Mat bare = next_picture(*bare_renderer, errors);
      if (bare.size() == page.pixels.size() && cv::norm(bare, pixels, cv::NORM_INF) > 0)
        page.bare = bare;
    }
    sink(page);
  }
}

}  // namespace kopi::pages
