#pragma once

#include <cstdint>
#include <functional>
#include <span>
#include <string_view>
#include <vector>

#include "core/formats/reader.h"
#include "core/support/ordered_pipeline.h"
#include "core/support/progress.h"

namespace kopi {

// Puzzles for one job of a pipeline: some milliseconds of exact work, or of near work.
inline constexpr std::size_t kExactJobSize = 2048;
inline constexpr std::size_t kNearJobSize = 256;

// Reads a file's puzzles and works on them on every core, keeping their order.
struct PuzzleStream {
  ByteSource& source;
  std::uint64_t size;  // In bytes, for progress; 0 if unknown.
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
      std::uint64_t offset = 0;
      Result result;
    };
    CountingSource counted(source);
    PuzzleReader reader(counted, options);
    std::uint64_t count = 0;
    const auto fill = [&](Job& job) {
      if (!reader.read(job.entries, job_size)) return false;
      job.first = count;
      job.offset = counted.offset;
      count += job.entries.size();
      return true;
    };
    const auto work_on = [&](Job& job) { work(job.entries, job.first, job.result); };
    const auto finish = [&](Job& job) {
      drain(job.result);
      progress.report({phase, job.first + job.entries.size(), Progress::share(job.offset, size)});
    };
    OrderedPipeline<Job>::run({fill, work_on, finish}, threads);
    return reader.notes();
  }

 private:
  struct CountingSource final : ByteSource {
    explicit CountingSource(ByteSource& counted) : inner(counted) {}

    std::size_t read(std::span<char> buffer) override {
      const std::size_t count = inner.read(buffer);
      offset += count;
      return count;
    }

    ByteSource& inner;
    std::uint64_t offset = 0;
  };
};

}  // namespace kopi
