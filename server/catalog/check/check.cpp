#include <algorithm>
#include <optional>

#include "catalog/catalog.h"
#include "catalog/check/check_result.h"
#include "catalog/check/file_index.h"
#include "catalog/check/file_probes.h"
#include "catalog/collections.h"
#include "catalog/pipeline/puzzle_stream.h"
#include "catalog/pipeline/slices.h"
#include "catalog/search/matcher.h"

namespace kopi {
namespace {

void describe_run(const InputFile& input, const CheckOptions& options, CheckResult& result) {
  Overview& overview = result.overview;
  overview.puzzles = result.file.puzzle_count();
  overview.classes = result.file.class_count();
  overview.notes = result.file.notes();
  overview.has_pages = result.file.has_pages();
  for (const ScannedFile::Index index : result.file.doubtful()) {
    overview.doubtful.push_back(result.file.puzzle(index));
  }
  overview.version = version();
  overview.checked_at = now();
  overview.input_sha256 = input.sha256();
  overview.options = options.search;
  overview.skip_invalid = options.read.skip_invalid;
  overview.against_files = !options.against.empty();
  overview.against = options.against;
  const std::vector<Batch> searched =
      batches_in_scope(result.reader->batches(), options.search.scope);
  overview.collections = collections_of(searched);
  for (const Batch& batch : searched) overview.searched_puzzles += batch.puzzles;
  overview.unsearched = unsearched_among(searched, options.search.indexes());
}

void note_findings(ScannedFile::Index class_number, const Probe& probe, const ClassMatches& matches,
                   CheckResult& result) {
  const Ranking near = matches.rank_near(Finding::kMaxMatches);
  result.overview.search_cut_short |= matches.search_cut_short;
  if (matches.own == nullptr && near.total == 0) return;
  for (const ScannedFile::Member& member : result.file.members(class_number)) {
    const Ranking ranking =
        matches.rank_all(result.file.grid(member.index), near, Finding::kMaxMatches);
    result.overview.ranking_cut_short |= ranking.cut_short;
    if (ranking.best.empty()) continue;
    ++result.overview.summary[ranking.best.front().kind];
    result.findings.push_back({ranking.total, result.hits.size(), member.index,
                               static_cast<std::uint8_t>(ranking.best.size()),
                               probe.solved.solutions, ranking.cut_short,
                               ranking.search_cut_short});
    for (const Candidate& one : ranking.best) result.hits.push_back({one.puzzle.id, one.kind});
  }
}

// `own_index` gathers the file's entries. It is null for an exact check.
void match_with_store(const FileProbes& classes, FileIndex* own_index, const Progress& progress,
                      CheckResult& result) {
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
      note_findings(number, probes[i], found[i], result);
      if (own_index == nullptr) continue;
      own_index->add(number, std::move(probes[i].entries));
      result.overview.solutions.at(static_cast<std::size_t>(probes[i].solved.solutions)) +=
          file.members(number).size();
    }
  };
  Sliced<std::vector<Probe>>{.work = make_probes, .drain = look_up}.run(
      file.class_count(), own_index != nullptr ? kNearJobSize : kExactJobSize, "searching",
      progress);
  std::ranges::sort(result.findings, {}, &CheckResult::Found::index);
}

void note_relations(ScannedFile::Index class_number, const ClassMatches& matches,
                    CheckResult& result) {
  result.overview.search_cut_short |= matches.search_cut_short;
  for (const ScannedFile::Member& member : result.file.members(class_number)) {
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
  index.finish(progress);
  const auto make_probes = [&](Slice slice, std::vector<Probe>& probes) {
    for (std::size_t place = slice.begin; place < slice.end; ++place) {
      if (!index.shares_a_key(classes.class_at(place))) continue;
      probes.emplace_back(classes.probe_at(place)).key = classes.class_at(place);
    }
  };
  const Scope everything;
  // The report confirms the one relation that it shows of each puzzle.
  Matcher matcher(index, everything, 0, result.file.puzzle_count());
  const auto look_up = [&](Slice /*slice*/, std::vector<Probe>& probes) {
    const std::vector<ClassMatches> found = matcher.find(probes);
    for (std::size_t i = 0; i < probes.size(); ++i) note_relations(probes[i].key, found[i], result);
  };
  Sliced<std::vector<Probe>>{.work = make_probes, .drain = look_up}.run(
      result.file.class_count(), kNearJobSize, "relating", progress);
  std::ranges::sort(result.relations, {}, &CheckResult::Relation::from);
}

void find_groups(CheckResult& result) {
  const ScannedFile& file = result.file;
  for (ScannedFile::Index number = 0; number < file.class_count(); ++number) {
    if (file.members(number).size() > 1) result.groups.push_back(number);
  }
  std::sort(result.groups.begin(), result.groups.end(),
            [&](auto a, auto b) { return file.first(a).index < file.first(b).index; });
  result.overview.groups = result.groups.size();
}

}  // namespace

CheckResult run_check(Store& store, const InputFile& input, const CheckOptions& options,
                      const Progress& progress) {
  // A misspelt collection is refused before the file is read.
  batches_in_scope(store.read(Store::View::kLatest)->batches(), options.search.scope);
  CheckResult result{ScannedFile(input, options.read, progress),
                     store.read(Store::View::kSnapshot)};
  describe_run(input, options, result);
  const FileProbes classes(result.file, options.search.indexes(), progress);
  if (options.search.near) {
    FileIndex own_index(result.file);
    match_with_store(classes, &own_index, progress, result);
    match_within_file(classes, own_index, progress, result);
  } else {
    match_with_store(classes, nullptr, progress, result);
  }
  find_groups(result);
  return result;
}

}  // namespace kopi
