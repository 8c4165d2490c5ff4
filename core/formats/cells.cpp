#include "core/formats/cells.h"

#include "core/formats/text.h"

namespace kopi {

std::optional<std::vector<Grid>> split_counted_run(std::string_view run) {
  const std::size_t digits = run.size() % kCells;
  if (run.size() < kCells || parse_number(run.substr(0, digits)) != run.size() / kCells ||
      run.find_first_not_of(".0123456789") != run.npos) {
    return std::nullopt;
  }
  std::vector<Grid> grids;
  for (std::size_t at = digits; at < run.size(); at += kCells) {
    grids.push_back(Grid::parse(run.substr(at, kCells)));
  }
  return grids;
}

}  // namespace kopi
