#pragma once

#include <opencv2/core.hpp>
#include <string>

#include "core/pages/engine/decoded_page.h"

// Each decoder reads the file that is standard input. A JPEG's orientation tag is not needed: the
// digits tell which way is up.
namespace kopi::pages {

void decode_jpeg(const PageSink& sink);
void decode_png(const PageSink& sink);
void decode_tiff(const PageSink& sink);

std::string encode_jpeg(const cv::Mat1b& pixels);

}  // namespace kopi::pages
