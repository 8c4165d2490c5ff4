#pragma once

#include "store/postgres/connection.h"

namespace kopi::postgres {

// Brings the schema up to date, once however many servers start together. Throws kRefused, having
// changed nothing, unless the database is kopi's, or is empty and `create` is set.
void prepare_database(Connection& connection, bool create);

}  // namespace kopi::postgres
