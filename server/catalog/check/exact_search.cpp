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

  std::span<const ScannedFile::Index> classes;
  std::vector<Member> members;
  std::set<std::string, std::less<>> collections;  // What the members' names refer to.
  std::vector<Place> by_key;

  void load(const ScannedFile& file, ClassSource& source, const Scope& scope) {
    std::vector<Key> keys;
    keys.reserve(classes.size());
    for (const ScannedFile::Index number : classes) keys.push_back(file.first(number).key);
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

  void sort() {
    by_key.clear();
    for (const Member& member : members) by_key.push_back({member.key, by_key.size()});
    sort_stoppably(by_key, &Place::key);
  }

  std::optional<StoredClass> find(const ScannedFile& file, ScannedFile::Index number) const {
    std::optional<StoredClass> stored;
    const std::span<const Place> places = items_with(by_key, &Place::key, file.first(number).key);
    if (places.empty()) return stored;
    const PackedGrid form = pack(file.form(number));
    for (const Place& place : places) {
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
    const std::function<void(ScannedFile::Index, const StoredClass&)>& visit) {
  const std::vector<ScannedFile::Index> in_order = file.classes_in_order();
  std::span<const ScannedFile::Index> rest = in_order;
  std::size_t size = Stretch::kFewestClasses;
  const auto load = [&](Stretch& stretch) {
    if (rest.empty()) return false;
    stretch.classes = rest.first(std::min(size, rest.size()));
    rest = rest.subspan(stretch.classes.size());
    stretch.load(file, source, scope);
    // Stretches grow while the stored classes are small.
    size = std::clamp(size * Stretch::kMostMembers / std::max(size, stretch.members.size()),
                      Stretch::kFewestClasses, 2 * size);
    return true;
  };
  std::uint64_t done = 0;
  const auto hand_over = [&](Stretch& stretch) {
    for (const ScannedFile::Index number : stretch.classes) {
      if (const std::optional<StoredClass> stored = stretch.find(file, number))
        visit(number, *stored);
    }
    progress.report("searching", done += stretch.classes.size(), in_order.size());
  };
  OrderedPipeline<Stretch>::run({load, &Stretch::sort, hand_over},
                                in_order.size() > size ? available_cores() : 1);
}

}  // namespace kopi
