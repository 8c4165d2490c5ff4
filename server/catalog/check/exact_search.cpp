#include "catalog/check/exact_search.h"

#include <algorithm>
#include <optional>
#include <set>
#include <span>
#include <string>
#include <utility>
#include <vector>

#include "core/support/ordered_pipeline.h"
#include "core/support/sorted.h"
#include "core/support/stop_point.h"

namespace kopi {
namespace {

// A stretch of the file, and what is stored under its keys. A copied stretch lies together in the
// database too, and with so many keys each page of the index serves several.
struct Stretch {
  static constexpr std::size_t kFewestClasses = 1 << 10;
  static constexpr std::size_t kMostMembers = 1 << 15;

  struct Place {
    Key key = 0;
    std::size_t member = 0;
  };

  struct Class {
    ScannedFile::Members puzzles;
    std::span<const Place> stored;  // In `by_key`.
  };

  std::vector<Class> classes;
  std::vector<Member> members;
  std::set<std::string, std::less<>> collections;  // What the members' names refer to.
  std::vector<Place> by_key;

  void load(const ScannedFile& file, std::span<const ScannedFile::Index> numbers,
            ClassSource& source, const Scope& scope) {
    classes.clear();
    for (const ScannedFile::Index number : numbers) classes.push_back({file.members(number)});
    std::vector<Key> keys;
    keys.reserve(classes.size());
    for (const Class& one : classes) keys.push_back(one.puzzles[0].key);
    sort_distinct(keys);
    members.clear();
    StopTicker ticker;
    source.visit_members(keys, [&](const Member& member) {
      ticker.tick();
      if (!scope.includes(member.collection)) return;
      auto name = collections.find(member.collection);
      if (name == collections.end()) name = collections.emplace(member.collection).first;
      members.emplace_back(member).collection = *name;
    });
  }

  void pair_by_key() {
    by_key.clear();
    for (const Member& member : members) by_key.push_back({member.key, by_key.size()});
    sort_stoppably(by_key, &Place::key);
    for (Class& one : classes) one.stored = items_with(by_key, &Place::key, one.puzzles[0].key);
  }

  std::optional<StoredClass> find(const ScannedFile& file, const Class& one) const {
    std::optional<StoredClass> stored;
    if (one.stored.empty()) return stored;
    const PackedGrid form = file.packed_form(one.puzzles[0]);
    for (const Place& place : one.stored) {
      if (members[place.member].canonical != form) continue;
      if (!stored) stored.emplace(place.key, form);
      stored->add(members[place.member]);
    }
    if (stored) stored->sort();
    return stored;
  }
};

}  // namespace

void visit_stored_classes(
    const ScannedFile& file, ClassSource& source, const Scope& scope, const Progress& progress,
    const std::function<void(ScannedFile::Members, const StoredClass&)>& visit) {
  const std::vector<ScannedFile::Index> in_order = file.classes_in_order();
  std::span<const ScannedFile::Index> rest = in_order;
  std::size_t size = Stretch::kFewestClasses;
  const auto load = [&](Stretch& stretch) {
    if (rest.empty()) return false;
    stretch.load(file, rest.first(std::min(size, rest.size())), source, scope);
    rest = rest.subspan(stretch.classes.size());
    // Stretches grow while the stored classes are small.
    size = std::clamp(size * Stretch::kMostMembers / std::max(size, stretch.members.size()),
                      Stretch::kFewestClasses, 2 * size);
    return true;
  };
  std::uint64_t done = 0;
  const auto hand_over = [&](Stretch& stretch) {
    for (std::size_t i = 0; i < stretch.classes.size(); ++i) {
      const Stretch::Class& one = stretch.classes[i];
      // The file's classes lie in the order of their keys, so each would miss the cache.
      if (i + 4 < stretch.classes.size()) __builtin_prefetch(stretch.classes[i + 4].puzzles.data());
      if (const std::optional<StoredClass> stored = stretch.find(file, one))
        visit(one.puzzles, *stored);
    }
    progress.report("searching", done += stretch.classes.size(), in_order.size());
  };
  OrderedPipeline<Stretch>::run({load, &Stretch::pair_by_key, hand_over},
                                in_order.size() > size ? available_cores() : 1);
}

}  // namespace kopi
