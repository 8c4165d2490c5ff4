#include "drawn_book.h"

#include <fmt/format.h>

#include <filesystem>
#include <stdexcept>

#include "core/grid/solver.h"
#include "support/files.h"
#include "support/process.h"

namespace kopi::test {

std::string drawn_text(double x, double y, double size, const std::string& text) {
  return fmt::format("BT /F {} Tf {:.2f} {:.2f} Td ({}) Tj ET\n", size, x, y, text);
}

std::string drawn_grid(const AnyGrid& grid, double x, double y, const GridStyle& style) {
  const Board board = grid.board();
  const int side = board.side;
  const double width = style.cell_width, height = style.cell_height, top = y + side * height;
  std::string out =
      fmt::format("q {} Tr {} w [{}] 0 d\n", style.text_mode, style.thin, style.dashes);
  const auto line = [&](int row, int column, int down, int across) {
    out += fmt::format("{} {} m {} {} l S\n", x + column * width, top - row * height,
                       x + (column + across) * width, top - (row + down) * height);
  };
  for (int index = 1; index < side; ++index) {
    line(0, index, side, 0);
    line(index, 0, 0, side);
  }
  out += fmt::format("{} w [] 0 d\n", style.heavy);
  if (style.frame) out += fmt::format("{} {} {} {} re S\n", x, y, side * width, side * height);
  for (int cell = 0; cell < side * side; ++cell) {
    const int row = cell / side, column = cell % side;
    if (column > 0 && board.regions[cell] != board.regions[cell - 1]) line(row, column, 1, 0);
    if (row > 0 && board.regions[cell] != board.regions[cell - side]) line(row, column, 0, 1);
    if (board.cells[cell] == 0) continue;
    const std::string number = std::to_string(board.cells[cell]);
    out += drawn_text(x + (column + 0.5) * width - 0.28 * style.font_size * number.size(),
                      top - (row + 0.5) * height - 0.35 * style.font_size, style.font_size, number);
  }
  return out + "Q\n";
}

std::string pdf_of(const std::vector<std::string>& pages, const std::string& stamp) {
  std::vector<std::string> objects{"<</Type/Catalog/Pages 2 0 R>>", "",
                                   "<</Type/Font/Subtype/Type1/BaseFont/Helvetica>>"};
  std::string kids, annotations;
  if (!stamp.empty()) {
    objects.push_back(
        fmt::format("<</Subtype/Form/BBox[0 0 595 842]/Resources<</Font<</F 3 0 R>>>>"
                    "/Length {}>>stream\n{}\nendstream",
                    stamp.size(), stamp));
    annotations = "/Annots[<</Subtype/Stamp/Rect[0 0 595 842]/AP<</N 4 0 R>>>>]";
  }
  for (const std::string& page : pages) {
    objects.push_back(fmt::format("<</Length {}>>stream\n{}\nendstream", page.size(), page));
    objects.push_back(
        fmt::format("<</Type/Page/Parent 2 0 R/MediaBox[0 0 595 842]/Resources<</Font<</F 3 0 R>>>>"
                    "/Contents {} 0 R{}>>",
                    objects.size(), annotations));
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

std::string picture_of(const std::string& pdf, std::vector<std::string> options) {
  const TempDirectory folder;
  options.insert(options.begin(), {"pdftoppm", "-singlefile", "-r", "120"});
  options.insert(options.end(), {"-", folder.file("page")});
  if (run({options, pdf}).status != 0) throw std::runtime_error("pdftoppm failed");
  return read_file(*std::filesystem::directory_iterator(folder.path()));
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
