#include "catalog/check/check.h"

#include <algorithm>
#include <optional>
#include <utility>

#include "catalog/catalog.h"
#include "catalog/check/check_result.h"
#include "catalog/check/file_index.h"
#include "catalog/check/file_probes.h"
#include "catalog/collections.h"
#include "catalog/import/import.h"
#include "catalog/pipeline/puzzle_stream.h"
#include "catalog/pipeline/slices.h"
#include "catalog/search/matcher.h"
#include "catalog/validation.h"
#include "core/support/stop_point.h"

namespace kopi {
namespace {

void describe_run(const CheckRequest& options, CheckResult& result) {
  Overview& overview = result.overview;
  overview.name = options.stored ? options.stored : options.name;
  overview.about = options.about;
  overview.is_collection = options.stored.has_value();
  overview.puzzles = result.file.puzzle_count();
  overview.classes = result.file.class_count();
  overview.notes = result.file.notes();
  overview.has_pages = result.file.has_pages();
  for (const Ordinal index : result.file.doubtful()) {
    overview.doubtful.push_back(result.file.puzzle(index));
  }
  overview.version = version();
  overview.checked_at = now();
  overview.options = options.search;
  overview.skip_invalid = options.read.skip_invalid;
  overview.against_files = !options.against.empty();
  overview.alone = !result.reader;
  if (overview.alone) return;
  const std::vector<Batch> searched =
      batches_in_scope(result.reader->batches(), options.search.scope);
  overview.collections = collections_of(searched);
  for (const Batch& batch : searched) overview.searched_puzzles += batch.puzzles;
  overview.unsearched = unsearched_among(searched, options.search.indexes());
}

void note_findings(KeyedOrdinals members, Solutions solutions, const ClassMatches& matches,
                   CheckResult& result) {
  const Ranking near = matches.rank_near(Finding::kMaxMatches);
  result.overview.search_cut_short |= matches.search_cut_short;
  if (matches.own == nullptr && near.total == 0) return;
  for (const KeyedOrdinal& member : members) {
    const Ranking ranking =
        matches.rank_all(result.file.grid(member.index), near, Finding::kMaxMatches);
    result.overview.ranking_cut_short |= ranking.cut_short;
    if (ranking.best.empty()) continue;
    ++result.overview.summary[ranking.best.front().kind];
    result.findings.push_back({ranking.total, result.hits.size(), member.index,
                               static_cast<std::uint8_t>(ranking.best.size()), solutions,
                               ranking.cut_short, ranking.search_cut_short});
    for (const Candidate& one : ranking.best) result.hits.push_back({one.puzzle.id, one.kind});
  }
}

// `own_index` gathers the file's entries.
void match_with_store(const FileProbes& classes, FileIndex& own_index, const Progress& progress,
                      CheckResult& result) {
  // With so many keys, SQLite reads their puzzles in the order in which they are stored.
  constexpr std::size_t kExactProbes = 4096;
  const ScannedFile& file = result.file;
  const SearchOptions& options = result.overview.options;
  const auto make_probes = [&](Slice slice, std::vector<Probe>& probes) {
    probes.reserve(slice.end - slice.begin);
    for (std::size_t place = slice.begin; place < slice.end; ++place)
      probes.push_back(classes.probe_at(place));
  };
  SourceTally sources(file);
  Matcher matcher(*result.reader, options.scope, Finding::kMaxMatches, file.class_count());
  const auto look_up = [&](Slice slice, std::vector<Probe>& probes) {
    const std::vector<ClassMatches> found = matcher.find(probes);
    for (std::size_t i = 0; i < probes.size(); ++i) {
      const ClassNumber number = classes.class_at(slice.begin + i);
      note_findings(file.members(number), probes[i].solved.solutions, found[i], result);
      sources.add(file.members(number), found[i]);
      own_index.add(number, std::move(probes[i].entries));
    }
  };
  Sliced<std::vector<Probe>>{.work = make_probes, .drain = look_up}.run(
      file.class_count(), options.near() ? kNearJobSize : kExactProbes, "searching", progress);
  sort_stoppably(result.findings, &CheckResult::Found::index);
  Overview& overview = result.overview;
  overview.sources = sources.sum_up(
      *result.reader, overview.is_collection ? std::nullopt : std::optional(overview.input_sha256),
      progress);
}

void note_relations(ClassNumber class_number, const ClassMatches& matches, CheckResult& result) {
  result.overview.search_cut_short |= matches.search_cut_short;
  for (const KeyedOrdinal& member : result.file.members(class_number)) {
    stop_point();
    const Ranking earlier = matches.rank_near(1, {.id = member.index});
    result.overview.ranking_cut_short |= earlier.cut_short;
    if (earlier.best.empty()) continue;
    const Candidate& best = earlier.best.front();
    result.relations.push_back({member.index, Ordinal(best.puzzle.id), best.kind});
    ++result.overview.related[best.kind];
  }
}

void match_within_file(const FileProbes& classes, FileIndex& index, const Progress& progress,
                       CheckResult& result) {
  // The report confirms the one relation that it shows of each puzzle.
  index.visit_matches(
      classes, [&](ClassNumber number) { return index.shares_a_key(number); }, progress,
      [&](ClassNumber number, const ClassMatches& matches) {
        note_relations(number, matches, result);
      });
  sort_stoppably(result.relations, &CheckResult::Relation::from);
}

void find_groups(CheckResult& result) {
  const ScannedFile& file = result.file;
  for (ClassNumber number; number < file.class_count(); ++number) {
    if (file.members(number).size() > 1) result.groups.push_back(number);
  }
  sort_stoppably(result.groups, [&](auto number) { return +file.first(number).index; });
  result.overview.groups = result.groups.size();
}

void note_solutions(const FileProbes& classes, CheckResult& result) {
  const ScannedFile& file = result.file;
  Overview& overview = result.overview;
  for (std::size_t place = 0; place < file.class_count(); ++place) {
    overview.solutions.at(static_cast<std::size_t>(classes.solutions_at(place))) +=
        file.members(classes.class_at(place)).size();
  }
  for (const Fault& fault : find_faults(file, classes)) {
    if (overview.fault_count++ < ReadNotes::kMaxListed)
      overview.faults.push_back({file.puzzle(fault.index), fault.kind});
  }
}

// With files on both sides, a fault must say which one it lies in.
template <typename Read>
void read_naming(const std::string& name, const Read& read) {
  try {
    read();
  } catch (InputError& error) {
    Place place = error.place();
    if (place.part.file.empty() && (place.line != 0 || place.field.empty())) place.part.file = name;
    error.move_to(place);
    throw;
  }
}

Store& store_other_files(const CheckRequest& request, const Progress& progress,
                         CheckResult& result) {
  Store& store = (result.scratch = std::make_unique<ScratchStore>())->store();
  for (const NamedInput& other : request.against) {
    ImportOptions import{.collection = other.name,
                         .indexes = request.search.indexes(),
                         .read = request.read,
                         .scratch = true};
    import.read.crops = false;
    import.read.corrections.clear();
    read_naming(other.name, [&] {
      check_collection_name(other.name, import.read.limits.text_length);
      result.overview.against.push_back(
          {other.name, import_file(store, other.file, import, progress).notes});
    });
  }
  return store;
}

void scan_file(const CheckRequest& request, const Progress& progress, CheckResult& result) {
  check_description(request.about, request.read.limits.text_length);
  read_naming(request.against.empty() ? "" : request.name.value_or(""),
              [&] { result.file.add(*request.file, request.read, request.about, progress); });
  result.file.finish(progress);
  result.overview.input_sha256 = request.file->sha256();
}

void scan_collection(const std::string& name, Scope& scope, const Progress& progress,
                     CheckResult& result) {
  check_lookup_text(name, "collection");
  if (std::ranges::count(scope.only, name) != 0)
    throw InputError("a collection is checked against the others", {.field = "collection"});
  if (std::ranges::count(scope.exclude, name) == 0) scope.exclude.push_back(name);
  result.file.add(*result.reader, collections_of(require_batches(*result.reader, name)).at(0), true,
                  progress);
  result.file.finish(progress);
  Sha256 digest;
  for (Ordinal index; index < result.file.puzzle_count(); ++index)
    digest.update(result.file.grid(index).text() + '\n');
  result.overview.input_sha256 = digest.finish();
}

// Reads the side that is checked, and opens one state of the other.
CheckResult open_sides(Store* store, CheckRequest& request, const Progress& progress) {
  if (request.alone && !request.against.empty())
    throw InputError("it looks only within the file, so send no `against`", {.field = "alone"});
  if (request.alone && request.search.scope != Scope())
    throw InputError("it looks in no collection, so none can be named", {.field = "alone"});
  CheckResult result;
  if (!request.against.empty()) store = &store_other_files(request, progress, result);
  // A misspelt collection is refused before the file is read.
  if (!request.alone) require_collections(*store->read(Store::View::kLatest), request.search.scope);
  if (!request.stored) scan_file(request, progress, result);
  if (!request.alone) result.reader = store->read(Store::View::kSnapshot);
  if (request.stored) scan_collection(*request.stored, request.search.scope, progress, result);
  return result;
}

}  // namespace

std::unique_ptr<Report> run_check(Store* store, const CheckRequest& asked,
                                  const Progress& progress) {
  CheckRequest request = asked;
  CheckResult result = open_sides(store, request, progress);
  describe_run(request, result);
  const FileProbes classes(result.file, request.search.indexes(), progress);
  FileIndex own_index(result.file);
  if (result.reader) match_with_store(classes, own_index, progress, result);
  if (request.search.near()) {
    note_solutions(classes, result);
    result.reader ? own_index.finish(progress) : own_index.build(classes, progress);
    match_within_file(classes, own_index, progress, result);
  }
  find_groups(result);
  return make_report(std::move(result), progress);
}

}  // namespace kopi
