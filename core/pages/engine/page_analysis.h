#pragma once

#include <opencv2/core.hpp>
#include <vector>

#include "core/pages/engine/cell_classifier.h"
#include "core/pages/engine/text_layer.h"
#include "core/pages/page.h"

namespace kopi::pages {

// Finds and reads the grids of one page. `words` is its text layer, if it has one.
Page analyse_page(const cv::Mat& pixels, const std::vector<Word>& words, CellClassifier& classifier,
                  bool with_pictures);

}  // namespace kopi::pages
