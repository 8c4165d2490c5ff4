#pragma once

#include <string>
#include <string_view>

#include "core/support/error.h"

namespace kopi::http {

// Throws InputError if a `%` is not followed by two hex digits.
std::string percent_decode(std::string_view text, bool plus_is_space, const Place& place);

// Leaves only letters, digits and `-._~` as they are, so the result is safe in any header.
std::string percent_encode(std::string_view text);

// Removes the text up to the first `separator`, and that, from `rest`, and returns it.
std::string_view take_until(std::string_view& rest, char separator);

}  // namespace kopi::http
