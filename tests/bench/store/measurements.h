#pragma once

#include <cstdint>

#include "bench/harness.h"

// `million` is the unit of every size, so that a trial run can be small.
namespace kopi::bench {

// An exact-only import against the sqlite3 shell's, and single writes meanwhile.
void measure_import(std::uint64_t million, Scoreboard& board);
// Import time, search time and bytes from one unit stored to ten.
void measure_growth(std::uint64_t million, Scoreboard& board);
// Peak memory for four units.
void measure_memory(std::uint64_t million, Scoreboard& board);
// Searches a second over HTTP.
void measure_serving(std::uint64_t million, Scoreboard& board);
// What the near index costs to build and to search.
void measure_near(std::uint64_t million, Scoreboard& board);
// What the deep index finds, and what it costs.
void measure_deep(std::uint64_t million, Scoreboard& board);
// Which padded copies are found, how often strangers pass for them, and how long that takes.
void measure_padded(std::uint64_t million, Scoreboard& board);
// Inputs that would make simple methods quadratic, or worse.
void measure_crowds(std::uint64_t million, Scoreboard& board);

// These use PostgreSQL under scripts/with-postgres.

// Requests whose cost must not grow with the number of collections, or with their class.
void measure_collections(std::uint64_t million, Scoreboard& board);
void measure_classes(std::uint64_t million, Scoreboard& board);
// Deleting many small imports.
void measure_deletion(std::uint64_t million, Scoreboard& board);
// How soon bulk work ends when it is cancelled.
void measure_stopping(std::uint64_t million, Scoreboard& board);
// A search by words, and an update.
void measure_archive(std::uint64_t million, Scoreboard& board);
// The first seal, a receipt, and the seal after one new puzzle.
void measure_seals(std::uint64_t million, Scoreboard& board);

}  // namespace kopi::bench
