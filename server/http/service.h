#pragma once

#include <atomic>
#include <cstdint>
#include <string_view>

#include "http/gatekeeper.h"
#include "http/message.h"
#include "http/problem.h"
#include "http/resources.h"

namespace kopi::http {

// Turns each request into a reply, one log line and its metrics. Thread-safe.
class Service {
 public:
  // Both must outlive this.
  Service(Resources& resources, const Gatekeeper& gatekeeper);

  // A streamed reply holds its turn and its database connection until it is destroyed.
  Reply answer(Request& request);
  // For what could not be read as a request at all.
  Reply refuse(const Problem& problem, std::string_view client);

 private:
  class Visit;

  Resources& resources_;
  const Gatekeeper& gatekeeper_;
  std::atomic<std::uint64_t> next_id_;
};

}  // namespace kopi::http
