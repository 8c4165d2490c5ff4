#include "catalog/check/stored_matches.h"

#include <algorithm>
#include <iterator>
#include <memory>
#include <set>
#include <string>
#include <vector>

#include "catalog/pipeline/slices.h"
#include "core/support/key_sort.h"

namespace kopi {
namespace {

// The members of some classes, read beforehand so that another thread can match them.
class ReadMembers final : public ClassSource {
 public:
  ReadMembers(const StoreReader::VisitMembers& read, std::vector<Key> keys) {
    // Classes that share a key by coincidence ask for it once. The rest keep the file's order.
    std::vector<Key> distinct = keys;
    sort_distinct_by_key(distinct);
    key_count_ = distinct.size();
    members_.reserve(key_count_);
    read(key_count_ == keys.size() ? keys : distinct, [&](const Member& member) {
      auto name = names_.find(member.collection);
      if (name == names_.end()) name = names_.emplace(member.collection).first;
      members_.emplace_back(member).collection = *name;
    });
  }

  void visit_members(std::span<const Key> class_keys,
                     const std::function<void(const Member&)>& visit) override {
    for (const Member& member : members_) {
      if (class_keys.size() == key_count_ || std::ranges::count(class_keys, member.key) != 0)
        visit(member);
    }
  }
  std::vector<IndexEntry> entries(IndexTable /*index*/, std::span<const Key> /*keys*/,
                                  std::size_t /*most*/) override {
    return {};
  }
  std::vector<Key> class_keys(IndexTable /*index*/, std::span<const Key> /*shortened*/) override {
    return {};
  }

 private:
  std::size_t key_count_ = 0;
  std::vector<Member> members_;
  std::set<std::string, std::less<>> names_;
};

std::vector<Key> distinct_keys(const ScannedFile& file) {
  std::vector<Key> keys;
  keys.reserve(file.class_count());
  for (ClassNumber number; number < file.class_count(); ++number) {
    if (keys.empty() || keys.back() != file.first(number).key)
      keys.push_back(file.first(number).key);
  }
  return keys;
}

// Classes in the order of the file lie all over memory, and one loop waits for many at once. GCC
// would drop a call that does nothing else.
[[gnu::always_inline]] inline void fetch_ahead(const FileProbes& classes, Slice slice) {
  for (std::size_t place = slice.begin; place < slice.end; ++place)
    __builtin_prefetch(&classes.file().first(classes.class_at(place)));
}

void make_probes(const FileProbes& classes, Slice slice, std::vector<Probe>& probes) {
  fetch_ahead(classes, slice);
  probes.reserve(slice.end - slice.begin);
  for (std::size_t place = slice.begin; place < slice.end; ++place)
    probes.push_back(classes.probe_at(place));
}

// The keys are all known beforehand, so the connection does nothing but read.
void match_exactly(const StoredMatches& search, const FileProbes& classes, std::string_view phase,
                   const Progress& progress) {
  constexpr std::size_t kAtOnce = 1024;
  struct Job {
    std::unique_ptr<ReadMembers> members;
    std::vector<Probe> probes;
    std::unique_ptr<Matcher> matcher;
    std::vector<ClassMatches> found;
  };
  const StoreReader::VisitMembers members =
      search.reader.members_among(distinct_keys(classes.file()));
  const auto read = [&](Slice slice, Job& job) {
    std::vector<Key> keys(slice.end - slice.begin);
    for (Key& key : keys) key = classes.file().first(classes.class_at(slice.begin++)).key;
    job.members = std::make_unique<ReadMembers>(members, std::move(keys));
  };
  const auto match = [&](Slice slice, Job& job) {
    make_probes(classes, slice, job.probes);
    job.matcher = search.make_matcher(*job.members);
    job.found = job.matcher->find(job.probes);
  };
  const auto hand_over = [&](Slice slice, Job& job) {
    fetch_ahead(classes, slice);
    for (std::size_t i = 0; i < job.probes.size(); ++i)
      search.visit(classes.class_at(slice.begin + i), job.probes[i], job.found[i], *job.members);
  };
  Sliced<Job>{read, match, hand_over}.run(classes.file().class_count(), kAtOnce, phase, progress);
}

// The more keys are looked up together, the fewer times each page of an index is read. So the
// probes of several jobs wait for each other, while the other threads make the next ones.
void match_nearly(const StoredMatches& search, const FileProbes& classes, std::string_view phase,
                  const Progress& progress) {
  const std::size_t job_size = classes.is_thorough() ? 256 : 512;
  const std::size_t at_once = classes.is_thorough() ? job_size : 8 * job_size;
  const std::size_t count = classes.file().class_count();
  const std::unique_ptr<Matcher> matcher = search.make_matcher(search.reader);
  std::vector<Probe> waiting;
  const auto look_up = [&](Slice slice, std::vector<Probe>& probes) {
    std::ranges::move(probes, std::back_inserter(waiting));
    if (waiting.size() < at_once && slice.end < count) return;
    const std::vector<ClassMatches> found = matcher->find(waiting);
    for (std::size_t i = 0, place = slice.end - found.size(); i < found.size(); ++i, ++place)
      search.visit(classes.class_at(place), waiting[i], found[i], search.reader);
    waiting.clear();
  };
  Sliced<std::vector<Probe>>{.work = std::bind_front(make_probes, std::cref(classes)),
                             .drain = look_up}
      .run(count, job_size, phase, progress);
}

}  // namespace

void StoredMatches::run(const FileProbes& classes, std::string_view phase,
                        const Progress& progress) const {
  (classes.is_exact() ? match_exactly : match_nearly)(*this, classes, phase, progress);
}

}  // namespace kopi
