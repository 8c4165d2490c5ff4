#include <fmt/format.h>

#include <algorithm>
#include <cstdint>
#include <cstdlib>
#include <optional>
#include <pugixml.hpp>
#include <sstream>
#include <string>
#include <vector>

#include "core/pages/engine/decoders.h"
#include "core/pages/page.h"
#include "core/support/error.h"
#include "core/support/file.h"

namespace kopi::pages {
namespace {

// Pixels along a page's longer side, whatever its size: 150 to the inch on A4.
constexpr int kPageLength = 1754;

const Diagnostic kDamagedPage{"damaged_page", "the page is damaged, and was left out"};

int count_pages() {
  ChildProcess info({"pdfinfo", kInput}, {});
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

// Whether the file names annotations, or has packed objects that may.
bool may_have_annotations() {
  const File file = File::open(kInput);
  std::string piece(1 << 16, 0);
  for (std::uint64_t offset = 0; file.read_at(offset, piece) > 0; offset += piece.size() - 8) {
    if (piece.find("/Annots") != piece.npos || piece.find("/ObjStm") != piece.npos) return true;
  }
  return false;
}

}  // namespace

void decode_pdf(const PageSink& sink) {
  const int total = count_pages();
  std::vector<std::string> draw{
      "pdftoppm", "-gray", "-cropbox", "-scale-to", std::to_string(kPageLength), kInput};
  ChildProcess renderer(draw, {});
  draw.emplace_back("-hide-annotations");
  std::optional<ChildProcess> bare_renderer;
  if (may_have_annotations()) bare_renderer.emplace(draw, ChildProcess::Options());
  ChildProcess extractor({"pdftotext", "-bbox", "-cropbox", kInput, "-"}, {});
  for (int number = 1; number <= total; ++number) {
    std::string errors;
    const cv::Mat1b pixels = next_picture(renderer, errors);
    // Poppler gives one pixel for a page that it has no memory for.
    if (pixels.total() <= 1) {
      throw InputError(fmt::format("page {} is damaged, or needs too much memory to draw", number));
    }
    DecodedPage page{number, total, pixels, next_words(extractor), fault_in(errors)};
    if (page.fault && page.fault->code == kDamagedPage.code) page.pixels.release();
    if (bare_renderer) {
      const cv::Mat bare = next_picture(*bare_renderer, errors);
      if (bare.size() == page.pixels.size() && cv::norm(bare, pixels, cv::NORM_INF) > 0)
        page.bare = bare;
    }
    sink(page);
  }
}

}  // namespace kopi::pages
