#pragma once

#include <string>

#include "core/match/match.h"

namespace kopi::test {

// What is wrong with `explanation` as the way from `from` to `to`; empty if nothing is.
std::string fault_in(const Explanation& explanation, const Grid& from, const AnyGrid& match);

}  // namespace kopi::test
