#pragma once

#include <string>

#include "http/api/routes.h"

namespace kopi::test {

// The route's path with a well-formed value for each variable.
inline std::string target_of(const http::Route& route) {
  std::string path(route.path);
  for (std::size_t open = 0; (open = path.find('{')) != std::string::npos;) {
    path.replace(open, path.find('}') + 1 - open, route.is_page ? "index.html" : "2");
  }
  return path;
}

}  // namespace kopi::test
