#pragma once

#include <algorithm>
#include <atomic>
#include <cstdint>
#include <optional>
#include <thread>

#include "catalog/catalog.h"
#include "http/api/admission.h"
#include "http/api/progress_board.h"
#include "http/monitoring/metrics.h"
#include "http/monitoring/request_log.h"
#include "http/options.h"

namespace kopi::http {

// What all requests share. Thread-safe.
struct Resources {
  const ServerOptions& options;
  Catalog& catalog;
  const std::optional<Authority> authority;
  std::atomic<std::uint64_t> connections = 0;
  std::atomic<bool> crowded = false;  // A new client is waiting for a place.
  // Set at a stop signal: when the requests in hand are given up.
  std::atomic<Clock::time_point> abort_at = kNever;
  bool is_stopping() const { return abort_at.load() != kNever; }
  // Disk for uploads, and for replies to slow clients.
  Budget spool{std::max(options.limits.spool_bytes, options.limits.upload_bytes)};
  ConcurrencyLimit heavy{
      options.limits.heavy_requests,
      "too many checks, imports and exports are running (--max-heavy); try again shortly"};
  // Heavy requests that have given up their places to wait for other work. Each may hold a
  // connection to PostgreSQL.
  ConcurrencyLimit waiting{
      4 * options.limits.heavy_requests,
      "too many imports and deletions wait for other work (--max-heavy); try again shortly"};
  ConcurrencyLimit compute{std::max(4U, 2 * std::thread::hardware_concurrency()),
                           "every core is busy with comparisons; try again shortly"};
  // Memory for JSON bodies, which are held whole.
  Budget json_memory{std::max<std::uint64_t>(64 << 20, options.limits.json_bytes)};
  ProgressBoard progress;
  Metrics metrics;
  RequestLog log{options.log_format};
};

}  // namespace kopi::http
