#include "support/explanations.h"

namespace kopi::test {

std::string fault_in(const Explanation& explanation, const Grid& from, const AnyGrid& match) {
  const Grid& to = match.require_classic();
  if (explanation.transform.size() > kMaxOperations) return "too many operations";
  Grid grid = from;
  for (const Operation& operation : explanation.transform) {
    const Grid next = Operation::parse(operation.text()).apply(grid);
    if (next == grid) return operation.text() + " changes nothing";
    grid = next;
  }
  for (const auto [row, column, digit] : explanation.removed) {
    if (digit == 0 || grid.at(row - 1, column - 1) != digit) return "a removed clue is not there";
    if (to.at(row - 1, column - 1) == digit) return "a shared clue is removed";
    grid.at(row - 1, column - 1) = 0;
  }
  if (grid.clues() != explanation.shared) return "the count of shared clues is wrong";
  for (const auto [row, column, digit] : explanation.added) {
    if (digit == 0 || grid.at(row - 1, column - 1) != 0) return "a clue is added to a filled cell";
    grid.at(row - 1, column - 1) = digit;
  }
  if (grid != to) return "it leads to " + grid.text();
  if (!(explanation.chance >= 0 && explanation.chance <= 1)) return "it lacks a chance";
  return {};
}

}  // namespace kopi::test
