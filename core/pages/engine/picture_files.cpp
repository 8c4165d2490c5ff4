#include <fmt/format.h>
#include <tiffio.h>

#include <algorithm>
#include <cmath>
#include <memory>
#include <sstream>

#include "core/pages/engine/decoders.h"
#include "core/pages/page.h"
#include "core/support/file.h"

namespace kopi::pages {
namespace {

// Larger pictures are reduced to this, which leaves an A4 page 200 pixels to the inch.
constexpr double kWorkingPixels = 4e6;

InputError damaged(std::string format, std::string_view detail) {
  std::ranges::transform(format, format.begin(), toupper);
  return InputError(fmt::format("the {} is damaged or incomplete ({})", format, detail));
}

// The pictures of a TIFF that are pages, and not thumbnails or masks. GraphicsMagick does not tell.
std::vector<int> tiff_pages() {
  const std::unique_ptr<TIFF, decltype(&TIFFClose)> tiff(TIFFOpen(kInputPath, "rm"), TIFFClose);
  if (!tiff) throw damaged("tiff", "no page of it can be opened");
  std::vector<int> pages;
  for (int frame = 0;; ++frame) {
    std::uint32_t kind = 0;
    TIFFGetField(tiff.get(), TIFFTAG_SUBFILETYPE, &kind);
    if ((kind & (FILETYPE_REDUCEDIMAGE | FILETYPE_MASK)) == 0) pages.push_back(frame);
    if (pages.size() > kMaxPages)
      throw LimitError(fmt::format("the TIFF is over the limit of {} pages", kMaxPages));
    if (TIFFLastDirectory(tiff.get()) != 0) return pages.empty() ? std::vector{0} : pages;
    if (TIFFReadDirectory(tiff.get()) == 0)
      throw damaged("tiff", fmt::format("page {} is missing", pages.size() + 1));
  }
}

// The size to decode it at. Only its header is read.
cv::Size working_size(const std::string& format, const std::string& input) {
  ChildProcess identify({"gm", "identify", "-ping", "-format", "%w %h", input}, {});
  double width = 0, height = 0;
  std::istringstream(identify.read_line().value_or("")) >> width >> height;
  if (width < 1 || height < 1) throw damaged(format, "it holds no picture");
  if (width * height > kMaxMegapixels * 1e6) {
    throw LimitError(
        fmt::format("the picture has {:.0f}×{:.0f} pixels, and the limit is {} megapixels", width,
                    height, kMaxMegapixels));
  }
  // A long screenshot is many pages in one, and its width is all that it has.
  const double side = std::min(width, height);
  const double scale =
      std::min(1.0, std::sqrt(kWorkingPixels / std::min(width * height, 2 * side * side)));
  return {cvRound(width * scale), cvRound(height * scale)};
}

bool is_animated(const std::string& format) {
  std::string head(4096, 0);
  File::open(kInputPath).read_at(0, head);
  if (format == "png") return head.find("acTL") < head.find("IDAT");
  if (format == "webp") return head.substr(12, 4) == "VP8X" && (head[20] & 2) != 0;
  if (format != "gif") return false;
  ChildProcess identify(
      {"gm", "identify", "-ping", "-format", "%w\n", fmt::format("gif:{}[0-1]", kInputPath)}, {});
  int first = 0, second = 0;
  std::string widths;
  while (const std::optional<std::string> line = identify.read_line()) widths += *line;
  return static_cast<bool>(std::istringstream(widths) >> first >> second);
}

}  // namespace

cv::Mat next_picture(ChildProcess& program, std::string& errors) {
  std::string header, magic;
  for (int line = 0; line < 3; ++line) header += program.read_line().value_or("");
  errors = program.take_errors();
  int width = 0, height = 0;
  std::istringstream(header) >> magic >> width >> height;
  const int channels = magic == "P6" ? 3 : 1;
  if ((magic != "P5" && magic != "P6") || width <= 0 || height <= 0) return {};
  cv::Mat pixels(height, width, CV_8UC(channels));
  return program.read({pixels.ptr<char>(), pixels.total() * channels}) ? pixels : cv::Mat();
}

void decode_picture(const std::string& format, const PageSink& sink) {
  const std::vector<int> frames = format == "tiff" ? tiff_pages() : std::vector{0};
  if (format == "webp" && is_animated(format))
    throw InputError("the WebP is an animation: save the frame with the puzzle as a picture");
  DecodedPage page{.number = 0, .total = static_cast<int>(frames.size())};
  for (const int frame : frames) {
    // With its format named, a file cannot pass itself off as one of the scripts that gm runs.
    const std::string input = fmt::format("{}:{}[{}]", format, kInputPath, frame);
    const cv::Size size = working_size(format, input);
    const std::string geometry = fmt::format("{}x{}", size.width, size.height);
    // Both black and white ink show on this background, where the picture is transparent. A very
    // long one has no room for its colours.
    ChildProcess convert({"gm",
                          "convert",
                          "-limit",
                          "disk",
                          "0",
                          "-size",
                          geometry,
                          input,
                          "-scale",
                          geometry + "!",
                          "-auto-orient",
                          "-colorspace",
                          "rgb",
                          "-background",
                          "#bebebe",
                          "-extent",
                          "0x0",
                          "-depth",
                          "8",
                          "+comment",
                          size.area() > 4 * kWorkingPixels ? "pgm:-" : "ppm:-"},
                         {});
    ++page.number;
    std::string errors;
    page.pixels = next_picture(convert, errors);
    convert.read(1);  // It makes its complaints as it ends.
    errors += convert.take_errors();
    if (page.pixels.empty() && errors.find("limit") != errors.npos) throw std::bad_alloc();
    if (page.pixels.empty())
      throw damaged(format, fmt::format("page {} cannot be decoded", page.number));
    // A PNG's pixels have checksums, so a mere warning is about something else, such as a profile.
    page.fault = !errors.empty() && format != "png" ? std::optional(kDamagedPicture) : std::nullopt;
    if (is_animated(format))
      page.fault = {"further_frames", "only the first frame of the animation was read"};
    sink(page);
  }
}

}  // namespace kopi::pages
