#pragma once

#include <optional>
#include <string>

#include "catalog/requests.h"
#include "catalog/results.h"
#include "store/store.h"

// How an import is known to have been made before: by its collection, its file and its options.
namespace kopi {

// For Batch::options: the mode, and those that decide what is stored. Databases hold this text, so
// it never changes for the same options.
std::string options_text(const ImportOptions& options);

// Whether its mode was update or replace.
bool was_update(const Batch& import);

// The answer to an `append` that was made before, and some of whose puzzles are still there.
std::optional<Imported> answer_if_repeat(Store& store, const Batch& wanted, const InputFile& file,
                                         const ImportOptions& options, const Progress& progress);

}  // namespace kopi
