#include "catalog/review/desk.h"

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <limits>
#include <map>

#include "catalog/collections.h"
#include "catalog/cursor.h"
#include "catalog/review/screening.h"
#include "catalog/seal/leaves.h"
#include "catalog/validation.h"
#include "core/support/sorted.h"
#include "core/text/text.h"

namespace kopi {
namespace {

constexpr std::size_t kFollowedAtOnce = 1000;

[[noreturn]] void no_such_review(ReviewId id) {
  throw NotFound(fmt::format("there is no review {}", id));
}

MatchKind kind_named(const std::string& name) {
  auto kind = MatchKind::kIdentical;
  while (kind != MatchKind::kDifferent && name_of(kind) != name)
    kind = static_cast<MatchKind>(static_cast<int>(kind) + 1);
  return kind;
}

// Screening waits for the index that an upgrade builds, since it is done only once.
bool awaits_index(Store& store) {
  return std::ranges::any_of(store.read(Store::View::kLatest)->batches({.lacking = kAllIndexes}),
                             [](const Batch& batch) { return !batch.due_indexes.empty(); });
}

template <typename Change>
void change_counts(Store& store, Change change) {
  store.transact([&](Sql& sql) {
    DeskCounts counts = DeskTables(sql).counts();
    change(counts);
    DeskTables(sql).set_counts(counts);
    return std::nullopt;
  });
}

}  // namespace

ReviewState parse_review_state(std::string_view name) {
  if (name != "open" && name != "decided")
    throw InputError(fmt::format("unknown state {}; use open or decided", excerpt(name)));
  return name == "open" ? ReviewState::kOpen : ReviewState::kDecided;
}

std::vector<Review> explain_reviews(StoreReader& reader, std::span<const ReviewRecord> records) {
  std::vector<PuzzleId> ids;
  for (const ReviewRecord& one : records) ids.insert(ids.end(), {one.puzzle, one.earlier});
  sort_distinct(ids);
  std::vector<Puzzle> stored = reader.puzzles(ids);
  note_seals(reader, stored);
  std::vector<Review> reviews;
  for (const ReviewRecord& one : records) {
    const auto own = items_with(stored, &Puzzle::id, one.puzzle);
    const auto earlier = items_with(stored, &Puzzle::id, one.earlier);
    if (own.empty() || earlier.empty()) continue;
    if (auto how = Explainer(own[0].grid).explain(earlier[0].grid, kind_named(one.kind)))
      reviews.push_back({one, own[0], {std::move(*how), earlier[0], one.strength}});
  }
  return reviews;
}

// The removal has its own event, of which this is only the consequence.
void Desk::tidy() {
  if (!DeskTables(*store_.read(Store::View::kLatest)).is_untidy()) return;
  store_.transact([](Sql& sql) {
    DeskTables(sql).tidy();
    return std::nullopt;
  });
}

ReviewPage Desk::reviews(const ReviewFilter& filter, const Page& page) {
  const ReviewId after = cursor_of(page);
  tidy();
  const std::unique_ptr<StoreReader> reader = store_.read(Store::View::kSnapshot);
  for (const auto& name : {filter.collection, filter.earlier_collection}) {
    if (name) require_collections(*reader, {.only = {*name}});
  }
  DeskTables desk(*reader);
  ReviewPage result{.open = desk.counts().open, .screening = desk.imports_to_screen().size()};
  std::vector<ReviewRecord> records = desk.reviews(filter, after, page.limit + 1);
  if (records.size() > page.limit) {
    records.pop_back();
    result.next_cursor = encode_cursor({records.back().id});
  }
  result.reviews = explain_reviews(*reader, records);
  return result;
}

Review Desk::review(ReviewId id) {
  const std::unique_ptr<StoreReader> reader = store_.read(Store::View::kSnapshot);
  std::vector<Review> found = explain_reviews(*reader, DeskTables(*reader).reviews_between(id, id));
  if (found.empty()) no_such_review(id);
  return std::move(found.front());
}

Decision Desk::decide(ReviewId id, const std::string& verdict,
                      const std::optional<std::string>& note, const Actor& by) {
  constexpr std::array<std::string_view, 4> kVerdicts{"copy", "licensed", "own", "coincidence"};
  if (std::ranges::count(kVerdicts, verdict) == 0)
    throw InputError("must be copy, licensed, own or coincidence", {.field = "verdict"});
  if (note) check_text(*note, text_length_, {.field = "note"});
  Decision decision{verdict, note, by, now()};
  set_decision(id, decision, by);
  return decision;
}

void Desk::reopen(ReviewId id, const Actor& by) {
  set_decision(id, std::nullopt, by);
}

void Desk::set_decision(ReviewId id, const std::optional<Decision>& decision, const Actor& by) {
  store_.transact([&](Sql& sql) -> std::optional<Event> {
    DeskTables desk(sql);
    desk.tidy();
    const std::vector<ReviewRecord> found = desk.reviews_between(id, id);
    if (found.empty() || found[0].state >= ReviewState::kLost) no_such_review(id);
    if (!decision && !found[0].decision) return std::nullopt;
    DeskCounts counts = desk.counts();
    counts.open += (found[0].decision ? 1 : 0) - (decision ? 1 : 0);
    desk.set_counts(counts);
    desk.set_decision(id, decision);
    return Event{.kind = decision ? Event::kDecide : Event::kReopen,
                 .by = by,
                 .puzzle = found[0].puzzle,
                 .detail = fmt::format("review {}: {}", id, decision ? decision->verdict : "open")};
  });
}

std::optional<std::uint64_t> Desk::screen(BatchId import, std::uint64_t most,
                                          const Progress& progress) {
  std::unique_lock lock(mutex_);
  const auto in_hand = imports_in_hand_.insert(import);
  lock.unlock();
  std::optional<std::uint64_t> reviews;
  try {
    reviews = screen_import(store_, import, awaits_index(store_) ? 0 : most, progress);
  } catch (...) {
    reviews.reset();
  }
  lock.lock();
  imports_in_hand_.erase(in_hand);
  return reviews;
}

void Desk::screen(const AddedPuzzle& added, const SearchOptions& searched) try {
  // Reading such a crowd would hold the answer up.
  constexpr std::uint64_t kCrowd = 1000;
  const Matches& copies = added.copies;
  if (!added.created || copies.total > kCrowd || awaits_index(store_)) return;
  const PuzzleId id = added.stored.puzzle.id;
  if (!searched.deep() || searched.scope != Scope() ||
      (!copies.matches.empty() && !copies.matches.front().strength.weak())) {
    const std::int64_t arrival =
        DeskTables(*store_.read(Store::View::kLatest)).arrival_of_single(id);
    screen_puzzles(store_, arrival, {&id, 1}, searched.depth, {});
  }
  const std::lock_guard lock(mutex_);
  screened_singles_.insert(id);
  if (screened_singles_.size() > 1 << 16) screened_singles_.erase(screened_singles_.begin());
} catch (const std::exception&) {
  return;
}

void Desk::catch_up(const Progress& progress) {
  tidy();
  if (awaits_index(store_)) return;
  screen_singles(progress);
  screen_lost(progress);
  const std::vector<BatchId> due =
      DeskTables(*store_.read(Store::View::kLatest)).imports_to_screen();
  for (const BatchId import : due) {
    if (const std::lock_guard lock(mutex_); imports_in_hand_.contains(import)) continue;
    screen_import(store_, import, std::numeric_limits<std::uint64_t>::max(), progress);
  }
}

void Desk::screen_singles(const Progress& progress) {
  std::int64_t after = DeskTables(*store_.read(Store::View::kLatest)).counts().screened;
  for (bool more = true; more;) {
    const std::vector<Event> events =
        store_.read(Store::View::kLatest)->events(after, kFollowedAtOnce);
    more = events.size() == kFollowedAtOnce;
    if (!more && std::ranges::count(events, Event::kAdd, &Event::kind) == 0) return;
    for (const Event& event : events) {
      if (event.kind != Event::kAdd) continue;
      if (const std::lock_guard lock(mutex_); screened_singles_.erase(*event.puzzle) > 0) continue;
      screen_puzzles(store_, event.seq, {&*event.puzzle, 1}, Depth::kDeep, progress);
    }
    after = events.back().seq;
    change_counts(store_, [&](DeskCounts& at) { at.screened = std::max(at.screened, after); });
  }
}

// The collection of a record that has gone may hold another match.
void Desk::screen_lost(const Progress& progress) {
  for (;;) {
    const std::vector<ReviewRecord> lost = DeskTables(*store_.read(Store::View::kLatest))
                                               .reviews({ReviewState::kLost}, 0, kFollowedAtOnce);
    if (lost.empty()) return;
    std::map<std::int64_t, std::vector<PuzzleId>> by_arrival;
    for (const ReviewRecord& one : lost) by_arrival[one.arrival].push_back(one.puzzle);
    for (auto& [arrival, ids] : by_arrival) {
      progress.report({"screening"});
      sort_distinct(ids);
      screen_puzzles(store_, arrival, ids, Depth::kDeep, progress);
    }
    store_.transact([&](Sql& sql) {
      for (const ReviewRecord& one : lost) DeskTables(sql).retire(one.id);
      return std::nullopt;
    });
  }
}

// A message never crosses a multiple of kMostInAMessage, so a second try holds no more than the
// first.
std::vector<ReviewRecord> Desk::unannounced() {
  constexpr ReviewId kMostInAMessage = 1000;
  std::unique_ptr<StoreReader> reader = store_.read(Store::View::kLatest);
  DeskTables desk(*reader);
  const DeskCounts counts = desk.counts();
  if (counts.announced < 0) {
    const std::vector<ReviewRecord> open = desk.reviews({}, 0, 1);
    reader.reset();
    mark_announced(open.empty() ? counts.last_review : open[0].id - 1);
    return {};
  }
  const ReviewId first = desk.review_after(counts.announced);
  if (first == 0) return {};
  std::vector<ReviewRecord> next = desk.reviews_between(
      first, (first + kMostInAMessage - 1) / kMostInAMessage * kMostInAMessage);
  const auto is_apart = [&](const ReviewRecord& one) {
    return one.arrival != next[0].arrival || one.opened_at != next[0].opened_at;
  };
  next.erase(std::ranges::find_if(next, is_apart), next.end());
  return next;
}

void Desk::mark_announced(ReviewId last) {
  change_counts(store_, [&](DeskCounts& at) { at.announced = std::max(at.announced, last); });
}

}  // namespace kopi
