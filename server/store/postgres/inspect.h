#pragma once

#include <string>
#include <vector>

#include "store/postgres/connection.h"

namespace kopi::postgres {

// Compares the counters and keys with the rows, in one snapshot. It scans every puzzle.
std::vector<std::string> find_faults(Connection connection);

}  // namespace kopi::postgres
