#include "http/monitoring/metrics.h"

#include <prometheus/counter.h>
#include <prometheus/gauge.h>
#include <prometheus/histogram.h>
#include <prometheus/registry.h>
#include <prometheus/text_serializer.h>

#include <array>
#include <atomic>
#include <map>
#include <vector>

#include "catalog/catalog.h"

namespace kopi::http {
namespace {

constexpr int kStatusCodes = 600;

std::map<std::string, std::string> labels_of(const Route* route) {
  return {{"method", std::string(route != nullptr ? route->method : "-")},
          {"route", std::string(route != nullptr ? route->path : "-")}};
}

}  // namespace

struct Metrics::State {
  // Finding a series by its labels is slow, so each is looked up once, at its first use.
  struct RouteSeries {
    std::array<std::atomic<prometheus::Counter*>, kStatusCodes> by_status{};
    std::atomic<prometheus::Histogram*> durations = nullptr;
  };

  prometheus::Registry registry;
  prometheus::Family<prometheus::Counter>& requests = prometheus::BuildCounter()
                                                          .Name("kopi_http_requests_total")
                                                          .Help("Requests by route and status.")
                                                          .Register(registry);
  prometheus::Family<prometheus::Histogram>& durations =
      prometheus::BuildHistogram()
          .Name("kopi_http_request_duration_seconds")
          .Help("From the end of a request's headers until its reply is produced.")
          .Register(registry);
  // In the order of routes(), then one for requests that have none.
  std::vector<RouteSeries> series = std::vector<RouteSeries>(routes().size() + 1);
};

Metrics::Metrics() : state_(std::make_unique<State>()) {
  prometheus::BuildGauge()
      .Name("kopi_build_info")
      .Help("The version of the program.")
      .Register(state_->registry)
      .Add({{"version", std::string(version())}})
      .Set(1);
}

Metrics::~Metrics() = default;

void Metrics::record(const Outcome& outcome) {
  State::RouteSeries& series = outcome.route != nullptr
                                   ? state_->series[outcome.route - routes().data()]
                                   : state_->series.back();
  std::atomic<prometheus::Counter*>& counter = series.by_status.at(outcome.status);
  if (counter == nullptr) {
    auto labels = labels_of(outcome.route);
    const prometheus::Histogram::BucketBoundaries seconds{0.0001, 0.0005, 0.002, 0.01, 0.05,
                                                          0.25,   1,      5,     30,   300};
    series.durations = &state_->durations.Add(labels, seconds);
    labels.emplace("status", std::to_string(outcome.status));
    counter = &state_->requests.Add(labels);
  }
  counter.load()->Increment();
  series.durations.load()->Observe(std::chrono::duration<double>(outcome.duration).count());
}

std::string Metrics::text(std::span<const Sample> samples) const {
  std::vector<prometheus::MetricFamily> families = state_->registry.Collect();
  for (const Sample& sample : samples) {
    prometheus::ClientMetric metric;
    metric.counter.value = metric.gauge.value = static_cast<double>(sample.value);
    families.push_back({sample.name,
                        sample.help,
                        sample.name.ends_with("_total") ? prometheus::MetricType::Counter
                                                        : prometheus::MetricType::Gauge,
                        {metric}});
  }
  return prometheus::TextSerializer().Serialize(families);
}

}  // namespace kopi::http
