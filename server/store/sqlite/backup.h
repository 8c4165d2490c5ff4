#pragma once

#include <string>

#include "core/support/progress.h"
#include "store/sqlite/connection.h"

namespace kopi::sqlite {

// Copies one state of the database. `destination` appears only once it is whole and on disk.
void write_backup(Connection& source, const std::string& destination, const Progress& progress);

}  // namespace kopi::sqlite
