#pragma once

#include <functional>
#include <string>
#include <string_view>
#include <vector>

#include "support/process.h"

// What the benchmarks share: timing, answer checks, and a table of figures against their targets.
namespace kopi::bench {

// The wall time of the quickest of `runs` calls.
double best_seconds(int runs, const std::function<void()>& work);

// The processor time of the child processes that end during `work`. Other load disturbs it less
// than it does the wall time.
double children_seconds(const std::function<void()>& work);

// A machine's speed drifts, so a ratio near its target is the median of those of runs in turn.
double median(std::vector<double> values);

// Throws unless `holds`: a wrong answer voids its timing.
void expect(bool holds, std::string_view what);

// Runs a command that must exit with `status`.
test::Finished run_checked(const test::Command& command, int status = 0);

struct Measured {
  test::Finished finished;
  double peak_megabytes = 0;
};

// As run_checked, under GNU time, which unlike wait4 leaves this process's memory out of the peak.
Measured run_measured(test::Command command, int status = 0);

// Prints each figure as it is added.
class Scoreboard {
 public:
  void figure(std::string_view name, double value, std::string_view unit);
  void at_least(std::string_view name, double value, double target, std::string_view unit = "x");
  void at_most(std::string_view name, double value, double target, std::string_view unit = "x");

  // 0 if every target was met, else 1.
  int exit_status() const { return missed_ ? 1 : 0; }

 private:
  void judge(std::string_view name, double value, std::string_view unit, const std::string& target,
             bool met);

  bool missed_ = false;
};

// The body of a benchmark's main(): 2, with a message, if `benchmark` throws.
int run_benchmark(const std::function<void(Scoreboard&)>& benchmark);

}  // namespace kopi::bench
