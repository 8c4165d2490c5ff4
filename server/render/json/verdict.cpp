#include "render/json/verdict.h"

#include <functional>

#include "render/json/reading.h"
#include "render/words/verdict.h"

namespace kopi::render {
namespace {

void write_statement(JsonWriter& json, const Statement& statement) {
  json.begin_object().field("topic", statement.topic).field("text", statement.text).end_object();
}

template <typename Date, typename Text>
void range_field(JsonWriter& json, const char* name, const DateRange<Date>& range, Text text) {
  if (range.count == 0) {
    json.field(name, std::nullopt);
    return;
  }
  json.key(name).begin_object().field("count", range.count);
  json.field("earliest", text(range.earliest)).field("latest", text(range.latest)).end_object();
}

void provenance_field(JsonWriter& json, const char* name, const Provenance& side,
                      bool is_recorded) {
  range_field(json.key(name).begin_object(), "stated", side.stated, std::identity());
  range_field(json, "first_received", side.first_received, std::identity());
  range_field(json, "received", is_recorded ? side.received : DateRange<Timestamp>(), rfc3339);
  json.field("changed", side.changed).end_object();
}

void proved_field(JsonWriter& json, const char* name, const ProvedDates& proved) {
  range_field(json.key(name).begin_object(), "sealed", proved.sealed, rfc3339);
  json.field("first", proved.first).field("broken", proved.broken).end_object();
}

void write_point(JsonWriter& json, const Source::Point& point) {
  json.begin_object().field("position", point.in_file).field("source_position", point.in_source);
  json.field("kind", name_of(point.kind)).end_object();
}

void source_fields(JsonWriter& json, const Source& source, const Overview& overview) {
  json.field("collection", source.collection)
      .field("puzzles", source.puzzles)
      .field("matched", source.summary.total())
      .field("strong", source.strong.total())
      .field("expected", source.strong.total() > 0 ? std::optional(source.expected) : std::nullopt);
  summary_field(json, source.summary, overview.options);
  json.field("in_order", source.order.in_order).field("order_chance", source.order.chance);
  json.field("order", source.order.by_date ? "date" : "receipt")
      .field("reversed", source.order.reversed);
  if (source.common) {
    transform_field(json.key("common_transform").begin_object(),
                    to_operations(source.common->transform));
    json.field("count", source.common->count).end_object();
  } else {
    json.field("common_transform", std::nullopt);
  }
  json.field("cut_short", source.cut_short);
  json.key("first").begin_object().field("file", source.first.file);
  json.field("collection", source.first.collection).field("unknown", source.first.unknown);
  provenance_field(json.end_object().key("dates").begin_object(), "file", source.in_file, true);
  provenance_field(json, "collection", source.in_source, !overview.against_files);
  proved_field(json.end_object(), "proved", source.proved);
  proved_field(json, "proved_own", source.proved_own);
  json.field("elsewhere", source.elsewhere)
      .field("weak", source.weak())
      .field("weak_in_order", source.weak_order.in_order)
      .field("weak_order_chance", source.weak_order.chance)
      .field("reused_solutions", source.reused_solutions)
      .field("is_the_file", source.is_the_file)
      .field("headline", source_headline(source, overview))
      .field("heading", source_heading(source, overview))
      .list("statements", source_statements(source, overview), write_statement)
      .list("points", source.points, write_point);
}

}  // namespace

void verdict_fields(JsonWriter& json, const Overview& overview) {
  json.field("headline", report_headline(overview));
  json.field("within", within_words(overview, [](std::string_view, const std::string& words) {
               return words;
             }));
  json.key("file")
      .begin_object()
      .field("name", overview.name)
      .field("title", overview.about.title)
      .field("author", overview.about.author)
      .field("source", overview.about.source)
      .field("published", overview.about.published)
      .list("statements", file_statements(overview), write_statement)
      .end_object();
  json.list("sources", overview.sources, [&](JsonWriter& out, const Source& source) {
    source_fields(out.new_line().begin_object(), source, overview);
    out.end_object();
  });
  if (overview.options.near()) json.list("faults", overview.faults, write_fault);
}

void summary_field(JsonWriter& json, const KindCounts& counts, const SearchOptions& options) {
  json.key("summary").begin_object();
  for (const MatchKind kind : kReportedKinds) {
    if (kind != MatchKind::kSimilar || options.deep()) json.field(name_of(kind), counts[kind]);
  }
  json.end_object();
}

void transform_field(JsonWriter& json, const Operations& operations) {
  json.list("transform", operations,
            [](JsonWriter& out, const Operation& one) { out.value(one.text()); });
}

void write_fault(JsonWriter& json, const FaultyPuzzle& faulty) {
  file_puzzle_fields(json.begin_object(), faulty.puzzle);
  json.field("fault", name_of(faulty.kind)).end_object();
}

}  // namespace kopi::render
