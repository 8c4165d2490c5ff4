#pragma once

#include <memory>

#include "http/api/service.h"
#include "http/transport/connection.h"

namespace kopi::http {

// Speaks HTTP/1.1 on connections, through cpp-httplib, which no other file sees. Thread-safe.
class Protocol {
 public:
  // Both must outlive this.
  Protocol(Service& service, const Socket& listener);
  ~Protocol();

  // Answers requests for as long as more have begun to arrive. False if the connection is to end.
  bool serve(Connection& connection) noexcept;

 private:
  class Engine;
  std::unique_ptr<Engine> engine_;
};

}  // namespace kopi::http
