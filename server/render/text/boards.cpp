#include "render/text/boards.h"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <string_view>
#include <vector>

#include "core/match/board_keys.h"
#include "render/words/steps.h"

namespace kopi::render {
namespace {

// Bands and stacks are not always three lines.
std::string board_step_words(const Operation& operation) {
  const bool bands = operation.kind == Operation::Kind::kBands;
  if (!bands && operation.kind != Operation::Kind::kStacks) return step_words(operation);
  return fmt::format("Swap {} {} and {}", bands ? "bands" : "stacks", operation.a, operation.b);
}

std::string board_edit_lines(std::string_view verb, const std::vector<Clue>& clues,
                             const std::vector<CellGroup>& cages, int side) {
  std::string lines;
  for (const Clue& clue : clues) {
    lines += fmt::format("{:11}{} the {} in row {}, column {}\n", "", verb, clue.digit, clue.row,
                         clue.column);
  }
  for (const CellGroup& cage : cages) {
    lines += fmt::format("{:11}{} the cage of {} in", "", verb, cage.sum);
    for (const int cell : cage.cells)
      lines += fmt::format(" r{}c{}", cell / side + 1, cell % side + 1);
    lines += '\n';
  }
  return lines;
}

}  // namespace

std::string comparison_text(const Board& from, const Board& to,
                            const BoardExplanation& explanation) {
  if (explanation.kind == MatchKind::kDifferent) {
    if (explanation.untried.empty()) return "different: they are not of one size\n";
    std::vector<std::string_view> kinds;
    kinds.reserve(explanation.untried.size());
    for (const MatchKind kind : explanation.untried) kinds.push_back(name_of(kind));
    return fmt::format("different, but not tried for {}\n", fmt::join(kinds, " or "));
  }
  std::string text = fmt::format("{}: {} shared, of {} and {} clues\n", name_of(explanation.kind),
                                 explanation.shared, from.clues(), to.clues());
  if (from.side < kLeastSideForSameSolution)
    text += "Grids this small have few solutions, so puzzles can be alike by accident.\n";
  for (const Operation& operation : explanation.transform)
    text += fmt::format("  {:<9}{}\n", operation.text(), board_step_words(operation));
  return text +
         board_edit_lines("Remove", explanation.removed, explanation.removed_cages, to.side) +
         board_edit_lines("Add", explanation.added, explanation.added_cages, to.side);
}

}  // namespace kopi::render
