#pragma once

#include <string_view>

#include "store/store_error.h"

// Failures in kopi's own words. Those of the server and of libpq may quote rows or the URL.
namespace kopi::postgres {

StoreError statement_error(std::string_view sqlstate);

// libpq gives no code for a failure to connect, only `message`.
StoreError connect_error(std::string_view message);

// The server closed a connection that had worked, so a new one may work again.
class ConnectionLost : public StoreError {
 public:
  ConnectionLost() : StoreError(Kind::kUnavailable, "the connection to the database was lost") {}
};

}  // namespace kopi::postgres
