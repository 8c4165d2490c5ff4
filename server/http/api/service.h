#pragma once

#include <atomic>
#include <cstdint>
#include <string_view>

#include "http/api/access_control.h"
#include "http/api/message.h"
#include "http/api/problem.h"
#include "http/api/resources.h"

namespace kopi::http {

// Turns each request into a reply, one log line and its metrics. Thread-safe.
class Service {
 public:
  // Both must outlive this.
  Service(Resources& resources, const AccessControl& access_control);

  // A streamed reply holds its turn and its database connection until it is destroyed.
  Reply answer(Request& request);
  // For what could not be read as a request at all.
  Reply refuse(const Problem& problem, std::string_view client);

 private:
  class ActiveRequest;

  Resources& resources_;
  const AccessControl& access_control_;
  std::atomic<std::uint64_t> next_id_;
};

}  // namespace kopi::http
