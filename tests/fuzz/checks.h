#pragma once

#include <string_view>

// Each gives `file` to one reader. InputError is a right answer; any other exception, or a result
// that breaks a promise of the reader, ends the program.
namespace kopi::fuzz {

void check_any(std::string_view file);
void check_list(std::string_view file);
void check_blocks(std::string_view file);
void check_table(std::string_view file);
void check_json(std::string_view file);
void check_xml(std::string_view file);
void check_zip(std::string_view file);
// These two take the XML of the cells, and zip it.
void check_xlsx(std::string_view file);
void check_ods(std::string_view file);
void check_pairwise(std::string_view file);
void check_grid(std::string_view file);

}  // namespace kopi::fuzz
