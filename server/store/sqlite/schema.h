#pragma once

#include <string>

namespace kopi::sqlite {

// Brings the database at `path` to the current schema, in one transaction, creating it if allowed.
// Returns its absolute path without links, which names it the same in every process.
std::string prepare_database(const std::string& path, bool create);

}  // namespace kopi::sqlite
