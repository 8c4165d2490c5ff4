#include "catalog/search/large_classes.h"

#include <algorithm>
#include <atomic>
#include <optional>
#include <set>
#include <string>
#include <tuple>
#include <utility>

#include "core/support/sorted.h"

namespace kopi {
namespace {

constexpr std::size_t kLeastOfALargeClass = 256;
constexpr std::size_t kMostLargeClasses = 64;
constexpr std::size_t kMostRemembered = 1'000'000;  // Puzzles, but for those of the latest class.

// The puzzles that changed after one event and up to another. Nothing if they are many, or if there
// was bulk work in between.
std::optional<std::vector<PuzzleId>> written_between(StoreReader& reader, std::int64_t after,
                                                     std::int64_t last) {
  if (last - after > 1024) return std::nullopt;
  std::vector<PuzzleId> ids;
  for (const Event& event : reader.events(after, last - after)) {
    if (event.detail) continue;
    if (!event.puzzle) return std::nullopt;
    ids.push_back(*event.puzzle);
  }
  sort_distinct(ids);
  return ids;
}

}  // namespace

// The puzzles in a scope that have one key. Thread-safe.
class LargeClass {
 public:
  LargeClass(Key key, Scope scope) : key_(key), scope_(std::move(scope)) {}

  Key key() const { return key_; }
  const Scope& scope() const { return scope_; }
  std::size_t size() const { return size_; }

  // Nothing if it has several forms. The members are valid for as long as this object is.
  std::optional<FirstPageSource::Sample> sample(StoreReader& reader,
                                                const FirstPageSource::Question& question) {
    const std::lock_guard lock(mutex_);
    const Totals totals = reader.totals();
    catch_up(reader, totals.last_event);
    if (forms_.size() != 1) return std::nullopt;
    // Another thread may have brought in puzzles that are too new for this reader.
    const auto end = from_id(totals.next_id);
    std::vector<const Copy*> taken;
    const auto take = [&](auto next, auto last, auto is_wanted) {
      for (const std::size_t most = taken.size() + question.wanted;
           next != last && taken.size() < most && is_wanted(**next); ++next) {
        if ((*next)->age.id < totals.next_id) taken.push_back(*next);
      }
    };
    take(by_age_.begin(), by_age_.end(), [](const Copy&) { return true; });
    take(std::ranges::lower_bound(by_grid_, question.grid, {}, &Copy::grid), by_grid_.end(),
         [&](const Copy& copy) { return copy.grid == question.grid; });
    take(from_id(question.except), end,
         [&](const Copy& copy) { return copy.age.id == question.except; });
    sort_distinct(taken);
    FirstPageSource::Sample sample{.left_out = end - by_id_.begin() - taken.size()};
    for (const Copy* copy : taken) {
      sample.members.push_back({key_, copy->age.id, copy->age.first_recorded, copy->grid,
                                *forms_.begin(), *copy->collection});
    }
    return sample;
  }

 private:
  struct Copy {
    AgeKey age;
    const std::string* collection;
    GridBytes grid;
  };
  using Order = std::vector<const Copy*>;

  static PuzzleId id_of(const Copy* copy) { return copy->age.id; }
  Order::iterator from_id(PuzzleId id) { return std::ranges::lower_bound(by_id_, id, {}, id_of); }

  // Calls work(order, what it is sorted by).
  template <typename Work>
  void for_each_order(Work work) {
    work(by_id_, id_of);
    work(by_age_, &Copy::age);
    work(by_grid_, [](const Copy* copy) { return std::tie(copy->grid, copy->age); });
  }

  void catch_up(StoreReader& reader, std::int64_t last_event) {
    if (last_event_ >= last_event) return;
    // A failure on the way leaves it to be read afresh.
    const std::optional<std::int64_t> since = std::exchange(last_event_, std::nullopt);
    const bool is_worth_keeping = since && copies_.size() <= 2 * by_id_.size();
    const auto written =
        is_worth_keeping ? written_between(reader, *since, last_event) : std::nullopt;
    written ? read_again(reader, *written) : read_all(reader);
    last_event_ = last_event;
    size_ = copies_.size();
  }

  void read_all(StoreReader& reader) {
    copies_.clear();
    forms_.clear();
    by_id_.clear();
    reader.visit_members({&key_, 1}, [&](const Member& member) {
      if (scope_.includes(member)) by_id_.push_back(keep(member));
    });
    by_age_ = by_grid_ = by_id_;
    for_each_order([](Order& order, auto by) { std::ranges::sort(order, {}, by); });
  }

  void read_again(StoreReader& reader, const std::vector<PuzzleId>& ids) {
    const auto place = [](Order& order, auto by, const Copy* copy) {
      return std::ranges::lower_bound(order, std::invoke(by, copy), {}, by);
    };
    for (const PuzzleId id : ids) {
      const auto old = from_id(id);
      if (old == by_id_.end() || id_of(*old) != id) continue;
      for_each_order(
          [&, copy = *old](Order& order, auto by) { order.erase(place(order, by, copy)); });
    }
    for (const Puzzle& one : reader.puzzles(ids)) {
      const Member member = Member::of(one);
      if (member.key != key_ || !scope_.includes(member)) continue;
      const Copy* copy = keep(member);
      for_each_order([&](Order& order, auto by) { order.insert(place(order, by, copy), copy); });
    }
  }

  const Copy* keep(const Member& member) {
    forms_.insert(member.canonical);
    const std::string& collection = *names_.insert(std::string(member.collection)).first;
    return &copies_.emplace_back(
        Copy{{member.first_recorded, member.id}, &collection, member.grid});
  }

  Key key_;
  Scope scope_;
  std::atomic<std::size_t> size_ = 0;

  std::mutex mutex_;
  std::optional<std::int64_t> last_event_;  // It holds at least the writes up to this one.
  std::set<GridBytes> forms_;
  std::set<std::string> names_;  // Never shrinks, as samples point into it.
  std::deque<Copy> copies_;      // Also those that have gone since it was last read whole.
  Order by_id_;
  Order by_age_;
  Order by_grid_;
};

std::vector<std::shared_ptr<LargeClass>> LargeClasses::in_scope(const Scope& scope) {
  const std::lock_guard lock(mutex_);
  std::vector<std::shared_ptr<LargeClass>> found;
  std::size_t remembered = 0;
  for (auto one = classes_.begin(); one != classes_.end(); ++one) {
    if (one != classes_.begin() && (remembered += (*one)->size()) > kMostRemembered) {
      classes_.erase(one, classes_.end());
      break;
    }
    if ((*one)->scope() == scope) found.push_back(*one);
  }
  return found;
}

void LargeClasses::note(Key key, const Scope& scope) {
  const std::lock_guard lock(mutex_);
  const auto is_it = [&](const auto& one) { return one->key() == key && one->scope() == scope; };
  if (std::ranges::any_of(classes_, is_it)) return;
  classes_.push_front(std::make_shared<LargeClass>(key, scope));
  if (classes_.size() > kMostLargeClasses) classes_.pop_back();
}

void FirstPageSource::visit_members(std::span<const Key> class_keys,
                                    const std::function<void(const Member&)>& visit) {
  std::vector<Key> others;
  for (const Key key : class_keys) {
    const auto large = std::ranges::find(known_, key, &LargeClass::key);
    if (large != known_.end() && !samples_.contains(key)) {
      if (auto sample = (*large)->sample(reader_, question_)) samples_[key] = std::move(*sample);
    }
    if (const auto sampled = samples_.find(key); sampled != samples_.end()) {
      std::ranges::for_each(sampled->second.members, visit);
    } else {
      others.push_back(key);
    }
  }
  if (others.empty()) return;
  // Both databases give the members of a class together.
  Key latest = 0;
  std::size_t run = 0;
  reader_.visit_members(others, [&](const Member& member) {
    run = std::exchange(latest, member.key) == member.key ? run + 1 : 1;
    if (run == kLeastOfALargeClass) classes_.note(member.key, scope_);
    visit(member);
  });
}

std::uint64_t FirstPageSource::left_out_of(const Ranking& ranking) const {
  std::uint64_t sum = 0;
  for (const auto& keyed : samples_) {
    const Sample& sample = keyed.second;
    const auto is_its_first = [&](const Candidate& one) {
      return one.puzzle.id == sample.members.front().id;
    };
    if (!sample.members.empty() && std::ranges::any_of(ranking.best, is_its_first))
      sum += sample.left_out;
  }
  return sum;
}

}  // namespace kopi
