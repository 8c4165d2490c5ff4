#pragma once

#include <cstdint>
#include <memory>
#include <span>
#include <string>

#include "http/monitoring/outcome.h"

namespace kopi::http {

// A value that is read when the metrics are asked for. A name ending in _total is a counter.
struct Sample {
  std::string name;
  std::string help;
  std::uint64_t value = 0;
};

// Counts and times requests by route. Thread-safe.
class Metrics {
 public:
  Metrics();
  ~Metrics();

  void record(const Outcome& outcome);
  // In Prometheus's text format.
  std::string text(std::span<const Sample> samples) const;

 private:
  struct State;
  std::unique_ptr<State> state_;
};

}  // namespace kopi::http
