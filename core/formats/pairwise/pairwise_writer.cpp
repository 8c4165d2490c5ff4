#include <string>

#include "core/formats/pairwise/pairwise.h"
#include "core/symmetry/canonical.h"
#include "core/symmetry/operations.h"

namespace kopi {

void write_pairwise(std::span<const Grid> grids, const ByteSink& out) {
  std::vector<Canonical> forms;
  forms.reserve(grids.size());
  for (const Grid& grid : grids) forms.push_back(canonicalize(grid));
  std::string text;
  for (std::size_t i = 0; i + 1 < grids.size(); ++i) {
    text.clear();
    for (std::size_t j = i + 1; j < grids.size(); ++j) {
      if (forms[i].form != forms[j].form) {
        text += "No\n";
        continue;
      }
      const Operations operations = to_operations(transform_between(forms[i], forms[j]), grids[i]);
      text.append("Yes\n").append(std::to_string(operations.size())) += '\n';
      for (const Operation& operation : operations) text.append(operation.text()) += '\n';
    }
    out(text);
  }
}

}  // namespace kopi
