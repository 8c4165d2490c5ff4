#include <algorithm>
#include <optional>

#include "catalog/catalog.h"
#include "catalog/check/check_result.h"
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
  overview.version = version();
  overview.checked_at = now();
  overview.input_sha256 = input.sha256();
  overview.options = options.search;
  overview.skip_invalid = options.read.skip_invalid;
  overview.against_files = options.against_files;
  const std::vector<Batch> searched =
      batches_in_scope(result.reader->batches(), options.search.scope);
  overview.collections = collections_of(searched);
  for (const Batch& batch : searched) overview.searched_puzzles += batch.puzzles;
  if (options.search.near) overview.unsearched = unsearched_among(searched);
}

void note_findings(ScannedFile::Index class_number, const Probe& probe, const ClassMatches& matches,
                   CheckResult& result) {
  for (const ScannedFile::Member& member : result.file.members(class_number)) {
    const Ranking ranking =
        matches.ranking_for(result.file.grid(member.index), Finding::kMaxMatches);
    result.overview.ranking_cut_short |= ranking.cut_short;
    if (ranking.best.empty()) continue;
    ++result.overview.summary[ranking.best.front().kind];
    result.findings.push_back({ranking.total, result.hits.size(), member.index,
                               static_cast<std::uint8_t>(ranking.best.size()),
                               probe.solved.solutions, ranking.cut_short});
    for (const Candidate& one : ranking.best) result.hits.push_back({one.puzzle.id, one.kind});
  }
}

// `relations` is null for an exact check.
void match_classes(FileRelations* relations, const Progress& progress, CheckResult& result) {
  using Index = ScannedFile::Index;
  const ScannedFile& file = result.file;
  const auto class_at = [&](Index place) {
    return relations != nullptr ? relations->class_at(place) : place;
  };
  const auto make_probes = [&](Slice slice, std::vector<Probe>& probes) {
    probes.reserve(slice.end - slice.begin);
    for (Index place = slice.begin; place < slice.end; ++place) {
      probes.push_back({file.form(class_at(place)), file.first(class_at(place)).key});
      if (relations != nullptr) relations->complete_probe(place, probes.back());
    }
  };
  Matcher matcher(*result.reader, result.overview.options, Finding::kMaxMatches,
                  file.class_count());
  const auto look_up = [&](Slice slice, std::vector<Probe>& probes) {
    const std::vector<ClassMatches> found = matcher.find(probes);
    for (Index i = 0; i < probes.size(); ++i) {
      const Index place = slice.begin + i;
      if (!found[i].empty()) note_findings(class_at(place), probes[i], found[i], result);
      if (relations == nullptr) continue;
      relations->note_edit_keys(place, probes[i]);
      result.overview.solutions.at(static_cast<std::size_t>(probes[i].solved.solutions)) +=
          file.members(class_at(place)).size();
    }
  };
  Sliced<std::vector<Probe>>{.work = make_probes, .drain = look_up}.run(
      file.class_count(), relations != nullptr ? kNearJobSize : kExactJobSize, "searching",
      progress);
  std::sort(result.findings.begin(), result.findings.end(),
            [](const auto& a, const auto& b) { return a.index < b.index; });
}

void match_near(const Progress& progress, CheckResult& result) {
  FileRelations relations(result.file, progress);
  match_classes(&relations, progress, result);
  result.relations = relations.finish(progress);
  for (const FileRelations::Relation& relation : result.relations) {
    if (relation.to != FileRelations::kNobody) ++result.overview.related[relation.kind];
    result.overview.ranking_cut_short |= relation.cut_short;
  }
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
  if (options.search.near) {
    match_near(progress, result);
  } else {
    match_classes(nullptr, progress, result);
  }
  find_groups(result);
  return result;
}

}  // namespace kopi
