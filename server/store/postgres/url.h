#pragma once

#include <string>
#include <string_view>

namespace kopi::postgres {

// Whether it starts with postgresql:// or postgres://.
bool is_url(std::string_view database);

// Whether it was meant for a database server, rightly written or not, and so may hold a password.
bool resembles_url(std::string_view database);

// The scheme, user, hosts and database name. Parameters are left out, and so is any part that
// could belong to a password if the URL is malformed.
std::string without_secrets(std::string_view url);

}  // namespace kopi::postgres
