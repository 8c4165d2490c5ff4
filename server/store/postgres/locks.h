#pragma once

#include <cstdint>

namespace kopi::postgres {

// Advisory locks, as (kLockSpace, number). Migrations and other running versions of kopi use these
// numbers, so they never change. Whoever takes several takes them from the top down, and rows that
// others can see change only under the last. So there is no deadlock.
inline constexpr std::int64_t kLockSpace = 0x6b6f7069;  // "kopi"

inline constexpr std::int64_t kSchemaLock = 1;
inline constexpr std::int64_t kIdsLock =
    4;  // Imports share it; a restore, which brings ids, owns it.
inline constexpr std::int64_t kSweepLock = 5;
inline constexpr std::int64_t kCountingLock = 3;  // One bulk change counts its classes at a time.
// Number 2 is take_write_lock(), in SQL. It is held for milliseconds, and never while reporting.

// The phase of progress while one of these is awaited.
inline constexpr const char* kWaiting = "waiting for other work";

inline constexpr const char* kLockUntilCommit = "SELECT pg_advisory_xact_lock($1::int, $2::int)";

// So that a client which freezes with a lock does not hold up the others for long.
inline constexpr const char* kLimitIdling = "SET LOCAL idle_in_transaction_session_timeout = '10s'";

}  // namespace kopi::postgres
