#pragma once

#include <chrono>
#include <cstdint>
#include <optional>
#include <string>
#include <string_view>

#include "cli/output_queue.h"
#include "core/formats/reader.h"
#include "core/support/file.h"
#include "core/support/progress.h"

namespace kopi::cli {

// Thrown through the work in hand after Console::catch_interrupts(), so that it cleans up.
struct Interrupted {
  int signal = 0;
};

// A command's view of the terminal: results go to standard output; messages, and a progress bar
// if it is a terminal, to standard error. One thread at a time.
class Console {
 public:
  Console();
  ~Console() { clear_bar(); }
  Console(const Console&) = delete;
  Console& operator=(const Console&) = delete;

  // Results are buffered: what has not been flushed when a command fails is dropped.
  void print(std::string_view text);
  void flush();
  ByteSink sink() {
    return [this](std::string_view text) { print(text); };
  }
  // For a command that prints while it holds a snapshot of the database. See OutputQueue.
  void queue_unread_output() { queue_.emplace(output_); }
  bool prints_to_terminal() const { return output_is_terminal_; }

  // One line, after the program's name.
  void say(std::string_view message);
  // Also marks the answer as incomplete if some of the file was not read.
  void say_notes(const std::string& file, const ReadNotes& notes);

  // Whether some input was not read, or some search was cut short, which the exit status shows.
  bool incomplete = false;

  const Progress& progress() const { return progress_; }

  // From now on SIGINT and SIGTERM throw Interrupted from the next progress report, and a closed
  // pipe is an error from print(). A second signal ends the program at once.
  static void catch_interrupts();

 private:
  using Clock = std::chrono::steady_clock;

  void show(const Progress::Step& step);
  void write_out(std::string_view text);
  void clear_bar();

  File output_ = File::standard_output();
  std::optional<OutputQueue> queue_;
  std::string pending_;
  bool output_is_terminal_;
  bool errors_are_terminal_;

  Progress progress_;
  std::string phase_;
  Clock::time_point phase_began_;
  Clock::time_point next_draw_;
  bool bar_shown_ = false;
};

// Prints a line for each row of the input, so that a column can be joined to it. The line is empty
// for a row that gave no puzzle. Positions are those of ReadOptions::every_row.
class RowsInStep {
 public:
  explicit RowsInStep(Console& console) : console_(console) {}

  void print(std::uint64_t position, std::string_view line) {
    for (; ++printed_ < position; ++empty_) console_.print("\n");
    console_.print(line);
  }

  void finish(const ReadNotes& notes) {
    for (; empty_ < notes.skipped_total + notes.idle_rows; ++empty_) console_.print("\n");
  }

 private:
  Console& console_;
  std::uint64_t printed_ = 0;
  std::uint64_t empty_ = 0;
};

// How messages name an input.
std::string input_name(const std::string& path);

}  // namespace kopi::cli
