#include <algorithm>
#include <array>
#include <map>
#include <optional>
#include <utility>

#include "catalog/check/check_result.h"
#include "catalog/pipeline/slices.h"
#include "catalog/seal/prover.h"
#include "catalog/search/candidate.h"
#include "core/match/board_strength.h"

namespace kopi {
namespace {

constexpr std::size_t kExplainedAtOnce = 256;

// Keeps the order of the items.
template <typename Items, typename BestOf>
void keep_strongest_items(Items& items, std::size_t most, BestOf best_of) {
  std::array<KindCounts, 2> rooms;
  const auto room_for = [&](const auto& item) -> std::uint64_t& {
    const auto best = best_of(item);
    return rooms.at(best.strength.weak() ? 1 : 0)[best.kind];
  };
  for (const auto& item : items) ++room_for(item);
  for (KindCounts& room : rooms) {
    for (std::uint64_t& count : room.counts) most -= count = std::min<std::uint64_t>(count, most);
  }
  Items kept;
  for (const auto& item : items) {
    if (room_for(item) == 0) continue;
    --room_for(item);
    kept.push_back(item);
  }
  items = std::move(kept);
}

class CheckReport final : public Report {
 public:
  CheckReport(CheckResult result, const Progress& progress)
      : result_(std::move(result)), progress_(progress) {
    if (result_.reader) prover_.emplace(*result_.reader);
    for (const Source& source : result_.overview.sources) {
      if (source.common) common_transforms_[source.collection] = source.common->transform;
    }
  }

  const Overview& overview() const override { return result_.overview; }

  void visit_findings(const std::function<void(const Finding&)>& visit) override {
    using Findings = std::vector<Finding>;
    explain_findings<Findings>(
        [](Finding& one, Findings& kept) { kept.push_back(std::move(one)); },
        [&](const Findings& kept) { std::ranges::for_each(kept, std::cref(visit)); });
  }

  void write_findings(const std::function<void(const Finding&, const ByteSink&)>& write,
                      const ByteSink& out) override {
    const auto keep = [&](const Finding& finding, std::string& text) {
      if (text.empty()) text.reserve(1280 * kExplainedAtOnce);
      write(finding, [&](std::string_view more) { text += more; });
    };
    explain_findings<std::string>(keep, out);
  }

  void visit_repeats(const std::function<void(const Repeat&)>& visit) override {
    const ScannedFile& file = result_.file;
    const std::uint64_t total = overview().puzzles - overview().classes + overview().groups;
    std::uint64_t done = 0;
    for (const ClassNumber group : result_.groups) {
      const std::vector<KeyedOrdinal> members = result_.decided.unexcused(file.members(group));
      Repeat repeat{.group_size = members.size(),
                    .first = file.puzzle(file.first(group).index),
                    .strength = strength_of_repeat(file, group)};
      repeat.hash = hash_of(file.form(group));
      Explainer explainer(repeat.first.grid);
      for (const KeyedOrdinal& member : members) {
        if (done == most_repeats_) return;
        repeat.puzzle = file.puzzle(member.index);
        repeat.transform =
            explainer.explain(repeat.puzzle.grid, MatchKind::kEquivalent).value().transform;
        visit(repeat);
        ++repeat.index;
        if (++done % kExplainedAtOnce == 0) progress_.report("explaining repeats", done, total);
      }
    }
  }

  void visit_related(const std::function<void(const Related&)>& visit) override {
    const auto explain_all = [&](Slice slice, std::vector<Related>& pairs) {
      for (std::size_t i = slice.begin; i < slice.end; ++i) {
        const CheckResult::Relation& relation = result_.relations[i];
        Related pair{result_.file.puzzle(relation.from),
                     result_.file.puzzle(relation.to),
                     {},
                     relation.strength};
        if (auto explanation = explain(pair.puzzle.grid, pair.to.grid, relation.kind)) {
          pair.explanation = std::move(*explanation);
          pairs.push_back(std::move(pair));
        }
      }
    };
    const auto hand_over = [&](Slice /*slice*/, std::vector<Related>& pairs) {
      for (const Related& pair : pairs) visit(pair);
    };
    Sliced<std::vector<Related>>{.work = explain_all, .drain = hand_over}.run(
        result_.relations.size(), kExplainedAtOnce, "explaining relatives", progress_);
  }

  std::optional<Receipt> receipt(PuzzleId id) override {
    progress_.report({"making receipts"});
    return prover_->receipt(result_.reader->puzzles({&id, 1}).at(0));
  }

  void keep_strongest(std::size_t most) override {
    keep_strongest_items(result_.findings, most, [&](const CheckResult::Found& found) {
      return result_.hits[found.first_hit].candidate();
    });
    keep_strongest_items(result_.relations, most, std::identity());
    most_repeats_ = most;
  }

 private:
  // keep(Finding&, Kept&) runs on any thread, and hand_over(Kept&) in order on the caller's.
  template <typename Kept>
  void explain_findings(const auto& keep, const auto& hand_over) {
    struct Job {
      std::vector<Candidate> candidates;
      std::vector<Puzzle> stored;
      Kept kept;
    };
    const auto fetch = [&](Slice slice, Job& job) {
      for (std::size_t i = slice.begin; i < slice.end; ++i) {
        const CheckResult::Found& found = result_.findings[i];
        for (std::size_t n = 0; n < found.hit_count; ++n)
          job.candidates.push_back(result_.hits[found.first_hit + n].candidate());
      }
      job.stored = fetch_candidates(*result_.reader, job.candidates);
      prover_->note_seals(job.stored);
    };
    const auto explain_all = [&](Slice slice, Job& job) {
      std::span<const Candidate> rest = job.candidates;
      for (std::size_t i = slice.begin; i < slice.end; ++i) {
        const CheckResult::Found& found = result_.findings[i];
        Finding finding{result_.file.puzzle(found.index), found.total};
        finding.matches = explain_candidates(Explainer(finding.puzzle.grid),
                                             rest.first(found.hit_count), job.stored);
        rest = rest.subspan(found.hit_count);
        for (auto& [explanation, stored, strength] : finding.matches) {
          const auto common = common_transforms_.find(stored.collection);
          if (common != common_transforms_.end() && explanation.is_classic)
            prefer_transform(common->second, *finding.puzzle.grid.classic(), *stored.grid.classic(),
                             explanation);
        }
        if (overview().options.near())
          finding.near = {
              found.solutions,
              {},
              found.cut_short,
              overview().options.deep() ? std::optional(found.search_cut_short) : std::nullopt};
        if (!finding.matches.empty()) keep(finding, job.kept);
      }
    };
    const auto finish = [&](Slice /*slice*/, Job& job) { hand_over(job.kept); };
    Sliced<Job>{fetch, explain_all, finish}.run(result_.findings.size(), kExplainedAtOnce,
                                                "explaining matches", progress_);
  }

  CheckResult result_;
  std::optional<Prover> prover_;
  std::map<std::optional<std::string>, Transform> common_transforms_;  // By collection.
  std::optional<std::uint64_t> most_repeats_;
  const Progress& progress_;
};

}  // namespace

Strength strength_of_repeat(const ScannedFile& file, ClassNumber number) {
  const AnyGrid form = file.form(number);
  return {chance_of_copy(form) * file.pairs_within(form.side())};
}

std::unique_ptr<Report> make_report(CheckResult result, const Progress& progress) {
  return std::make_unique<CheckReport>(std::move(result), progress);
}

}  // namespace kopi
