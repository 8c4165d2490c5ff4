#pragma once

#include <string>
#include <vector>

#include "store/sqlite/connection.h"

namespace kopi::sqlite {

// Runs SQLite's integrity check, then compares the counters and the tables with each other.
std::vector<std::string> find_faults(Connection& connection);

}  // namespace kopi::sqlite
