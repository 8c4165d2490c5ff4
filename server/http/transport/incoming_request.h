#pragma once

#include <functional>
#include <optional>

#include "connection.h"
#include "http/api/message.h"
#include "http/api/problem.h"

namespace kopi::http {

// A request, with what the framing of its reply depends on.
class IncomingRequest : public Request {
 public:
  virtual bool is_http_1_0() const = 0;
  // Whether the client will send another on this connection, and this one has been read to its end.
  virtual bool allows_another() const = 0;
};

// Reads the head of the next request and calls `answer`, which may read the body and whose
// exceptions are passed on. If there is no valid head, gives the fault instead.
std::optional<Problem> read_request(Connection& connection,
                                    const std::function<void(IncomingRequest&)>& answer);

}  // namespace kopi::http
