#pragma once

#include <memory>
#include <string>

#include "core/formats/source.h"

// Puzzles from pages and pictures, which core/pages reads.
namespace kopi {

// `format` is pdf, tiff, png or jpeg.
std::unique_ptr<PuzzleSource> open_book(SourceFile& file, ParseOutput& output,
                                        const std::string& format);

}  // namespace kopi
