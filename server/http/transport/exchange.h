#pragma once

#include "connection.h"
#include "http/api/service.h"

namespace kopi::http {

// Answers requests for as long as more have begun to arrive. False if the connection is to end.
bool answer_requests(Connection& connection, Service& service) noexcept;

}  // namespace kopi::http
