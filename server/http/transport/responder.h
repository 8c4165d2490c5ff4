#pragma once

#include <httplib.h>

#include "connection.h"
#include "http/api/service.h"

namespace kopi::http {

// The library's server, with handlers that pass each request to the service.
class Responder : public httplib::Server {
 protected:
  // Before any connection is answered.
  void install_handlers(Service& service);
  // Until the connection ends. False if it ends in the middle of a reply. Thread-safe.
  bool answer_requests(Connection& connection, const Resources& resources) noexcept;
};

}  // namespace kopi::http
