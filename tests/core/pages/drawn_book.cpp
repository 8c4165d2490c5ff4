#include "drawn_book.h"

#include <fmt/format.h>

#include "core/grid/solver.h"

namespace kopi::test {

std::string drawn_text(double x, double y, double size, const std::string& text) {
  return fmt::format("BT /F {} Tf {:.2f} {:.2f} Td ({}) Tj ET\n", size, x, y, text);
}

std::string drawn_grid(const Grid& grid, double x, double y, const GridStyle& style) {
  const double right = x + kSide * style.cell_width, top = y + kSide * style.cell_height;
  std::string out = fmt::format("q {} Tr\n", style.text_mode);
  for (int line = style.frame ? 0 : 1; line <= (style.frame ? kSide : kSide - 1); ++line) {
    const bool heavy = line % (style.boxes ? 3 : kSide) == 0;
    out += fmt::format("{0} w [{1}] 0 d {2} {4} m {2} {5} l {6} {3} m {7} {3} l S\n",
                       heavy ? style.heavy : style.thin, heavy ? "" : style.dashes,
                       x + line * style.cell_width, y + line * style.cell_height, y, top, x, right);
  }
  for (int row = 0; row < kSide; ++row) {
    for (int column = 0; column < kSide; ++column) {
      if (grid.at(row, column) == 0) continue;
      out += drawn_text(x + (column + 0.5) * style.cell_width - 0.28 * style.font_size,
                        top - (row + 0.5) * style.cell_height - 0.35 * style.font_size,
                        style.font_size, std::to_string(grid.at(row, column)));
    }
  }
  return out + "Q\n";
}

std::string pdf_of(const std::vector<std::string>& pages) {
  std::vector<std::string> objects{"<</Type/Catalog/Pages 2 0 R>>", "",
                                   "<</Type/Font/Subtype/Type1/BaseFont/Helvetica>>"};
  std::string kids;
  for (const std::string& page : pages) {
    objects.push_back(fmt::format("<</Length {}>>stream\n{}\nendstream", page.size(), page));
    objects.push_back(
        fmt::format("<</Type/Page/Parent 2 0 R/MediaBox[0 0 595 842]/Resources<</Font<</F 3 0 R>>>>"
                    "/Contents {} 0 R>>",
                    objects.size()));
    kids += fmt::format("{} 0 R ", objects.size());
  }
  objects[1] = fmt::format("<</Type/Pages/Kids[{}]/Count {}>>", kids, pages.size());
  std::string file = "%PDF-1.4\n";
  std::string index = fmt::format("xref\n0 {}\n0000000000 65535 f \n", objects.size() + 1);
  for (std::size_t number = 1; number <= objects.size(); ++number) {
    index += fmt::format("{:010} 00000 n \n", file.size());
    file += fmt::format("{} 0 obj\n{}\nendobj\n", number, objects[number - 1]);
  }
  return fmt::format("{}{}trailer\n<</Size {}/Root 1 0 R>>\nstartxref\n{}\n%%EOF\n", file, index,
                     objects.size() + 1, file.size());
}

std::string book_of(const std::vector<Grid>& puzzles) {
  std::vector<std::string> pages;
  for (const bool solved : {false, true}) {
    const int across = solved ? 3 : 2, down = solved ? 4 : 2;
    const double cell = solved ? 17 : 27;
    for (int index = 0; index < std::ssize(puzzles); ++index) {
      const int place = index % (across * down), row = place / across;
      if (place == 0) pages.emplace_back();
      const double x = 35 + place % across * 540.0 / across, y = 820 - (row + 1) * 770.0 / down;
      pages.back() +=
          drawn_text(x, y + kSide * cell + 6, 10, fmt::format("No. {}", index + 1)) +
          drawn_grid(solved ? solve(puzzles[index]).solution : puzzles[index], x, y,
                     {.cell_width = cell, .cell_height = cell, .font_size = 0.65 * cell});
    }
  }
  return pdf_of(pages);
}

}  // namespace kopi::test
