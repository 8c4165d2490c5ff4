#pragma once

#include <cstddef>
#include <string>
#include <vector>

#include "core/symmetry/hash.h"
#include "store/postgres/connection.h"

namespace kopi::postgres {

// Sends the rows of a COPY in key order, a few megabytes at a time. The server then goes through
// the index by hash from end to end and not at random, while the ids in hand stay in its caches.
class KeyWindow {
 public:
  // The next row is to be added to the result.
  Values& row_with(Key key) {
    rows_.push_back({key, held_.bytes().size()});
    return held_;
  }

  // Sends about as much as was added since the last call, so that the server is never idle.
  void send_some(Connection& connection);
  void send_all(Connection& connection);

 private:
  struct Placed {
    Key key = 0;
    std::size_t start = 0;
    std::size_t size = 0;

    friend auto operator<=>(const Placed&, const Placed&) = default;
  };

  void send_up_to(std::size_t end, Connection& connection);
  void turn_over(Connection& connection);

  Values held_;
  std::vector<Placed> rows_;
  std::string sorted_;  // The window before.
  std::size_t sent_ = 0;
};

}  // namespace kopi::postgres
