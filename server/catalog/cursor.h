#pragma once

#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

#include "catalog/requests.h"

// A cursor is the sort key of the last item given, so pages stay whole while puzzles come and go.
// It is safe in a URL as it is. Decoding throws InputError for a cursor of another shape.
namespace kopi {

std::string encode_cursor(const std::vector<std::int64_t>& numbers);
std::vector<std::int64_t> decode_cursor(std::string_view cursor, std::size_t count);
// Checks the page, and gives its cursor of one number, or 0 for the first page.
std::int64_t cursor_of(const Page& page);

std::string encode_name_cursor(std::string_view name);
std::string decode_name_cursor(std::string_view cursor);

}  // namespace kopi
