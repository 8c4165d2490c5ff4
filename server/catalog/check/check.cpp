#include "catalog/check/check.h"

#include <algorithm>
#include <optional>
#include <utility>

#include "catalog/catalog.h"
#include "catalog/check/check_result.h"
#include "catalog/check/exact_search.h"
#include "catalog/check/file_index.h"
#include "catalog/check/file_probes.h"
#include "catalog/collections.h"
#include "catalog/pipeline/puzzle_stream.h"
#include "catalog/pipeline/slices.h"
#include "catalog/search/matcher.h"
#include "catalog/validation.h"
#include "core/support/stop_point.h"

namespace kopi {
namespace {

void describe_run(const CheckOptions& options, CheckResult& result) {
  Overview& overview = result.overview;
  overview.name = options.name;
  overview.puzzles = result.file.puzzle_count();
  overview.classes = result.file.class_count();
  overview.notes = result.file.notes();
  overview.has_pages = result.file.has_pages();
  for (const ScannedFile::Index index : result.file.doubtful()) {
    overview.doubtful.push_back(result.file.puzzle(index));
  }
  overview.version = version();
  overview.checked_at = now();
  overview.options = options.search;
  overview.skip_invalid = options.read.skip_invalid;
  overview.against_files = !options.against.empty();
  overview.against = options.against;
  overview.alone = !result.reader;
  if (overview.alone) return;
  const std::vector<Batch> searched =
      batches_in_scope(result.reader->batches(), options.search.scope);
  overview.collections = collections_of(searched);
  for (const Batch& batch : searched) overview.searched_puzzles += batch.puzzles;
  overview.unsearched = unsearched_among(searched, options.search.indexes());
}

void note_findings(ScannedFile::Members members, Solutions solutions, const ClassMatches& matches,
                   CheckResult& result) {
  const Ranking near = matches.rank_near(Finding::kMaxMatches);
  result.overview.search_cut_short |= matches.search_cut_short;
  if (matches.own == nullptr && near.total == 0) return;
  for (const ScannedFile::Member& member : members) {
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
void match_nearly(const FileProbes& classes, FileIndex& own_index, SourceTally& sources,
                  const Progress& progress, CheckResult& result) {
  const ScannedFile& file = result.file;
  const auto make_probes = [&](Slice slice, std::vector<Probe>& probes) {
    probes.reserve(slice.end - slice.begin);
    for (std::size_t place = slice.begin; place < slice.end; ++place)
      probes.push_back(classes.probe_at(place));
  };
  Matcher matcher(*result.reader, result.overview.options.scope, Finding::kMaxMatches,
                  file.class_count());
  const auto look_up = [&](Slice slice, std::vector<Probe>& probes) {
    const std::vector<ClassMatches> found = matcher.find(probes);
    for (std::size_t i = 0; i < probes.size(); ++i) {
      const ScannedFile::Index number = classes.class_at(slice.begin + i);
      note_findings(file.members(number), probes[i].solved.solutions, found[i], result);
      sources.add(file.members(number), found[i]);
      own_index.add(number, std::move(probes[i].entries));
    }
  };
  Sliced<std::vector<Probe>>{.work = make_probes, .drain = look_up}.run(
      file.class_count(), kNearJobSize, "searching", progress);
}

// `own_index` is null for an exact check.
void match_with_store(const FileProbes& classes, FileIndex* own_index, const Progress& progress,
                      CheckResult& result) {
  SourceTally sources(result.file);
  if (own_index != nullptr) {
    match_nearly(classes, *own_index, sources, progress, result);
  } else {
    visit_stored_classes(result.file, *result.reader, result.overview.options.scope, progress,
                         [&](ScannedFile::Members members, const StoredClass& stored) {
                           const ClassMatches matches{.own = &stored};
                           note_findings(members, Solutions::kUnknown, matches, result);
                           sources.add(members, matches);
                         });
  }
  sort_stoppably(result.findings, &CheckResult::Found::index);
  Overview& overview = result.overview;
  overview.sources = sources.sum_up(
      *result.reader, overview.is_collection ? std::nullopt : std::optional(overview.input_sha256),
      progress);
}

void note_relations(ScannedFile::Index class_number, const ClassMatches& matches,
                    CheckResult& result) {
  result.overview.search_cut_short |= matches.search_cut_short;
  for (const ScannedFile::Member& member : result.file.members(class_number)) {
    stop_point();
    const Ranking earlier = matches.rank_near(1, {.id = member.index});
    result.overview.ranking_cut_short |= earlier.cut_short;
    if (earlier.best.empty()) continue;
    const Candidate& best = earlier.best.front();
    result.relations.push_back(
        {member.index, static_cast<ScannedFile::Index>(best.puzzle.id), best.kind});
    ++result.overview.related[best.kind];
  }
}

void match_within_file(const FileProbes& classes, FileIndex& index, const Progress& progress,
                       CheckResult& result) {
  // The report confirms the one relation that it shows of each puzzle.
  index.visit_matches(
      classes, [&](ScannedFile::Index number) { return index.shares_a_key(number); }, progress,
      [&](ScannedFile::Index number, const ClassMatches& matches) {
        note_relations(number, matches, result);
      });
  sort_stoppably(result.relations, &CheckResult::Relation::from);
}

void find_groups(CheckResult& result) {
  const ScannedFile& file = result.file;
  for (ScannedFile::Index number = 0; number < file.class_count(); ++number) {
    if (file.members(number).size() > 1) result.groups.push_back(number);
  }
  sort_stoppably(result.groups, [&](auto number) { return file.first(number).index; });
  result.overview.groups = result.groups.size();
}

void note_solutions(const FileProbes& classes, CheckResult& result) {
  const ScannedFile& file = result.file;
  Overview& overview = result.overview;
  for (ScannedFile::Index place = 0; place < file.class_count(); ++place) {
    overview.solutions.at(static_cast<std::size_t>(classes.solutions_at(place))) +=
        file.members(classes.class_at(place)).size();
  }
  for (const Fault& fault : find_faults(file, classes)) {
    if (overview.fault_count++ < ReadNotes::kMaxListed)
      overview.faults.push_back({file.puzzle(fault.index), fault.kind});
  }
}

std::unique_ptr<Report> run_check(CheckResult result, const CheckOptions& options,
                                  const Progress& progress) {
  describe_run(options, result);
  const FileProbes classes(result.file, options.search.indexes(), progress);
  if (options.search.near) {
    note_solutions(classes, result);
    FileIndex own_index(result.file);
    if (result.reader) {
      match_with_store(classes, &own_index, progress, result);
      own_index.finish(progress);
    } else {
      own_index.build(classes, progress);
    }
    match_within_file(classes, own_index, progress, result);
  } else if (result.reader) {
    match_with_store(classes, nullptr, progress, result);
  }
  find_groups(result);
  return make_report(std::move(result), progress);
}

CheckResult read_checked_file(const InputFile& file, const CheckOptions& options,
                              const Progress& progress) {
  const Description& about = options.about;
  check_description(about, options.read.limits.text_length);
  return {.file = ScannedFile(file, options.read, progress, about),
          .overview = {.about = about, .input_sha256 = file.sha256()}};
}

}  // namespace

std::unique_ptr<Report> check_against_store(Store& store, const InputFile& file,
                                            const CheckOptions& options, const Progress& progress) {
  // A misspelt collection is refused before the file is read.
  batches_in_scope(store.read(Store::View::kLatest)->batches(), options.search.scope);
  CheckResult result = read_checked_file(file, options, progress);
  result.reader = store.read(Store::View::kSnapshot);
  return run_check(std::move(result), options, progress);
}

std::unique_ptr<Report> check_alone(const InputFile& file, const CheckOptions& options,
                                    const Progress& progress) {
  if (options.search.scope != Scope())
    throw InputError("it looks in no collection, so none can be named", {.field = "alone"});
  return run_check(read_checked_file(file, options, progress), options, progress);
}

std::unique_ptr<Report> check_collection(Store& store, const std::string& name,
                                         SearchOptions options, const Progress& progress) {
  check_lookup_text(name, "collection");
  if (std::ranges::count(options.scope.only, name) != 0)
    throw InputError("a collection is checked against the others", {.field = "collection"});
  if (std::ranges::count(options.scope.exclude, name) == 0) options.scope.exclude.push_back(name);
  std::unique_ptr<StoreReader> reader = store.read(Store::View::kSnapshot);
  CheckResult result{ScannedFile(*reader, name, progress), std::move(reader),
                     Overview{.is_collection = true}};
  Sha256 digest;
  for (ScannedFile::Index index = 0; index < result.file.puzzle_count(); ++index)
    digest.update(result.file.grid(index).text() + '\n');
  result.overview.input_sha256 = digest.finish();
  return run_check(std::move(result), {.search = std::move(options), .name = name}, progress);
}

}  // namespace kopi
