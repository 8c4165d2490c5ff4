#pragma once

#include <cstdint>
#include <stdexcept>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "core/support/error.h"
#include "http/api/message.h"

namespace kopi::http {

// Seen only in logs and metrics, as nobody is left to read it.
inline constexpr int kClientGone = 499;

// A refusal or failure, as its client will hear of it. what() is the detail.
class Problem : public std::runtime_error {
 public:
  Problem(int code, const std::string& detail, Headers extra = {});

  // A 503, and one that invites another try. The detail goes to the log too.
  static Problem unavailable(const std::string& detail);
  static Problem busy(const std::string& detail);
  // The exception being handled. This is the one mapping from errors to statuses.
  static Problem current();

  // As RFC 9457 has it.
  Reply reply(std::string_view request_id) const;

  int status;
  Headers headers;
  Place place;
  Diagnostic diagnostic;  // Its code is the status's name unless it is given one.
  std::vector<std::pair<std::string, std::uint64_t>> counts;
  std::string log_note;  // For the operator. Never holds what a client sent.
};

}  // namespace kopi::http
