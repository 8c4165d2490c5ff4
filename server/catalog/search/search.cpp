#include "catalog/search/search.h"

#include <algorithm>
#include <limits>

#include "catalog/collections.h"
#include "catalog/cursor.h"
#include "catalog/seal/leaves.h"
#include "catalog/search/class_entries.h"
#include "catalog/search/matcher.h"
#include "catalog/search/shortfalls.h"
#include "catalog/validation.h"
#include "core/match/chance.h"
#include "core/symmetry/canonical.h"

namespace kopi {
namespace {

constexpr std::size_t kLongRanking = 2000;
constexpr std::size_t kCachedRankings = 4;

// It holds the number of puzzles that the first page searched, so that no match turns weak, and
// moves, while the pages are read.
struct MatchCursor {
  Candidate last;
  std::uint64_t searched = 0;

  static MatchCursor from_text(const std::string& text) {
    const std::vector<std::int64_t> numbers = decode_cursor(text, 6);
    return {{static_cast<MatchKind>(numbers[0]),
             static_cast<int>(numbers[1]),
             {numbers[2], numbers[3]},
             {static_cast<double>(numbers[4])}},
            static_cast<std::uint64_t>(numbers[5])};
  }

  std::string text() const {
    return encode_cursor({static_cast<std::int64_t>(last.kind), last.shared,
                          last.puzzle.first_recorded, last.puzzle.id, last.strength.weak() ? 1 : 0,
                          static_cast<std::int64_t>(searched)});
  }
};

Ranking rank_in(StoreReader& reader, ClassSource& source, const Probe& probe,
                const RankingCache::Entry& asked) {
  constexpr std::size_t kAll = std::numeric_limits<std::size_t>::max();
  Matcher matcher(source, asked.options.scope, kAll, 1,
                  [&](int side) { return stored_rivals(reader, asked.searched, side); });
  const ClassMatches found = matcher.find({&probe, 1}).front();
  return found.rank_all(GridBytes(asked.grid), found.rank_near(kAll), kAll);
}

// The ranking has at least the page's matches, the next one and `except`.
std::shared_ptr<const RankingCache::Entry> rank_for(const Page& page, PuzzleId except,
                                                    StoreReader& reader, SearchCache& cache,
                                                    const AnyGrid& grid, const Probe& probe,
                                                    const SearchOptions& options) {
  const std::uint64_t searched = page.cursor ? MatchCursor::from_text(*page.cursor).searched
                                             : puzzles_in(reader, options.scope);
  auto entry = std::make_shared<RankingCache::Entry>(RankingCache::Entry{grid, options, searched});
  // Only a search that has proved long pays for reading the journal.
  if (auto cached = cache.rankings.find(grid, options)) {
    entry->last_event = reader.totals().last_event;
    if (cached->last_event == entry->last_event && cached->searched == searched) return cached;
  }
  bool is_ranked = false;
  if (!page.cursor) {
    FirstPageSource source(reader, cache.classes, options.scope,
                           {GridBytes(grid), except, page.limit + 2});
    entry->ranking = rank_in(reader, source, probe, *entry);
    is_ranked = source.is_whole();
    // A ranking that was cut short does not show which classes it counted.
    if (!is_ranked && !entry->ranking.cut_short) {
      entry->ranking.total += source.left_out_of(entry->ranking);
      return entry;
    }
  }
  if (!is_ranked) entry->ranking = rank_in(reader, reader, probe, *entry);
  cache.rankings.offer(entry);
  return entry;
}

// Sets the total and the next cursor, and returns the page's candidates.
std::vector<Candidate> take_page(const RankingCache::Entry& ranked, PuzzleId except,
                                 const Page& page, Matches& result) {
  const Ranking& ranking = ranked.ranking;
  const std::vector<Candidate>& all = ranking.best;
  const auto is_excepted = [&](const Candidate& one) { return one.puzzle.id == except; };
  const bool has_itself = except != 0 && std::any_of(all.begin(), all.end(), is_excepted);
  result.total = ranking.total - (has_itself ? 1 : 0);

  std::vector<Candidate> taken;
  auto next = page.cursor ? std::upper_bound(all.begin(), all.end(),
                                             MatchCursor::from_text(*page.cursor).last)
                          : all.begin();
  for (; next != all.end() && !result.next_cursor; ++next) {
    if (is_excepted(*next)) continue;
    if (taken.size() < page.limit) {
      taken.push_back(*next);
    } else {
      result.next_cursor = MatchCursor{taken.back(), ranked.searched}.text();
    }
  }
  return taken;
}

}  // namespace

std::shared_ptr<const RankingCache::Entry> RankingCache::find(const AnyGrid& grid,
                                                              const SearchOptions& options) {
  const std::lock_guard lock(mutex_);
  for (const auto& entry : entries_) {
    if (entry->grid == grid && entry->options == options) return entry;
  }
  return nullptr;
}

void RankingCache::offer(const std::shared_ptr<const Entry>& entry) {
  if (entry->ranking.best.size() < kLongRanking) return;
  const std::lock_guard lock(mutex_);
  std::erase_if(entries_, [&](const auto& older) {
    return older->grid == entry->grid && older->options == entry->options;
  });
  entries_.push_front(entry);
  if (entries_.size() > kCachedRankings) entries_.pop_back();
}

Matches find_matches(StoreReader& reader, SearchCache& cache, const AnyGrid& grid, PuzzleId except,
                     const SearchOptions& options, const Page& page) {
  check_page(page);
  const std::optional<Canonical> classic =
      grid.classic() != nullptr ? std::optional(canonicalize(*grid.classic())) : std::nullopt;
  const AnyGrid form = classic ? AnyGrid(classic->form) : canonical_form(grid);
  Matches result{.grid = grid, .canonical = form, .hash = hash_of(form), .depth = options.depth};
  Probe probe{result.canonical, key_of(result.hash)};
  if (counts_its_side(grid.side())) probe.printed = grid;
  probe.own_records = except != 0 ? 1 : 0;
  require_collections(reader, options.scope);
  if (options.near()) {
    probe.solved = add_lookups(probe.entries, probe.form, options.indexes());
    add_other_regions(probe, grid);
    if (options.depth == Depth::kThorough) probe.padded_from = kFewestPuzzleClues;
    result.near = {probe.solved.solutions, unsearched_in(reader, options.scope, options.indexes())};
  }
  const auto ranked = rank_for(page, except, reader, cache, grid, probe, options);
  if (result.near) result.near->ranking_cut_short = ranked->ranking.cut_short;
  if (result.near && options.deep())
    result.near->search_cut_short = ranked->ranking.search_cut_short;
  if (result.near)
    result.incomplete =
        shortfalls_of(*result.near, result.near->solutions == Solutions::kUnknown ? 1 : 0);
  const std::vector<Candidate> candidates = take_page(*ranked, except, page, result);
  std::vector<Puzzle> stored = fetch_candidates(reader, candidates);
  note_seals(reader, stored);
  result.matches = explain_candidates(
      classic ? Explainer(*grid.classic(), *classic) : Explainer(grid), candidates, stored);
  return result;
}

}  // namespace kopi
