#pragma once

#include <algorithm>
#include <thread>

#include "catalog/catalog.h"
#include "http/admission.h"
#include "http/connection.h"
#include "http/metrics.h"
#include "http/options.h"
#include "http/request_log.h"

namespace kopi::http {

// What all requests share. Thread-safe.
struct Resources {
  const ServerOptions& options;
  Catalog& catalog;
  Traffic traffic{options};
  Gate heavy{options.limits.heavy_requests,
             "too many checks, imports and exports are running (--max-heavy); try again shortly"};
  Gate compute{std::max(4U, 2 * std::thread::hardware_concurrency()),
               "every core is busy with comparisons; try again shortly"};
  // Memory for JSON bodies, which are held whole.
  Budget json_memory{std::max<std::uint64_t>(64 << 20, options.limits.json_bytes)};
  Metrics metrics;
  RequestLog log{options.log_format};
};

}  // namespace kopi::http
