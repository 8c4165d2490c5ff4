#include "render/json/boards.h"

#include "render/json/writer.h"

namespace kopi::render {

std::string json(const BoardExplanation& comparison) {
  const auto clue = [](JsonWriter& out, const Clue& one) {
    out.begin_object().field("row", one.row).field("column", one.column).field("digit", one.digit);
    out.end_object();
  };
  const auto cage = [](JsonWriter& out, const CellGroup& one) {
    out.begin_object().field("sum", one.sum);
    out.list("cells", one.cells, [](JsonWriter& list, int cell) { list.value(cell + 1); });
    out.end_object();
  };
  JsonWriter out;
  return out.begin_object()
      .field("kind", name_of(comparison.kind))
      .list("transform", comparison.transform,
            [](JsonWriter& list, const Operation& operation) { list.value(operation.text()); })
      .field("shared", comparison.shared)
      .list("removed", comparison.removed, clue)
      .list("added", comparison.added, clue)
      .list("removed_cages", comparison.removed_cages, cage)
      .list("added_cages", comparison.added_cages, cage)
      .list("untried", comparison.untried,
            [](JsonWriter& list, MatchKind kind) { list.value(name_of(kind)); })
      .end_object()
      .take();
}

std::string json(const StepFollower& followed) {
  JsonWriter out;
  out.begin_object().field("valid", followed.has_arrived()).list("steps", followed.trail());
  return out.end_object().take();
}

}  // namespace kopi::render
