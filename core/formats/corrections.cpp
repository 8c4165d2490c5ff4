#include "core/formats/corrections.h"

#include <fmt/format.h>

#include "core/text/text.h"

namespace kopi {
namespace {

InputError bad_correction(std::string cause) {
  return InputError(std::move(cause), {.field = "correct"});
}

std::string correction_words(std::uint64_t position, const std::vector<CorrectedCell>& cells) {
  std::string changes;
  for (const CorrectedCell& one : cells) {
    changes += fmt::format("{} r{}c{}", changes.empty() ? " in" : ",", one.cell.row + 1,
                           one.cell.column + 1);
  }
  return fmt::format("the reading of puzzle {} was {} by the user{}", position,
                     changes.empty() ? "confirmed" : "corrected", changes);
}

}  // namespace

Corrections parse_corrections(const std::vector<std::string>& texts) {
  Corrections corrections;
  for (const std::string_view text : texts) {
    const std::size_t colon = text.find(':');
    const std::uint64_t position = parse_number(text.substr(0, colon)).value_or(0);
    if (colon == text.npos || position == 0) {
      throw bad_correction(
          fmt::format("expected a puzzle's position, a colon and its grid, not {}", excerpt(text)));
    }
    if (corrections.contains(position))
      throw bad_correction(fmt::format("puzzle {} is corrected twice", position));
    try {
      corrections[position] = read_single_grid(text.substr(colon + 1));
    } catch (const InputError& error) {
      throw bad_correction(fmt::format("puzzle {}: {}", position, error.cause()));
    }
  }
  return corrections;
}

std::vector<CorrectedCell> corrected_cells(const AnyGrid& read, const AnyGrid& right) {
  std::vector<CorrectedCell> cells;
  const int side = right.side();
  if (read.side() != side) return cells;
  for (int cell = 0; cell < side * side; ++cell) {
    if (read.cells()[cell] != right.cells()[cell])
      cells.push_back({{cell / side, cell % side}, read.cells()[cell], right.cells()[cell]});
  }
  return cells;
}

void apply_corrections(Corrections& pending, std::span<Entry> entries, ReadNotes& notes) {
  if (pending.empty()) return;
  if (entries.empty())
    throw bad_correction(fmt::format("the input has no puzzle {}", pending.begin()->first));
  for (Entry& entry : entries) {
    const auto correction = pending.extract(entry.position);
    if (!correction) continue;
    Extras extras = entry.extras();
    if (!extras.doubtful)
      throw bad_correction(fmt::format("puzzle {} was not read from a picture", entry.position));
    if (!extras.doubtful->empty()) --notes.doubtful_grids;
    extras.doubtful->clear();
    extras.corrected = corrected_cells(entry.grid, correction.mapped());
    notes.notices.push_back(
        {{"corrected", correction_words(entry.position, extras.corrected)}, 0, extras.part});
    entry.grid = correction.mapped();
    entry.more = std::make_shared<Extras>(std::move(extras));
  }
}

}  // namespace kopi
