#pragma once

#include <string>

#include "catalog/requests.h"

// Checks of what users send. Each throws InputError or LimitError, naming the field.
namespace kopi {

void check_description(const Description& about, std::size_t text_length);
void check_detail_count(const Details& details);
void check_collection_name(const std::string& name, std::size_t text_length,
                           const char* field = "collection");
// For text that is only looked up, which a lowered limit must not put out of reach.
void check_lookup_text(const std::string& text, const char* field);
void check_page(const Page& page);

}  // namespace kopi
