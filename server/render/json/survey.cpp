#include <string>

#include "render/json/answers.h"
#include "render/json/reading.h"
#include "render/json/verdict.h"
#include "render/survey.h"
#include "render/words/survey.h"

namespace kopi::render {
namespace {

// Passes on what has been written now and then, as the list may be very long.
template <typename Items, typename Write>
void long_list(JsonWriter& json, const char* name, const Items& items, const ByteSink& out,
               Write write) {
  json.list(name, items, [&, count = 0U](JsonWriter& /*same*/, const auto& item) mutable {
    write(item);
    if (++count % 256 == 0) json.pass_to(out);
  });
}

void depth_fields(JsonWriter& json, const SearchOptions& options, bool search_cut_short) {
  json.field("depth", name_of(options.depth))
      .field("near", options.near())
      .field("deep", options.deep())
      .field("search_cut_short", search_cut_short);
}

}  // namespace

void write_json_survey(const Profile& profile, const ByteSink& out) {
  const ScannedFile& file = profile.file;
  JsonWriter json;
  json.begin_object()
      .field("puzzles", file.puzzle_count())
      .field("classes", file.class_count())
      .field("solution_classes", profile.solution_classes)
      .field("clusters", profile.clusters.count)
      .field("largest_cluster", profile.clusters.largest)
      .field("undecided", profile.undecided);
  depth_fields(json, profile.options, profile.clusters.search_cut_short);
  json.key("clues").begin_object();
  for (std::size_t clues = 0; clues < profile.clues.size(); ++clues) {
    if (profile.clues.at(clues) > 0) json.field(std::to_string(clues), profile.clues.at(clues));
  }
  read_notes_fields(json.end_object().list("caveats", profile_caveats(profile)), file.notes());
  long_list(json, "families", profile.families, out, [&](const Profile::Family& family) {
    json.new_line().begin_object().field("classes", family.classes);
    json.field("puzzles", family.puzzles.size());
    long_list(json, "positions", family.puzzles, out,
              [&](Ordinal index) { json.value(file.position(index)); });
    json.end_object();
  });
  long_list(json, "faults", profile.faults, out, [&](const Fault& fault) {
    write_fault(json.new_line(), {file.puzzle(fault.index), fault.kind});
  });
  out(json.end_object().take() + '\n');
}

void write_json_survey(const Overlap& overlap, const ByteSink& out) {
  JsonWriter json;
  json.begin_object().list("collections", overlap.collections, write_collection);
  depth_fields(json, overlap.options, overlap.search_cut_short);
  completeness_fields(json, overlap.incomplete);
  if (overlap.pairs.empty()) json.field("text", no_overlap_words(overlap));
  json.list("unindexed", overlap.unindexed).list("notices", overlap_notices(overlap), write_notice);
  long_list(json, "pairs", overlap.pairs, out, [&](const Overlap::Pair& pair) {
    json.new_line()
        .begin_object()
        .field("from", overlap.collections[pair.from].name)
        .field("to", overlap.collections[pair.to].name)
        .field("matched", pair.summary.total())
        .field("strong", pair.strong.total())
        .field("text", pair_words(overlap, pair));
    summary_field(json, pair.summary, overlap.options);
    json.end_object();
  });
  out(json.end_object().take() + '\n');
}

void write_json_clusters(const ScannedFile& file, const Clusters& clusters, const ByteSink& out) {
  JsonWriter json;
  json.begin_object()
      .field("puzzles", file.puzzle_count())
      .field("count", clusters.count)
      .field("largest", clusters.largest)
      .field("search_cut_short", clusters.search_cut_short);
  read_notes_fields(json, file.notes());
  long_list(json, "clusters", clusters.first, out,
            [&](Ordinal first) { json.value(file.position(first)); });
  out(json.end_object().take() + '\n');
}

}  // namespace kopi::render
