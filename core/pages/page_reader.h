#pragma once

#include <chrono>
#include <functional>
#include <optional>
#include <string>

#include "core/pages/child_process.h"
#include "core/pages/page.h"
#include "core/support/file.h"

namespace kopi::pages {

// Reads the pages of a PDF or a picture by running kopi-pages, which lies beside this program. A
// file that crashes or stalls the decoders costs that process, and is an InputError here.
class PageReader {
 public:
  struct Options {
    std::string format;  // pdf, or GraphicsMagick's name for a kind of picture.
    bool pictures = false;
    std::chrono::seconds page_time{120};
    // Called ten times a second or more. It cancels by throwing.
    std::function<void()> while_reading;
  };

  PageReader(const File& file, Options options);

  // Nothing after the last.
  std::optional<Page> next();

 private:
  void check_on_child() const;

  Options options_;
  ChildProcess child_;
  int read_ = 0;
  int total_ = 1;
  std::chrono::steady_clock::time_point deadline_;
};

}  // namespace kopi::pages
