#pragma once

#include <cstdint>
#include <string>
#include <vector>

#include "catalog/check/report.h"

// The sections of the evidence report that speak of the check as a whole. Each returns HTML.
namespace kopi::render::html {

// The title, the counts, and everything that limits what they show.
std::string summary_section(const Overview& overview);

// The file's digest, the options, and the collections searched.
std::string scope_section(const Overview& overview);

std::string faults_section(const std::vector<FaultyPuzzle>& faults, std::uint64_t count);
// The notices and skipped entries of both sides; empty if there are none.
std::string reading_section(const Overview& overview);

}  // namespace kopi::render::html
