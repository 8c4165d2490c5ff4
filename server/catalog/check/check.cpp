#include "catalog/check/check.h"

#include <algorithm>
#include <array>
#include <functional>
#include <optional>
#include <set>
#include <utility>

#include "catalog/check/check_result.h"
#include "catalog/check/file_index.h"
#include "catalog/check/file_probes.h"
#include "catalog/check/sides.h"
#include "catalog/check/stored_matches.h"
#include "catalog/search/matcher.h"
#include "catalog/search/shortfalls.h"
#include "core/support/sorted.h"
#include "core/support/stop_point.h"

namespace kopi {
namespace {

std::set<std::string, std::less<>> incomplete_collections(const Overview& overview) {
  std::set<std::string, std::less<>> names(overview.unsearched.begin(), overview.unsearched.end());
  for (const ReadFile& other : overview.against) {
    if (!other.notes.incomplete().empty()) names.insert(other.name);
  }
  return names;
}

// The report must show the match on which "who was first" rests.
void make_room_for(const Candidate& oldest, std::vector<Candidate>& shown) {
  const auto is_as_old = [&](const Candidate& one) {
    return one.puzzle.first_recorded == oldest.puzzle.first_recorded;
  };
  if (shown.size() == Finding::kMaxMatches && std::ranges::none_of(shown, is_as_old))
    shown.back() = oldest;
}

void note_findings(KeyedOrdinals members, Solutions solutions, const ClassMatches& matches,
                   const std::optional<Candidate>& oldest, CheckResult& result) {
  const Ranking near = matches.rank_near(Finding::kMaxMatches);
  result.overview.search_cut_short |= matches.search_cut_short;
  if (matches.own == nullptr && near.total == 0) return;
  for (const KeyedOrdinal& member : members) {
    Ranking ranking =
        matches.rank_all(result.file.bytes(member.index).grid, near, Finding::kMaxMatches);
    result.overview.ranking_cut_short |= ranking.cut_short;
    if (ranking.best.empty()) continue;
    if (oldest) make_room_for(*oldest, ranking.best);
    const Candidate& best = ranking.best.front();
    ++result.overview.summary[best.kind];
    if (!best.strength.weak()) ++result.overview.strong[best.kind];
    result.findings.push_back({ranking.total, result.hits.size(), member.index,
                               static_cast<std::uint8_t>(ranking.best.size()), solutions,
                               ranking.cut_short, ranking.search_cut_short});
    for (const auto& [kind, shared, puzzle, strength] : ranking.best)
      result.hits.push_back({strength.expected, puzzle.id, strength.reused_solution, kind});
  }
}

// `own_index` gathers the file's entries.
void match_with_store(const FileProbes& classes, FileIndex& own_index, const Progress& progress,
                      CheckResult& result) {
  const ScannedFile& file = result.file;
  const SearchOptions& options = result.overview.options;
  SourceTally sources(file, incomplete_collections(result.overview));
  std::array<double, kMaxSide + 1> pairs{};
  for (int side = kMinSide; side <= kMaxSide; ++side) {
    if (file.rivals(side) == 0) continue;
    pairs.at(side) =
        file.rivals(side) * stored_rivals(*result.reader, result.overview.searched_puzzles, side);
  }
  const auto matcher_for = [&](const Scope& scope, ClassSource& source) {
    return std::make_unique<Matcher>(source, scope, Finding::kMaxMatches, file.class_count(),
                                     [&](int side) { return pairs.at(side); });
  };
  const auto note = [&](KeyedOrdinals members, const Probe& probe, const ClassMatches& matches) {
    note_findings(members, probe.solved.solutions, matches, sources.add(members, matches), result);
  };
  // A puzzle with an excused match is searched for again, without those records.
  std::vector<KeyedOrdinal> others;
  const auto note_class = [&](ClassNumber number, Probe& probe, const ClassMatches& matches,
                              ClassSource& source) {
    others.clear();
    for (const KeyedOrdinal& member : file.members(number)) {
      const std::span<const PuzzleId> excused = result.decided.excused(member.index);
      if (excused.empty()) {
        others.push_back(member);
        continue;
      }
      Scope scope = options.scope;
      scope.excused.insert(scope.excused.end(), excused.begin(), excused.end());
      sort_distinct(scope.excused);
      note({&member, 1}, probe, matcher_for(scope, source)->find({&probe, 1}).front());
    }
    if (!others.empty()) note(others, probe, matches);
    if (options.near()) own_index.add(number, std::move(probe.entries));
  };
  StoredMatches{*result.reader, std::bind_front(matcher_for, std::cref(options.scope)), note_class}
      .run(classes, "searching", progress);
  sort_stoppably(result.findings, &CheckResult::Found::index);
  Overview& overview = result.overview;
  overview.sources = sources.sum_up(
      *result.reader, overview.is_collection ? std::nullopt : std::optional(overview.input_sha256),
      options.scope, progress);
}

void note_relations(ClassNumber class_number, const ClassMatches& matches, CheckResult& result) {
  result.overview.search_cut_short |= matches.search_cut_short;
  for (const KeyedOrdinal& member : result.file.members(class_number)) {
    stop_point();
    const std::span<const Ordinal> excused = result.decided.excused_within(member.index);
    Ranking earlier = matches.rank_near(1 + excused.size(), {.id = member.index});
    std::erase_if(earlier.best, [&](const Candidate& one) {
      return std::ranges::count(excused, Ordinal(one.puzzle.id)) > 0;
    });
    result.overview.ranking_cut_short |= earlier.cut_short;
    if (earlier.best.empty()) continue;
    const Candidate& best = earlier.best.front();
    result.relations.push_back({member.index, Ordinal(best.puzzle.id), best.kind, best.strength});
    ++result.overview.related[best.kind];
    // The later puzzles of a class count as its repeats.
    if (!best.strength.weak() && member.index == result.file.first(class_number).index)
      ++result.overview.strong_within;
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
    if (file.members(number).size() == 1) continue;
    const std::size_t repeats = result.decided.unexcused(file.members(number)).size() - 1;
    if (repeats == 0) continue;
    result.groups.push_back(number);
    if (!strength_of_repeat(file, number).weak()) result.overview.strong_within += repeats;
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

void note_shortfalls(Overview& overview) {
  std::vector<Notice>& all = overview.incomplete = overview.notes.incomplete();
  for (const ReadFile& other : overview.against) {
    for (Notice& notice : other.notes.incomplete()) {
      if (notice.part.file.empty()) notice.part.file = other.name;
      all.push_back(std::move(notice));
    }
  }
  const NearNotes search{
      {}, overview.unsearched, overview.ranking_cut_short, overview.search_cut_short};
  const auto undecided = overview.solutions.at(static_cast<std::size_t>(Solutions::kUnknown));
  std::ranges::move(shortfalls_of(search, undecided), std::back_inserter(all));
}

}  // namespace

std::unique_ptr<Report> run_check(Store* store, const CheckRequest& request,
                                  const Progress& progress) {
  CheckResult result = open_sides(store, request, progress);
  const SearchOptions& options = result.overview.options;
  FileProbes classes(result.file, options, progress);
  if (!request.against.empty() && !classes.lead_to_copies_in(*result.reader, progress))
    result.overview.search_cut_short = true;
  if (request.needs_catalog())
    result.decided = DecidedPairs(*result.reader, result.file, result.overview);
  FileIndex own_index(result.file);
  if (result.reader) match_with_store(classes, own_index, progress, result);
  if (options.near()) {
    note_solutions(classes, result);
    result.reader ? own_index.finish(classes, progress) : own_index.build(classes, progress);
    match_within_file(classes, own_index, progress, result);
  }
  find_groups(result);
  note_shortfalls(result.overview);
  return make_report(std::move(result), progress);
}

}  // namespace kopi
