#include "catalog/check/sources.h"

#include <algorithm>
#include <array>
#include <set>
#include <utility>

#include "catalog/pipeline/slices.h"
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

// One partner that is older is enough, but the file is first only if it is older than them all.
void count_first(const Description& own, std::span<const Puzzle* const> partners,
                 Source::First& first) {
  const std::optional<Date>& date = own.published;
  bool before_all = date.has_value();
  for (const Puzzle* partner : partners) {
    const std::optional<Date>& other = partner->about.published;
    if (date && other && other->is_before(*date)) {
      ++first.collection;
      return;
    }
    before_all = before_all && date && other && date->is_before(*other);
  }
  ++(before_all ? first.file : first.unknown);
}

const Puzzle& oldest_of(std::span<const Puzzle* const> partners) {
  if (partners.size() == 1) return *partners[0];
  return **std::ranges::min_element(partners, {}, [](const Puzzle* one) {
    return std::pair(!one->about.published, Member::of(*one).first_recorded);
  });
}

}  // namespace

// Reads the partners in one collection, and fills in all that takes their grids or dates.
class SourceTally::Examination {
 public:
  Examination(const ScannedFile& file, const Links& found, Source& source)
      : file_(file), found_(found), source_(source) {}

  void run(StoreReader& reader, std::span<const Batch> batches, const Progress& progress) {
    const auto fetch = [&](Slice slice, Job& job) {
      std::vector<PuzzleId>& ids = job.ids;
      for (std::size_t i = slice.begin; i < slice.end; ++i)
        std::ranges::copy(found_.partners_of(found_.links[i]), std::back_inserter(ids));
      sort_distinct(ids);
      job.stored = reader.puzzles(ids);
      if (job.stored.size() != ids.size())
        throw StoreError(StoreError::Kind::kDamaged, "a puzzle has lost its record");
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
    std::vector<Puzzle> puzzles;
    TransformPoll::Ballots ballots;
    std::uint64_t weak = 0;
  };

  struct Plotted {
    PuzzleId id = 0;
    BatchId batch = 0;
    Source::Point point;
  };

  std::span<const Puzzle* const> gather_partners(const Link& link, Job& job) const {
    for (const PuzzleId id : found_.partners_of(link))
      job.partners.push_back(&job.stored[std::ranges::lower_bound(job.ids, id) - job.ids.begin()]);
    return std::span(job.partners).last(link.partner_count);
  }

  void compare(Slice slice, Job& job) const {
    job.puzzles.reserve(slice.end - slice.begin);
    for (std::size_t i = slice.begin; i < slice.end; ++i) {
      const Link& link = found_.links[i];
      const Grid& grid = job.puzzles.emplace_back(file_.puzzle(link.index)).grid;
      const auto partners = gather_partners(link, job);
      job.ballots.begin(grid, is_sampled(i, found_.links.size(), kTriedForSymmetry));
      if (link.kind <= MatchKind::kEquivalent) {
        for (const Puzzle* partner : partners) job.ballots.add_copy(partner->grid);
        continue;
      }
      Explainer explainer(grid);
      bool unusual = false;
      for (const Puzzle* partner : partners) {
        const std::optional<Explanation> explanation = explainer.explain(partner->grid, link.kind);
        if (!explanation) continue;
        job.ballots.add_match(partner->grid, *explanation);
        unusual |= explanation->unusual;
      }
      if (!unusual) ++job.weak;
    }
  }

  void count(Slice slice, Job& job) {
    poll_.cast(job.ballots);
    source_.weak += job.weak;
    std::span<const Puzzle* const> rest = job.partners;
    for (std::size_t i = slice.begin; i < slice.end; ++i) {
      const Puzzle& puzzle = job.puzzles[i - slice.begin];
      const Link& link = found_.links[i];
      const auto all = rest.first(link.partner_count);
      rest = rest.subspan(link.partner_count);
      count_first(puzzle.about, all, source_.first);
      source_.in_file.add(puzzle, std::array{&puzzle});
      source_.in_source.add(oldest_of(all), all);
      if (!is_sampled(i, found_.links.size(), Source::kMostPlotted)) continue;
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
  TransformPoll poll_;
  std::vector<Plotted> plotted_;
};

SourceTally::SourceTally(const ScannedFile& file)
    : file_(file),
      most_partners_(
          std::clamp<std::size_t>(kPartnersInAll / (file.puzzle_count() + 1), 8, kMostPartners)) {}

SourceTally::Link SourceTally::Links::add_partners(std::vector<PuzzleId> ids) {
  sort_distinct(ids);
  most_partners = std::max(most_partners, ids.size());
  const Link link{partners.size(), {}, static_cast<std::uint16_t>(ids.size())};
  partners.insert(partners.end(), ids.begin(), ids.end());
  return link;
}

void SourceTally::add(KeyedOrdinals members, const ClassMatches& matches) {
  for (const auto& [name, match] : matches.by_collection(most_partners_)) {
    Links& found = by_collection_[std::string(name)];
    found.cut_short |= match.cut_short;
    const Link shared = found.add_partners(match.closest);
    for (const KeyedOrdinal& member : members) {
      const std::optional<PuzzleId> identical = match.identical_to(file_.grid(member.index));
      Link link = identical && match.cut_short
                      ? found.add_partners({match.closest.front(), *identical})
                      : shared;
      link.index = member.index;
      link.kind = identical ? MatchKind::kIdentical : match.kind;
      found.links.push_back(link);
    }
  }
}

std::vector<Source> SourceTally::sum_up(StoreReader& reader, const std::optional<Digest>& input,
                                        const Progress& progress) {
  std::map<std::string, std::vector<Batch>> batches;
  for (const Batch& batch : reader.batches())
    batches[batch.collection.value_or("")].push_back(batch);
  std::vector<Source> sources;
  for (auto& [name, found] : by_collection_) {
    Source& source = sources.emplace_back();
    if (!name.empty()) source.collection = name;
    source.cut_short = found.cut_short;
    sort_stoppably(found.links, &Link::index);
    std::vector<std::span<const PuzzleId>> places;
    places.reserve(found.links.size());
    for (const Link& link : found.links) {
      ++source.summary[link.kind];
      places.push_back(found.partners_of(link));
    }
    source.order = weigh_order(std::move(places));
    for (const Batch& batch : batches[name]) {
      source.puzzles += batch.puzzles;
      source.is_the_file |= input && batch.file == input;
    }
    source.is_the_file |= input && source.collection && source.puzzles == file_.puzzle_count() &&
                          source.summary[MatchKind::kIdentical] == source.puzzles;
    Examination(file_, found, source).run(reader, batches[name], progress);
  }
  std::ranges::stable_sort(sources, std::greater(),
                           [](const Source& source) { return source.summary.total(); });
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
