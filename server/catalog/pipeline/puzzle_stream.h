#pragma once

#include <atomic>
#include <cstdint>
#include <functional>
#include <span>
#include <stdexcept>
#include <string_view>
#include <thread>
#include <vector>

#include "catalog/pipeline/carried.h"
#include "core/formats/reader.h"
#include "core/support/ordered_pipeline.h"
#include "core/support/progress.h"
#include "core/support/stop_point.h"
#include "store/records.h"

namespace kopi {

// Puzzles for one job of a pipeline: some milliseconds of exact work, or of near work.
inline constexpr std::size_t kExactJobSize = 2048;
inline constexpr std::size_t kNearJobSize = 256;

// The record of what was read, as yet without its form.
inline Puzzle puzzle_of(const Entry& entry, const Description& defaults = {}) {
  Puzzle puzzle{.grid = entry.grid,
                .about = entry.described(defaults),
                .position = entry.position,
                .line = entry.line,
                .origin = static_cast<const Origin&>(entry.extras())};
  if (entry.about) take_carried(entry.about->carried, puzzle);
  return puzzle;
}

// Reads a file's puzzles and works on them on every core, keeping their order.
struct PuzzleStream {
  Input input;
  const ReadOptions& options;
  const Progress& progress;
  std::string_view phase;
  std::size_t job_size = kExactJobSize;
  int threads = available_cores();

  // work(entries, index of the first, result) runs side by side, and must overwrite the result,
  // which is reused. drain(result) runs in file order on the caller's thread.
  template <typename Result>
  ReadNotes run(const std::function<void(std::span<const Entry>, std::uint64_t, Result&)>& work,
                const std::function<void(Result&)>& drain) const {
    struct Job {
      std::vector<Entry> entries;
      std::uint64_t first = 0;
      double fraction = -1;
      Result result;
    };
    Relay relay{progress, phase};
    PuzzleReader reader(input, options,
                        Progress([&](const Progress::Step& step) { relay.hear(step); }));
    std::uint64_t count = 0;
    const auto fill = [&](Job& job) {
      if (!reader.read(job.entries, job_size)) return false;
      job.first = count;
      job.fraction = reader.fraction();
      count += job.entries.size();
      return true;
    };
    const auto work_on = [&](Job& job) { work(job.entries, job.first, job.result); };
    const auto finish = [&](Job& job) {
      relay.stopping_on_failure([&] {
        drain(job.result);
        progress.report({phase, job.first + job.entries.size(), job.fraction});
      });
    };
    OrderedPipeline<Job>::run({fill, work_on, finish, [&] { relay.tell(); }}, threads);
    return reader.notes();
  }

 private:
  // One job of a book takes long to read, on any thread, and only the caller's may tell the
  // listener.
  struct Relay {
    void hear(const Progress::Step& step) {
      if (stopped) throw std::runtime_error("the read was stopped");
      stop_point();
      puzzles = step.puzzles;
      fraction = step.fraction;
      if (std::this_thread::get_id() == caller) tell();
    }

    void tell() {
      stopping_on_failure([this] { progress.report({phase, puzzles, fraction}); });
    }

    void stopping_on_failure(const std::function<void()>& step) {
      try {
        step();
      } catch (...) {
        stopped = true;
        throw;
      }
    }

    const Progress& progress;
    std::string_view phase;
    std::thread::id caller = std::this_thread::get_id();
    std::atomic<std::uint64_t> puzzles = 0;
    std::atomic<double> fraction = -1;
    std::atomic<bool> stopped = false;
  };
};

}  // namespace kopi
