#pragma once

#include "core/pages/page.h"

namespace kopi::pages {

// Joins two readings of a PDF page: as it is `shown`, and `bare` of its form fields and
// annotations. What those add to a puzzle is entries, but a puzzle that they make is kept.
Page without_annotations(Page shown, Page bare);

}  // namespace kopi::pages
