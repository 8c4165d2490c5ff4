#pragma once

#include <chrono>
#include <optional>
#include <string_view>

#include "core/support/file.h"

namespace kopi::cli {

// Writes to an output whose reader may stop reading. Once that has cost a second, the rest waits
// in a temporary file, so that the work can finish and let go of the database.
class OutputQueue {
 public:
  explicit OutputQueue(File& output);

  void write(std::string_view bytes);
  // Waits for the reader to take all that is queued.
  void flush();

 private:
  // Returns what is left when the patience runs out.
  std::string_view write_while_patient(std::string_view bytes);

  File& output_;
  bool may_queue_;
  std::chrono::steady_clock::duration patience_ = std::chrono::seconds(1);
  std::optional<File> queue_;
  std::uint64_t queued_ = 0;
};

}  // namespace kopi::cli
