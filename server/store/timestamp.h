#pragma once

#include <cstdint>
#include <string>

namespace kopi {

// Milliseconds since 1970-01-01T00:00:00Z.
using Timestamp = std::int64_t;

Timestamp now();

// As in 2026-03-01T09:30:00.250Z.
std::string rfc3339(Timestamp time);

}  // namespace kopi
