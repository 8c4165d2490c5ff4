#include "bench/harness.h"

#include <fmt/format.h>
#include <sys/resource.h>

#include <algorithm>
#include <chrono>
#include <cstdio>
#include <limits>
#include <stdexcept>

namespace kopi::bench {

double best_seconds(int runs, const std::function<void()>& work) {
  double best = std::numeric_limits<double>::infinity();
  for (int run = 0; run < runs; ++run) {
    const auto start = std::chrono::steady_clock::now();
    work();
    const std::chrono::duration<double> took = std::chrono::steady_clock::now() - start;
    best = std::min(best, took.count());
  }
  return best;
}

double children_seconds(const std::function<void()>& work) {
  const auto so_far = [] {
    rusage used{};
    getrusage(RUSAGE_CHILDREN, &used);
    return static_cast<double>(used.ru_utime.tv_sec + used.ru_stime.tv_sec) +
           static_cast<double>(used.ru_utime.tv_usec + used.ru_stime.tv_usec) / 1e6;
  };
  const double before = so_far();
  work();
  return so_far() - before;
}

double median(std::vector<double> values) {
  std::ranges::sort(values);
  return values.at(values.size() / 2);
}

void expect(bool holds, std::string_view what) {
  if (!holds) throw std::runtime_error(fmt::format("wrong answer: expected {}", what));
}

test::Finished run_checked(const test::Command& command, int status) {
  test::Finished finished = test::run(command);
  if (finished.status != status) {
    throw std::runtime_error(
        fmt::format("{} exited with {}: {}", command.arguments[0], finished.status, finished.err));
  }
  return finished;
}

Measured run_measured(test::Command command, int status) {
  const test::TempDirectory directory;
  const std::string peak = directory.file("peak");
  command.arguments.insert(command.arguments.begin(), {"time", "-q", "-f", "%M", "-o", peak});
  return {run_checked(command, status), std::stod(test::read_file(peak)) * 1024 / 1e6};
}

void Scoreboard::figure(std::string_view name, double value, std::string_view unit) {
  fmt::print("{:<64}{:>12.2f} {}\n", name, value, unit);
  std::fflush(stdout);
}

void Scoreboard::at_least(std::string_view name, double value, double target,
                          std::string_view unit) {
  judge(name, value, unit, fmt::format("at least {}", target), value >= target);
}

void Scoreboard::at_most(std::string_view name, double value, double target,
                         std::string_view unit) {
  judge(name, value, unit, fmt::format("at most {}", target), value <= target);
}

void Scoreboard::judge(std::string_view name, double value, std::string_view unit,
                       const std::string& target, bool met) {
  missed_ = missed_ || !met;
  figure(name, value, fmt::format("{:<6} {}: {}", unit, target, met ? "met" : "MISSED"));
}

int run_benchmark(const std::function<void(Scoreboard&)>& benchmark) {
  try {
    Scoreboard board;
    benchmark(board);
    return board.exit_status();
  } catch (const std::exception& error) {
    std::fprintf(stderr, "%s\n", error.what());
    return 2;
  }
}

}  // namespace kopi::bench
