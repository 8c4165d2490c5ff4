// Several files as one input. Each is read by the source for its own format.
#pragma once

#include <memory>

#include "core/formats/source.h"

namespace kopi {

// A folder, or files that were named together.
std::unique_ptr<PuzzleSource> open_group(const InputFile& group, ParseOutput& output);

// A zip of files, or a workbook, which is one too.
std::unique_ptr<PuzzleSource> open_zip(SourceFile& file, ParseOutput& output);

}  // namespace kopi
