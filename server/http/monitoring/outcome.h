#pragma once

#include <string>
#include <string_view>

#include "http/api/routes.h"
#include "http/options.h"

namespace kopi::http {

// What logs and metrics learn of a request. It holds nothing that the client wrote: a URL or a
// header could have a grid or a token in it.
struct Outcome {
  std::string id;
  std::string_view client;        // Its address.
  std::string_view method = "-";  // A standard one.
  const Route* route = nullptr;
  int status = 0;
  std::uint64_t bytes = 0;  // Of the reply's body.
  Duration duration{};
  std::string note;  // The cause of a failure on the server's side.
};

}  // namespace kopi::http
