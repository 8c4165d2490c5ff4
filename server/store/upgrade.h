#pragma once

#include <cstddef>
#include <string_view>

#include "store/records.h"

// What the migrations leave to kopi, since SQL cannot split words or read dates. Each database does
// it in the transaction of its migrations.
namespace kopi {

// A database that had fewer migrations than this has records to upgrade.
inline constexpr std::size_t kCurrentRecordsSchema = 9;
inline constexpr std::string_view kSelectRecordsToUpgrade =
    "SELECT id FROM puzzles WHERE coalesce(title, author, source, details, history) IS NOT NULL "
    "ORDER BY id";

// For a record written under this many migrations. True if it must be written again.
bool upgrade_record(Puzzle& puzzle, std::size_t schema);

}  // namespace kopi
