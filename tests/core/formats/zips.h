#pragma once

#include <string>
#include <utility>
#include <vector>

namespace kopi::test {

using NamedFiles = std::vector<std::pair<std::string, std::string>>;

std::string zipped(const NamedFiles& files, const char* password = nullptr);

// Workbooks of one sheet, "S", from the XML of its rows. `more` adds or replaces parts.
std::string xlsx(const std::string& rows, const NamedFiles& more = {});
std::string ods(const std::string& rows);

}  // namespace kopi::test
