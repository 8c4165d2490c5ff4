#include "render/json/words.h"

#include <optional>
#include <utility>
#include <vector>

#include "render/words/archive.h"
#include "render/words/kinds.h"
#include "render/words/search.h"
#include "render/words/steps.h"

namespace kopi::render {
namespace {

// Cells count from 1 in reading order. `net` is the transform up to and with this step.
void write_step(JsonWriter& json, std::string_view text,
                const std::optional<std::string>& operation, const Move& move,
                const std::vector<int>& touched) {
  const int side = move.board.side;
  json.begin_object().field("text", text).field("operation", operation);
  json.field("grid", text_of(move.board)).key("from_cells").begin_array();
  for (int cell = 0; cell < side * side; ++cell) json.value(move.net.source_of(cell, side) + 1);
  json.end_array().list("touched", touched).end_object();
}

void steps_field(JsonWriter& json, const Course& course) {
  const Explanation& how = course.how;
  const int side = course.from.side();
  json.key("steps").begin_array();
  Move last{.board = course.from.board()};
  auto operation = how.transform.begin();
  for (const Move& move : moves_of(course.from, how)) {
    std::vector<int> touched;
    for (int cell = 0; cell < side * side; ++cell) {
      if (move.net.source_of(cell, side) != last.net.source_of(cell, side) ||
          move.board.cells[cell] != last.board.cells[cell])
        touched.push_back(cell + 1);
    }
    write_step(json, move.text, operation++->text(), last = move, touched);
  }
  // Boards that differ in all have no edits to tell.
  const bool has_edits = how.is_classic || how.kind != MatchKind::kDifferent;
  for (const Edit& edit :
       has_edits ? edits_of(how, course.from_name, course.from) : std::vector<Edit>()) {
    std::vector<int> touched;
    for (const Clue& clue : edit.cells) {
      last.board.cells[cell_of(clue, side)] = static_cast<std::uint8_t>(clue.digit);
      touched.push_back(cell_of(clue, side) + 1);
    }
    if (edit.changes_rules) {
      last.board = course.to.board();
      for (const CellGroup& cage : how.added_cages) {
        for (const int cell : cage.cells) touched.push_back(cell + 1);
      }
    }
    write_step(json, edit.text, std::nullopt, last, touched);
  }
  json.end_array();
}

}  // namespace

void comparison_words(JsonWriter& json, const Course& course) {
  const auto& [from, to, how, from_name, to_name, dates] = course;
  json.field("summary", relation_words(from, how))
      .field("overlap", overlap_words(from, to, how, {&from_name, 1}, {&to_name, 1}))
      .field("change", course_words(course))
      .field("start", from_name == 'A' ? "a" : "b");
  json.list("only_at_start", cells_only_in_first(how, from),
            [](JsonWriter& out, int cell) { out.value(cell + 1); });
  steps_field(json, course);
}

void match_words(JsonWriter& json, const AnyGrid& asked, const Match& match) {
  const auto& [how, stored, strength] = match;
  json.field("summary",
             relation_words(asked, how) + ' ' +
                 overlap_words(asked, stored.grid, how, "this puzzle", "the stored one") + ' ' +
                 strength_words(how.kind, strength))
      .list("caveats", record_caveats(stored));
}

std::string vocabulary_json() {
  JsonWriter json;
  json.begin_object().key("kinds").begin_object();
  for (std::size_t i = 0; i < kKindWords.size(); ++i) {
    const auto kind = static_cast<MatchKind>(i);
    json.key(name_of(kind)).begin_object();
    json.field("label", words_of(kind).label).field("meaning", words_of(kind).meaning);
    json.field("usual", likeness_words(kind, false)).field("unusual", likeness_words(kind, true));
    json.end_object();
  }
  json.end_object().key("depths").begin_object();
  for (const Depth depth : kDepths) json.field(name_of(depth), search_words(depth));
  json.end_object().field("what_a_weak_match_shows", kWhatAWeakMatchShows);
  return json.field("what_a_match_shows", kWhatAMatchShows).end_object().take();
}

}  // namespace kopi::render
