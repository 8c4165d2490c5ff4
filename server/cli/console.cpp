#include "cli/console.h"

#include <fmt/format.h>
#include <unistd.h>

#include <algorithm>
#include <cmath>
#include <csignal>
#include <cstdio>

#include "core/support/stop_point.h"
#include "core/support/stop_signal.h"
#include "render/words/phrases.h"
#include "render/words/reading.h"
#include "store/store.h"

namespace kopi::cli {
namespace {

using std::chrono::milliseconds;

constexpr std::size_t kOutputBuffer = std::size_t{1} << 16;
constexpr milliseconds kQuietStart{500};
constexpr milliseconds kRedraw{100};

std::string bar_line(const Progress::Step& step, double seconds) {
  constexpr int kWidth = 16;
  std::string line(step.phase);
  const double fraction = std::min(step.fraction, 1.0);
  if (fraction >= 0) {
    const std::string filled(static_cast<std::size_t>(fraction * kWidth), '#');
    line += fmt::format(" [{:<{}}] {:3.0f}%", filled, kWidth, 100 * fraction);
  }
  if (step.puzzles > 0) line += "  " + render::number(step.puzzles);
  if (seconds < 0.1) return line;
  if (step.puzzles > 0) {
    const double rate = static_cast<double>(step.puzzles) / seconds;
    line += fmt::format("  {}/s", render::number(static_cast<std::uint64_t>(rate)));
  }
  if (fraction > 0) {
    const auto left = std::lround(seconds * (1 - fraction) / fraction);
    line += fmt::format("  {}:{:02} left", left / 60, left % 60);
  }
  return line;
}

// A database's URL that is given in the wrong place gets quoted by code that does not know it is
// one.
std::string without_passwords(std::string message) {
  for (std::size_t start = 0; (start = message.find("postgres", start)) != std::string::npos;) {
    std::string word = message.substr(start, message.find(' ', start) - start);
    word.resize(word.find_last_not_of(";:\"") + 1);
    const std::string shown = word.ends_with("***") ? word : display_name(word);
    message.replace(start, word.size(), shown);
    start += shown.size();
  }
  return message;
}

void throw_if_interrupted() {
  if (stop_signal() != 0) throw Interrupted{stop_signal()};
}

}  // namespace

Console::Console()
    : output_is_terminal_(isatty(STDOUT_FILENO) == 1),
      errors_are_terminal_(isatty(STDERR_FILENO) == 1),
      progress_([this](const Progress::Step& step) { show(step); }),
      next_draw_(Clock::now() + kQuietStart) {}

void Console::print(std::string_view text) {
  if (pending_.size() + text.size() < kOutputBuffer) {
    pending_ += text;
    return;
  }
  write_out(pending_);
  pending_.clear();
  write_out(text);
}

void Console::flush() {
  write_out(pending_);
  pending_.clear();
  if (queue_) queue_->flush();
}

void Console::write_out(std::string_view text) {
  if (output_is_terminal_) {
    // Results that are scrolling past show the progress well enough.
    clear_bar();
    next_draw_ = Clock::now() + kQuietStart;
  }
  queue_ ? queue_->write(text) : output_.write(text);
}

void Console::say(std::string_view message) {
  clear_bar();
  const std::string line = render::printable(without_passwords(std::string(message)));
  std::fputs(fmt::format("kopi: {}\n", line).c_str(), stderr);
}

void Console::say_notes(const std::string& file, const ReadNotes& notes) {
  const std::string name = file.empty() ? "" : input_name(file) + ": ";
  for (const std::string& line : render::note_lines(notes, render::as_flag)) say(name + line);
  for (const Notice& notice : render::page_notes(notes)) say(name + notice.message);
  incomplete |= !notes.incomplete().empty();
}

void Console::catch_interrupts() {
  catch_stop_signals();
  static const StopScope scope(throw_if_interrupted);
  std::signal(SIGPIPE, SIG_IGN);
}

void Console::show(const Progress::Step& step) {
  if (errors_are_terminal_) {
    const Clock::time_point now = Clock::now();
    if (step.phase != phase_) {
      phase_ = step.phase;
      phase_began_ = now;
    }
    if (now >= next_draw_) {
      const std::chrono::duration<double> elapsed = now - phase_began_;
      std::fprintf(stderr, "\r%.79s\x1b[K", bar_line(step, elapsed.count()).c_str());
      bar_shown_ = true;
      next_draw_ = now + kRedraw;
    }
  }
  throw_if_interrupted();
}

void Console::clear_bar() {
  if (bar_shown_) std::fputs("\r\x1b[K", stderr);
  bar_shown_ = false;
}

std::string input_name(const std::string& path) {
  return path == "-" ? "standard input" : path;
}

}  // namespace kopi::cli
