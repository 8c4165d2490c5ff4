#pragma once

#include <string>

#include "catalog/requests.h"
#include "catalog/results.h"

// Changing what is known of a stored puzzle, and telling that it has changed.
namespace kopi {

// Gives it this description, and adds the differences to its history. False if there are none.
bool describe_anew(Puzzle& puzzle, Description about, const Actor& by,
                   std::optional<BatchId> import = {});

Description patched(Description about, const Patch& patch);

// A short text that changes whenever the puzzle or the collection does.
std::string version_of(const Puzzle& puzzle);
std::string version_of(const Collection& one);

// Throws StaleVersion unless `version` is among those expected.
void require_version(const Expected& expected, const std::string& version);

}  // namespace kopi
