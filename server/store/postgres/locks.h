#pragma once

#include <cstdint>

namespace kopi::postgres {

// Advisory locks, as (kLockSpace, number). Migrations and other running versions of kopi use these
// numbers, so they never change. Whoever takes several takes them from the top down. The
// rows of visible puzzles are locked before the last two, and other rows that others can see change
// only under the last, but for the entries that a sweep takes, for which nobody waits. So there is
// no deadlock.
inline constexpr std::int64_t kLockSpace = 0x6b6f7069;  // "kopi"

inline constexpr std::int64_t kSchemaLock = 1;
inline constexpr std::int64_t kIdsLock =
    4;  // Imports share it; a restore, which brings ids, owns it.
// Then lock_collection().
inline constexpr std::int64_t kSweepLock = 5;
inline constexpr std::int64_t kCountingLock = 3;  // One bulk change counts its classes at a time.
// Number 2 is take_write_lock(), in SQL. It is held for milliseconds, and never while reporting.
inline constexpr std::int64_t kCollectionLocks = kLockSpace + 1;  // The space of lock_collection().

// The phase of progress while one of these is awaited.
inline constexpr const char* kWaiting = "waiting for other work";

inline constexpr const char* kLockUntilCommit = "SELECT pg_advisory_xact_lock($1::int, $2::int)";
inline constexpr const char* kShareUntilCommit =
    "SELECT pg_advisory_xact_lock_shared($1::int, $2::int)";

// So that a client which freezes with a lock does not hold up the others for long.
inline constexpr const char* kLimitIdling = "SET LOCAL idle_in_transaction_session_timeout = '10s'";

}  // namespace kopi::postgres
