// Checks the known forms on standard input, and prints the transforms that reach them. It needs no
// library, so it can be built for another processor and its output compared.

#include <cstdio>
#include <exception>
#include <iostream>
#include <string>
#include <vector>

#include "core/symmetry/canonical.h"

namespace {

struct Vector {
  kopi::Grid grid;
  kopi::Grid form;
};

kopi::Grid read_cells(const std::string& text) {
  kopi::Grid grid;
  for (int i = 0; i < kopi::kCells; ++i) grid.cells[i] = text.at(i) == '.' ? 0 : text[i] - '0';
  return grid;
}

void print(const kopi::Transform& transform) {
  std::printf("%c", transform.transpose ? 'T' : '-');
  for (int i = 0; i < kopi::kSide; ++i)
    std::printf(" %d%d%d", transform.rows[i], transform.columns[i], transform.digits[i + 1]);
  std::printf("\n");
}

}  // namespace

int main() try {
  std::vector<Vector> vectors;
  for (std::string grid, form; std::cin >> grid >> form;)
    vectors.push_back({read_cells(grid), read_cells(form)});
  int wrong = 0;
  kopi::for_each_form(vectors, &Vector::grid, [&](const Vector& known, const kopi::Grid& form) {
    const kopi::Canonical alone = kopi::canonicalize(known.grid);
    if (form != known.form || alone.form != form || alone.transform.apply(known.grid) != form)
      ++wrong;
    print(alone.transform);
  });
  std::cerr << kopi::simd_path() << ": " << vectors.size() << " vectors, " << wrong << " wrong\n";
  return vectors.empty() || wrong != 0 ? 1 : 0;
} catch (const std::exception& error) {
  std::fprintf(stderr, "%s\n", error.what());
  return 2;
}
