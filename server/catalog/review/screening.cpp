#include "catalog/review/screening.h"

#include <fmt/format.h>

#include <algorithm>
#include <functional>
#include <limits>
#include <tuple>
#include <vector>

#include "catalog/check/file_probes.h"
#include "catalog/check/scanned_file.h"
#include "catalog/check/stored_matches.h"
#include "catalog/pipeline/puzzle_stream.h"
#include "catalog/search/matcher.h"
#include "core/support/sorted.h"

namespace kopi {
namespace {

// The puzzles that one event brought, against what was there before, in one state of the database.
class Arrival {
 public:
  // Ids alone do not tell what came first, as imports into PostgreSQL may overtake each other.
  Arrival(StoreReader& reader, std::int64_t event) : reader_(reader), event_(event) {
    DeskTables desk(reader);
    scope_.left_out = desk.imports_since(event);
    sort_distinct(scope_.left_out);
    if (const PuzzleId single = desk.first_single_since(event); single != 0) scope_.before = single;
    const std::optional<BatchId> import = reader.events(event - 1, 1).at(0).batch;
    searched_ = reader.totals().puzzles;
    if (!import) return;
    searched_ = size_ = 0;
    deepest_ = Depth::kExact;
    for (const Batch& batch : reader.batches()) {
      if (batch.id == import) size_ = batch.puzzles;
      if (scope_.includes(batch)) searched_ += batch.puzzles;
      const IndexSet held{batch.indexes.bits | batch.due_indexes.bits};
      if (!held.empty())
        deepest_ =
            std::max(deepest_, kNearIndexes.includes(held) ? Depth::kNear : Depth::kThorough);
    }
    if (size_ <= CheckRequest::kMostThorough) depth_ = Depth::kThorough;
  }

  std::uint64_t size() const { return size_; }
  bool is_first() const { return searched_ == 0; }

  // By puzzle. They are judged as in a check of the whole import, or in a search for a single one.
  std::vector<ReviewRecord> match(std::span<const Puzzle> puzzles, Depth least,
                                  const Progress& progress) const {
    std::vector<ReviewRecord> found;
    if (puzzles.empty()) return found;
    const ScannedFile file(puzzles, progress);
    const SearchOptions options{std::min(std::max(least, depth_), deepest_)};
    const FileProbes classes(file, options, progress);
    const auto pairs = [&](int side) {
      // Those of the import that are not at hand may be of any side.
      const auto elsewhere =
          static_cast<double>(size_ - std::min<std::uint64_t>(size_, puzzles.size()));
      return (file.rivals(side) + elsewhere) * stored_rivals(reader_, searched_, side);
    };
    const auto make_matcher = [&](ClassSource& source) {
      return std::make_unique<Matcher>(source, scope_, kConfirmed, size_, pairs);
    };
    const auto note = [&](ClassNumber number, Probe& /*probe*/, const ClassMatches& matches,
                          ClassSource& /*source*/) {
      for (const auto& [name, match] : matches.by_collection(kConfirmed)) {
        if (!match.is_strong()) continue;
        for (const KeyedOrdinal& member : file.members(number))
          found.push_back(review_of(puzzles[member.index], name, match));
      }
    };
    StoredMatches{reader_, make_matcher, note}.run(classes, "screening", progress);
    std::ranges::sort(found, {},
                      [](const ReviewRecord& one) { return std::tuple(one.puzzle, one.earlier); });
    return found;
  }

 private:
  static constexpr std::size_t kConfirmed = 10;

  ReviewRecord review_of(const Puzzle& puzzle, std::string_view collection,
                         const CollectionMatch& match) const {
    Candidate best = match.best_for(GridBytes(puzzle.grid));
    if (best.kind != MatchKind::kIdentical) best.puzzle = std::ranges::min(match.closest);
    return {.puzzle = puzzle.id,
            .earlier = best.puzzle.id,
            .batch = puzzle.batch,
            .arrival = event_,
            .kind = std::string(name_of(best.kind)),
            .strength = best.strength,
            .earlier_collection = std::string(collection)};
  }

  StoreReader& reader_;
  std::int64_t event_;
  Scope scope_;
  std::uint64_t size_ = 1;
  std::uint64_t searched_ = 0;
  Depth depth_ = Depth::kDeep;
  Depth deepest_ = Depth::kThorough;  // A deeper search would make keys for an empty index.
};

// Opens those that are not there yet, and leaves only them. They were found as of the event `seen`.
std::optional<Event> open_reviews(DeskTables desk, std::vector<ReviewRecord>& found,
                                  std::int64_t seen) {
  if (found.empty()) return std::nullopt;
  std::vector<ReviewRecord> known = desk.reviews_of(found.front().puzzle, found.back().puzzle);
  std::ranges::sort(known, {}, &ReviewRecord::puzzle);
  std::erase_if(found, [&](const ReviewRecord& one) {
    return std::ranges::any_of(
        items_with(known, &ReviewRecord::puzzle, one.puzzle), [&](const ReviewRecord& old) {
          return old.earlier == one.earlier ||
                 (old.state < ReviewState::kLost &&
                  old.earlier_collection.value_or("") == one.earlier_collection);
        });
  });
  if (found.empty()) return std::nullopt;
  DeskCounts counts = desk.counts();
  const Timestamp time = now();
  for (ReviewRecord& one : found) {
    one.id = ++counts.last_review;
    one.opened_at = time;
  }
  counts.open += std::ssize(found);
  counts.tidied = std::min(counts.tidied, seen);  // Some records may have gone since.
  desk.add(found);
  desk.set_counts(counts);
  return Event{.kind = Event::kScreen,
               .detail = found.size() == 1
                             ? fmt::format("review {}", found[0].id)
                             : fmt::format("reviews {} to {}", found[0].id, found.back().id)};
}

}  // namespace

std::optional<std::uint64_t> screen_import(Store& store, BatchId import, std::uint64_t most,
                                           const Progress& progress) {
  constexpr std::size_t kAtOnce = 10'000;
  for (std::uint64_t done = 0;; done += kAtOnce) {
    std::unique_ptr<StoreReader> reader = store.read(Store::View::kSnapshot);
    const Screening begun = DeskTables(*reader).screening(import);
    if (begun.next == 0) return begun.reviews;
    const std::int64_t seen = reader->totals().last_event;
    const Arrival arrival(*reader, DeskTables(*reader).arrival_of(import));
    std::vector<Puzzle> puzzles;
    if (!arrival.is_first()) {
      if (arrival.size() > most) return std::nullopt;
      puzzles = reader->list({.batch = import}, begun.next - 1, kAtOnce);
    }
    // Positions tell how far an earlier process came.
    if (!puzzles.empty())
      done = std::max(done, std::min(puzzles[0].position - 1, arrival.size() - puzzles.size()));
    const Progress of_whole([&](const Progress::Step& step) {
      progress.report("screening", done + (step.phase == "screening" ? step.puzzles : 0),
                      arrival.size());
    });
    std::vector<ReviewRecord> found = arrival.match(puzzles, Depth::kDeep, of_whole);
    reader.reset();
    store.transact([&](Sql& sql) -> std::optional<Event> {
      DeskTables desk(sql);
      if (desk.screening(import).next != begun.next) return std::nullopt;  // Another was faster.
      std::optional<Event> event = open_reviews(desk, found, seen);
      desk.set_screening(import, {puzzles.size() < kAtOnce ? 0 : puzzles.back().id + 1,
                                  begun.reviews + std::ssize(found)});
      if (event) event->batch = import;
      return event;
    });
  }
}

void screen_puzzles(Store& store, std::int64_t arrival, std::span<const PuzzleId> ids, Depth least,
                    const Progress& progress) {
  std::unique_ptr<StoreReader> reader = store.read(Store::View::kSnapshot);
  const std::int64_t seen = reader->totals().last_event;
  std::vector<ReviewRecord> found =
      Arrival(*reader, arrival).match(reader->puzzles(ids), least, progress);
  reader.reset();
  if (!found.empty())
    store.transact([&](Sql& sql) { return open_reviews(DeskTables(sql), found, seen); });
}

}  // namespace kopi
