#include "catalog/check/sources.h"

#include <algorithm>
#include <array>
#include <numeric>
#include <set>
#include <utility>

#include "catalog/pipeline/slices.h"
#include "catalog/seal/prover.h"
#include "core/support/sorted.h"
#include "core/support/stop_point.h"

namespace kopi {
namespace {

// These keep a check linear in its file, whatever crowds it meets.
constexpr std::size_t kPartnersInAll = 1 << 18;
constexpr std::size_t kMostPartners = 2048;
constexpr std::size_t kPartnersAtOnce = 512;
constexpr std::size_t kTriedForSymmetry = 256;
constexpr std::size_t kPlottedPartners = 3;
constexpr std::size_t kNamedOtherSources = 3;

// Whether the item is among at most `wanted` of `count`, evenly spaced.
bool is_sampled(std::size_t item, std::size_t count, std::size_t wanted) {
  return item % ((count + wanted - 1) / wanted) == 0;
}

// One match that is older is enough, but the file is first only if it is older than them all.
void count_first(const std::optional<Date>& own, const Dating& matches, bool may_hide_one,
                 Source::First& first) {
  if (own && matches.end <= own->start()) {
    ++first.collection;
  } else if (own && own->end() <= matches.start && !matches.has_undated && !may_hide_one) {
    ++first.file;
  } else {
    ++first.unknown;
  }
}

}  // namespace

// Reads the partners in one collection, and fills in all that takes their grids or dates.
class SourceTally::Examination {
 public:
  Examination(const ScannedFile& file, const Links& found, Source& source)
      : file_(file), found_(found), source_(source) {}

  void run(StoreReader& reader, std::span<const Batch> batches, const Progress& progress) {
    Prover prover(reader);
    const bool is_stored = file_.puzzle(Ordinal()).id != 0;
    reads_all_ = is_stored || !SealTables(reader).trees().empty();
    const auto fetch = [&](Slice slice, Job& job) {
      std::vector<PuzzleId>& ids = job.ids;
      for (std::size_t i = slice.begin; i < slice.end; ++i) {
        if (!is_read(i)) continue;
        std::ranges::copy(found_.partners_of(found_.links[i]), std::back_inserter(ids));
        ids.push_back(found_.links[i].oldest);
        if (is_stored) ids.push_back(file_.puzzle(found_.links[i].index).id);
      }
      sort_distinct(ids);
      job.stored = reader.puzzles(ids);
      if (job.stored.size() != ids.size())
        throw StoreError(StoreError::Kind::kDamaged, "a puzzle has lost its record");
      prover.note_seals(job.stored);
    };
    Sliced<Job>{fetch, [this](Slice slice, Job& job) { compare(slice, job); },
                [this](Slice slice, Job& job) { count(slice, job); }}
        .run(found_.links.size(), std::max<std::size_t>(1, kPartnersAtOnce / found_.most_partners),
             "weighing matches", progress);
    source_.common = poll_.count(progress);
    place_points(batches);
  }

 private:
  struct Job {
    std::vector<PuzzleId> ids;  // Ascending.
    std::vector<Puzzle> stored;
    std::vector<const Puzzle*> partners;  // Those of each link in turn.
    TransformPoll::Ballots ballots;

    const Puzzle& find(PuzzleId id) const {
      return stored[std::ranges::lower_bound(ids, id) - ids.begin()];
    }
  };

  struct Plotted {
    PuzzleId id = 0;
    BatchId batch = 0;
    Source::Point point;
  };

  bool is_plotted(std::size_t link) const {
    return is_sampled(link, found_.links.size(), Source::kMostPlotted);
  }
  bool is_read(std::size_t link) const {
    return reads_all_ || !found_.links[link].is_plain || is_plotted(link);
  }

  std::span<const Puzzle* const> gather_partners(const Link& link, Job& job) const {
    for (const PuzzleId id : found_.partners_of(link)) job.partners.push_back(&job.find(id));
    return std::span(job.partners).last(link.partner_count);
  }

  void compare(Slice slice, Job& job) const {
    for (std::size_t i = slice.begin; i < slice.end; ++i) {
      const Link& link = found_.links[i];
      const AnyGrid own = file_.grid(link.index);
      const Grid* grid = own.classic();
      // One disguise for a whole book is sought among its classic puzzles.
      if (grid != nullptr)
        job.ballots.begin(*grid, is_sampled(i, found_.links.size(), kTriedForSymmetry));
      if (!is_read(i)) {
        if (grid != nullptr) job.ballots.add_copy(*grid);
        continue;
      }
      const auto partners = gather_partners(link, job);
      if (grid == nullptr) continue;
      std::optional<Explainer> explainer;
      if (link.kind > MatchKind::kEquivalent) explainer.emplace(*grid);
      for (const Puzzle* partner : partners) {
        const Grid* to = partner->grid.classic();
        if (to == nullptr) continue;
        if (!explainer) {
          job.ballots.add_copy(*to);
        } else if (const auto explanation = explainer->explain(*to, link.kind)) {
          job.ballots.add_match(*to, *explanation);
        }
      }
    }
  }

  void count(Slice slice, Job& job) {
    poll_.cast(job.ballots);
    std::span<const Puzzle* const> rest = job.partners;
    for (std::size_t i = slice.begin; i < slice.end; ++i) {
      const Link& link = found_.links[i];
      if (!is_read(i)) {
        source_.in_source.received.add(found_.ages[link.first_partner]);
        continue;
      }
      const Puzzle puzzle = file_.puzzle(link.index);
      source_.in_file.add(puzzle, {});
      const auto all = rest.first(link.partner_count);
      rest = rest.subspan(link.partner_count);
      source_.in_source.add(job.find(link.oldest), all);
      source_.proved.add(puzzle, job.find(link.oldest), all);
      if (puzzle.id != 0) source_.proved_own.add(job.find(link.oldest), job.find(puzzle.id), {});
      if (!is_plotted(i)) continue;
      for (const Puzzle* one : all.first(std::min(all.size(), kPlottedPartners)))
        plotted_.push_back({one->id, one->batch, {puzzle.position, one->position, link.kind}});
    }
  }

  // Imports follow each other. Puzzles that came alone have no position, but they have an order.
  void place_points(std::span<const Batch> batches) {
    std::map<BatchId, std::uint64_t> before;
    std::uint64_t total = 0;
    for (const Batch& batch : batches)
      before[batch.id] = std::exchange(total, total + std::max(batch.added, batch.puzzles));
    std::ranges::sort(plotted_, {}, &Plotted::id);
    PuzzleId last = 0;
    for (Plotted& one : plotted_) {
      if (std::exchange(last, one.id) != one.id && one.point.in_source == 0) ++before[one.batch];
      one.point.in_source += before[one.batch];
      source_.points.push_back(one.point);
    }
    std::ranges::sort(source_.points, {}, [](const Source::Point& point) {
      return std::pair(point.in_file, point.in_source);
    });
  }

  const ScannedFile& file_;
  const Links& found_;
  Source& source_;
  bool reads_all_ = true;
  TransformPoll poll_;
  std::vector<Plotted> plotted_;
};

SourceTally::SourceTally(const ScannedFile& file, std::set<std::string, std::less<>> incomplete)
    : file_(file),
      incomplete_(std::move(incomplete)),
      most_partners_(
          std::clamp<std::size_t>(kPartnersInAll / (file.puzzle_count() + 1), 8, kMostPartners)) {}

SourceTally::Link SourceTally::Links::add_partners(std::vector<AgeKey> puzzles) {
  std::ranges::sort(puzzles, {}, &AgeKey::id);
  puzzles.erase(std::unique(puzzles.begin(), puzzles.end()), puzzles.end());
  most_partners = std::max(most_partners, puzzles.size());
  const Link link{partners.size(), 0, {}, static_cast<std::uint16_t>(puzzles.size())};
  for (const auto& [age, id] : puzzles) {
    partners.push_back(id);
    ages.push_back(age);
  }
  return link;
}

OrderEvidence SourceTally::Links::order() const {
  const bool are_as_old = std::ranges::adjacent_find(ages, std::not_equal_to()) == ages.end();
  std::vector<AgeKey> by_age(are_as_old ? 0 : partners.size());
  for (std::size_t i = 0; i < by_age.size(); ++i) by_age[i] = {ages[i], partners[i]};
  sort_stoppably(by_age);
  by_age.erase(std::unique(by_age.begin(), by_age.end()), by_age.end());
  const bool dates_differ = !std::ranges::is_sorted(by_age, {}, &AgeKey::id);
  std::vector<std::int64_t> ranks(dates_differ ? partners.size() : 0);
  for (std::size_t i = 0; i < ranks.size(); ++i)
    ranks[i] = std::ranges::lower_bound(by_age, AgeKey{ages[i], partners[i]}) - by_age.begin();
  std::vector<std::span<const std::int64_t>> by_receipt;
  std::vector<std::span<const std::int64_t>> by_date;
  by_receipt.reserve(links.size());
  for (const Link& link : links) {
    by_receipt.push_back(partners_of(link));
    if (!dates_differ) continue;
    const std::span<std::int64_t> own =
        std::span(ranks).subspan(link.first_partner, link.partner_count);
    std::ranges::sort(own);
    by_date.emplace_back(own);
  }
  return weigh_orders(std::move(by_receipt), std::move(by_date));
}

std::optional<Candidate> SourceTally::add(KeyedOrdinals members, const ClassMatches& matches) {
  Dating dating;
  std::optional<Candidate> oldest;
  for (const auto& [name, match] : matches.by_collection(most_partners_)) {
    Links& found = by_collection_[std::string(name)];
    Source& source = found.source;
    if (dating.add(match.dating) && dating.end != Dating::kNever) oldest = match.oldest;
    const bool may_hide_one =
        match.has_unexamined || matches.search_cut_short || incomplete_.contains(name);
    source.cut_short |= match.cut_short;
    const Link shared = found.add_partners(match.closest);
    for (const KeyedOrdinal& member : members) {
      const ScannedFile::Bytes own = file_.bytes(member.index);
      const Candidate best = match.best_for(own.grid);
      ++source.summary[best.kind];
      if (best.strength.weak()) {
        source.reused_solutions += best.strength.reused_solution ? 1 : 0;
        if (match.copies == nullptr) continue;
        const std::span copies = match.copies->by_age;
        const auto some = copies.first(std::min(copies.size(), most_partners_));
        Links& weak = weak_copies_[std::string(name)];
        weak.links.emplace_back(weak.add_partners({some.begin(), some.end()})).index = member.index;
        continue;
      }
      ++source.strong[best.kind];
      source.expected = std::max(source.expected, best.strength.expected);
      count_first(own.published, match.dating, may_hide_one, source.first);
      Link link = best.kind == MatchKind::kIdentical && match.cut_short
                      ? found.add_partners({match.closest.front(), best.puzzle})
                      : shared;
      link.oldest = match.dating.oldest.id;
      link.index = member.index;
      link.kind = best.kind;
      link.is_plain = best.kind == MatchKind::kIdentical && match.copies->are_bare &&
                      !own.is_described && link.partner_count == 1 && link.oldest == best.puzzle.id;
      found.links.push_back(link);
    }
  }
  return oldest;
}

std::vector<Source> SourceTally::sum_up(StoreReader& reader, const std::optional<Digest>& input,
                                        const Scope& scope, const Progress& progress) {
  std::map<std::string, std::vector<Batch>> batches;
  for (const Batch& batch : reader.batches()) {
    if (scope.includes(batch)) batches[batch.collection.value_or("")].push_back(batch);
  }
  std::vector<Source> sources;
  for (auto& [name, found] : by_collection_) {
    Source& source = sources.emplace_back(std::move(found.source));
    if (!name.empty()) source.collection = name;
    sort_stoppably(found.links, &Link::index);
    source.order = found.order();
    sort_stoppably(weak_copies_[name].links, &Link::index);
    source.weak_order = weak_copies_[name].order();
    for (const Batch& batch : batches[name]) {
      source.puzzles += batch.puzzles;
      source.is_the_file |= input && batch.file == input;
    }
    source.is_the_file |= input && source.collection && source.puzzles == file_.puzzle_count() &&
                          source.summary[MatchKind::kIdentical] == source.puzzles;
    Examination(file_, found, source).run(reader, batches[name], progress);
  }
  std::ranges::stable_sort(sources, std::greater(), [](const Source& source) {
    return std::pair(source.strong.total(), source.summary.total());
  });
  if (sources.size() > 1) count_elsewhere(sources);
  return sources;
}

void SourceTally::count_elsewhere(std::vector<Source>& sources) const {
  const auto links_of = [&](std::size_t number) -> const std::deque<Link>& {
    return by_collection_.at(sources[number].collection.value_or("")).links;
  };
  // For each puzzle, the first two sources that have it.
  const auto none = static_cast<std::uint32_t>(sources.size());
  std::vector<std::array<std::uint32_t, 2>> holders(file_.puzzle_count(), {none, none});
  for (std::uint32_t number = 0; number < none; ++number) {
    for (const Link& link : links_of(number)) {
      std::uint32_t& place = holders[link.index][holders[link.index][0] == none ? 0 : 1];
      place = std::min(place, number);
    }
  }
  for (std::uint32_t number = 0; number < none; ++number) {
    std::set<std::uint32_t> others;
    for (const Link& link : links_of(number)) {
      const std::uint32_t other = holders[link.index][holders[link.index][0] == number ? 1 : 0];
      if (other == none) continue;
      ++sources[number].elsewhere;
      others.insert(other);
    }
    std::vector<std::string>& names = sources[number].also_in;
    for (const std::uint32_t other : others) {
      if (names.size() < kNamedOtherSources)
        names.push_back(sources[other].collection.value_or(""));
    }
  }
}

}  // namespace kopi
