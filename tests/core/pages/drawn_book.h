#pragma once

#include <string>
#include <vector>

#include "core/grid/grid.h"
#include "core/puzzle/any_grid.h"

// Writes PDF books with A4 pages. Lengths are in points, from the bottom left corner of the page.
namespace kopi::test {

struct GridStyle {
  double cell_width = 25;
  double cell_height = 25;
  double font_size = 16;
  double thin = 0.5;
  double heavy = 2;
  bool frame = true;
  std::string dashes;  // Of the thin lines, such as "1 2".
  int text_mode = 0;   // 3 is invisible.
};

std::string drawn_text(double x, double y, double size, const std::string& text);
std::string drawn_grid(const AnyGrid& grid, double x, double y, const GridStyle& style = {});

// Each page is PDF operators, such as the above give. So is `stamp`, an annotation on each.
std::string pdf_of(const std::vector<std::string>& pages, const std::string& stamp = {});

// The first page as a picture: `options` are pdftoppm's.
std::string picture_of(const std::string& pdf, std::vector<std::string> options = {"-png"});

// Four puzzles to a page, and then their solutions, twelve to a page.
std::string book_of(const std::vector<Grid>& puzzles);

}  // namespace kopi::test
