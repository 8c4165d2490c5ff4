#include "core/pages/engine/picture_files.h"

#include <fmt/format.h>
#include <png.h>
#include <sys/mman.h>
#include <tiffio.h>
#include <turbojpeg.h>
#include <unistd.h>

#include <cerrno>
#include <cmath>
#include <cstdint>
#include <filesystem>
#include <memory>
#include <opencv2/imgproc.hpp>
#include <span>
#include <stdexcept>
#include <system_error>

#include "core/pages/page.h"
#include "core/support/error.h"

namespace kopi::pages {
namespace {

// Larger pictures are reduced to this, which leaves an A4 page 200 pixels to the inch.
constexpr double kWorkingPixels = 4e6;

using Turbo = std::unique_ptr<void, decltype(&tjDestroy)>;

// It stays mapped until the program ends.
std::span<const uchar> mapped_input() {
  const std::size_t size = std::filesystem::file_size(kInput);
  void* bytes = mmap(nullptr, size, PROT_READ, MAP_PRIVATE, STDIN_FILENO, 0);
  if (bytes == MAP_FAILED) throw std::system_error(errno, std::generic_category(), "mmap");
  return {static_cast<const uchar*>(bytes), size};
}

void check_size(std::uint64_t width, std::uint64_t height) {
  if (width * height <= kMaxMegapixels * std::uint64_t{1'000'000}) return;
  throw LimitError(fmt::format("the picture has {}×{} pixels, and the limit is {} megapixels",
                               width, height, kMaxMegapixels));
}

InputError damaged(std::string_view what, std::string_view detail) {
  return InputError(fmt::format("{} is damaged or incomplete ({})", what, detail));
}

template <typename Pixels>
Pixels reduced(const Pixels& pixels) {
  // A long screenshot is many pages in one, and its width is all that it has.
  const double side = std::min(pixels.rows, pixels.cols);
  const double scale =
      std::sqrt(kWorkingPixels / std::min<double>(pixels.total(), 2 * side * side));
  if (scale >= 1) return pixels;
  Pixels result;
  cv::resize(pixels, result, {}, scale, scale, cv::INTER_AREA);
  return result;
}

cv::Mat1b grey_of(const cv::Mat4b& colours) {
  cv::Mat1b grey;
  cv::cvtColor(reduced(colours), grey, cv::COLOR_RGBA2GRAY);
  return grey;
}

}  // namespace

void decode_jpeg(const PageSink& sink) {
  const std::span<const uchar> bytes = mapped_input();
  const Turbo turbo(tjInitDecompress(), tjDestroy);
  const auto check = [&](int status) {
    if (status == 0 || tjGetErrorCode(turbo.get()) == TJERR_WARNING) return;
    throw damaged("the JPEG", tjGetErrorStr2(turbo.get()));
  };
  int width = 0, height = 0, sampling = 0, colours = 0;
  check(tjDecompressHeader3(turbo.get(), bytes.data(), bytes.size(), &width, &height, &sampling,
                            &colours));
  if (width <= 0 || height <= 0) throw damaged("the JPEG", "it holds no picture");
  check_size(width, height);
  // The decoder reduces at no cost.
  for (int halvings = 0; halvings < 3 && std::min(width, height) >= 2800; ++halvings) {
    width = (width + 1) / 2;
    height = (height + 1) / 2;
  }
  const bool inks = colours == TJCS_CMYK || colours == TJCS_YCCK;
  cv::Mat pixels = cv::Mat::zeros(height, width, inks ? CV_8UC4 : CV_8UC1);
  const int status = tjDecompress2(turbo.get(), bytes.data(), bytes.size(), pixels.data, width, 0,
                                   height, inks ? TJPF_CMYK : TJPF_GRAY, TJFLAG_LIMITSCANS);
  check(status);
  if (inks) {
    // Each channel is the light that its ink lets through.
    cv::Mat1b black;
    cv::extractChannel(reduced(pixels), black, 3);
    pixels = grey_of(pixels).mul(black, 1.0 / 255);
  }
  sink({.pixels = reduced(pixels), .damaged = status != 0});
}

void decode_png(const PageSink& sink) {
  const std::span<const uchar> bytes = mapped_input();
  png_image png{.version = PNG_IMAGE_VERSION};
  if (png_image_begin_read_from_memory(&png, bytes.data(), bytes.size()) == 0) {
    throw damaged("the PNG", png.message);
  }
  check_size(png.width, png.height);
  png.format = PNG_FORMAT_GRAY;
  png.flags |= PNG_IMAGE_FLAG_16BIT_sRGB;
  cv::Mat1b pixels(png.height, png.width);
  // Both black and white ink show on this, where the picture is transparent.
  const png_color background{190, 190, 190};
  if (png_image_finish_read(&png, &background, pixels.data, 0, nullptr) == 0) {
    throw damaged("the PNG", png.message);
  }
  sink({.pixels = reduced(pixels)});
}

void decode_tiff(const PageSink& sink) {
  // "m" keeps a long file out of the address space.
  const std::unique_ptr<TIFF, decltype(&TIFFClose)> tiff(TIFFOpen(kInput, "rm"), TIFFClose);
  if (!tiff) throw damaged("the TIFF", "no page of it can be opened");
  const int total = TIFFNumberOfDirectories(tiff.get());
  if (total > kMaxPages) {
    throw LimitError(fmt::format("the TIFF has {} pages, and the limit is {}", total, kMaxPages));
  }
  for (int number = 1; number <= total; ++number) {
    std::uint32_t width = 0, height = 0;
    TIFFGetField(tiff.get(), TIFFTAG_IMAGEWIDTH, &width);
    TIFFGetField(tiff.get(), TIFFTAG_IMAGELENGTH, &height);
    check_size(width, height);
    cv::Mat4b colours(height, width);
    if (TIFFReadRGBAImageOriented(tiff.get(), width, height, colours.ptr<std::uint32_t>(),
                                  ORIENTATION_TOPLEFT, 1) == 0) {
      throw damaged("the TIFF", fmt::format("page {} cannot be decoded", number));
    }
    const cv::Mat1b pixels = grey_of(colours);
    colours.release();
    // The count of pages stops short, without an error, where the chain of them is broken.
    const bool broken = TIFFLastDirectory(tiff.get()) == 0 &&
                        (number == total || TIFFReadDirectory(tiff.get()) == 0);
    if (broken) throw damaged("the TIFF", fmt::format("page {} is missing", number + 1));
    sink({number, total, pixels});
  }
}

std::string encode_jpeg(const cv::Mat1b& pixels) {
  const Turbo turbo(tjInitCompress(), tjDestroy);
  unsigned long size = tjBufSize(pixels.cols, pixels.rows, TJSAMP_GRAY);
  std::string jpeg(size, 0);
  auto* bytes = reinterpret_cast<uchar*>(jpeg.data());
  if (tjCompress2(turbo.get(), pixels.data, pixels.cols, 0, pixels.rows, TJPF_GRAY, &bytes, &size,
                  TJSAMP_GRAY, 60, TJFLAG_NOREALLOC) != 0) {
    throw std::runtime_error(tjGetErrorStr2(turbo.get()));
  }
  jpeg.resize(size);
  return jpeg;
}

}  // namespace kopi::pages
