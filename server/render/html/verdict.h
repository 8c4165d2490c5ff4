#pragma once

#include <cstddef>
#include <string>

#include "catalog/check/report.h"

// The verdict on the first page of the evidence report. Every function returns HTML.
namespace kopi::render::html {

std::string file_facts(const Overview& overview);
// The sources from `begin` up to `end`, as far as there are any.
std::string source_blocks(const Overview& overview, std::size_t begin, std::size_t end);

}  // namespace kopi::render::html
