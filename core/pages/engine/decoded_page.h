#pragma once

#include <functional>
#include <opencv2/core.hpp>
#include <vector>

#include "core/pages/engine/text_layer.h"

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

}  // namespace kopi::pages
