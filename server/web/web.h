#pragma once

#include <span>

#include "core/support/embedded_file.h"

namespace kopi::web {

// The web page: `index.html`, and the .js, .css and .svg files that it loads from `assets/NAME`.
// A name may hold a `/`. The bytes are constants of the program, so any thread may read them.
std::span<const EmbeddedFile> files();

}  // namespace kopi::web
