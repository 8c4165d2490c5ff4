#pragma once

#include <functional>
#include <opencv2/core.hpp>
#include <string>
#include <vector>

#include "core/pages/child_process.h"
#include "core/pages/engine/text_layer.h"

// Decodes the file that is standard input. Poppler is under the GPL, as is a library that
// GraphicsMagick loads, so both run as child processes.
namespace kopi::pages {

// Standard input, which may have no other name. Opening it gives a position of one's own in it.
inline constexpr const char* kInput = "/proc/self/fd/0";

struct DecodedPage {
  int number = 1;
  int total = 1;
  cv::Mat1b pixels;
  std::vector<Word> words;
  bool damaged = false;  // The decoder had to pass over a part of it.
};

// Takes the pages of a file, in order. The decoders throw InputError, and LimitError.
using PageSink = std::function<void(const DecodedPage&)>;

void decode_pdf(const PageSink& sink);
void decode_picture(const std::string& format, const PageSink& sink);

// The next of a stream of PGM pictures. Empty if there is none.
cv::Mat1b next_picture(ChildProcess& program);

}  // namespace kopi::pages
