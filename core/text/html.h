#pragma once

#include <string>
#include <string_view>

namespace kopi {

// A short piece of HTML without its tags, and with the entities of Latin text as characters.
std::string text_of_html(std::string_view html);

}  // namespace kopi
