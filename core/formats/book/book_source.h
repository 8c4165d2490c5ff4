#pragma once

#include <memory>

#include "core/formats/source.h"

// Puzzles from pages and pictures, which core/pages reads.
namespace kopi {

std::unique_ptr<PuzzleSource> open_pdf(SourceFile& file, ParseOutput& output);
std::unique_ptr<PuzzleSource> open_tiff(SourceFile& file, ParseOutput& output);
std::unique_ptr<PuzzleSource> open_png(SourceFile& file, ParseOutput& output);
std::unique_ptr<PuzzleSource> open_jpeg(SourceFile& file, ParseOutput& output);

}  // namespace kopi
