#pragma once

#include "core/pages/engine/decoded_page.h"

namespace kopi::pages {

// Reads the PDF that is standard input. Poppler is under the GPL, so it runs as child processes.
void decode_pdf(const PageSink& sink);

}  // namespace kopi::pages
