#pragma once

#include <functional>
#include <opencv2/core.hpp>
#include <optional>
#include <string>
#include <vector>

#include "core/pages/child_process.h"
#include "core/pages/engine/text_layer.h"
#include "core/support/error.h"

// Decodes the file that is standard input. Poppler is under the GPL, as is a library that
// GraphicsMagick loads, so both run as child processes.
namespace kopi::pages {

// Standard input, which may have no other name. Opening it gives a position of one's own in it.
inline constexpr const char* kInputPath = "/proc/self/fd/0";

struct DecodedPage {
  int number = 1;
  int total = 1;
  cv::Mat pixels;  // Grey, or red, green and blue.
  std::vector<Word> words;
  std::optional<Diagnostic> fault;  // Why some of it, or all, could not be decoded.
  cv::Mat bare;                     // Without its form fields and annotations, if any show.
};

inline const Diagnostic kDamagedPicture{"damaged_picture",
                                        "the picture is damaged: grids may be missing"};

// Takes the pages of a file, in order. The decoders throw InputError, and LimitError.
using PageSink = std::function<void(const DecodedPage&)>;

void decode_pdf(const PageSink& sink);
void decode_picture(const std::string& format, const PageSink& sink);

// The next of a stream of PGM or PPM pictures, or an empty one. `errors` gets what the program said
// before it, and so of this picture: it cannot go on to the next while these pixels fill the pipe.
cv::Mat next_picture(ChildProcess& program, std::string& errors);

}  // namespace kopi::pages
