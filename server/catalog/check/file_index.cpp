#include "catalog/check/file_index.h"

#include <algorithm>
#include <utility>

#include "catalog/pipeline/puzzle_stream.h"
#include "catalog/pipeline/slices.h"
#include "core/match/similar.h"
#include "core/support/sorted.h"
#include "core/support/stop_point.h"

namespace kopi {
namespace {

// Whether the entry may lead to another of those with its key. Most that share a part do so by
// coincidence, and need not be searched for.
bool may_meet(IndexTable index, const IndexEntry& own, std::span<const IndexEntry> crowd) {
  constexpr std::size_t kMostScreened = 1024;
  if (index != IndexTable::kParts || crowd.size() > kMostScreened) return crowd.size() > 1;
  return std::ranges::any_of(crowd, [&](const IndexEntry& other) {
    return other.class_key != own.class_key &&
           may_be_similar({own.key, own.payload[0]}, other.payload[0]);
  });
}

}  // namespace

void FileIndex::add(ClassNumber class_number, IndexEntries entries) {
  for (std::vector<IndexEntry>& list : entries.values) {
    for (IndexEntry& entry : list) entry.class_key = class_number;
  }
  sorter_.add(entries);
}

void FileIndex::finish(const FileProbes& probes, const Progress& progress) {
  PerIndex<std::vector<IndexEntry>> latest;  // Those with the last key so far.
  std::vector<IndexEntry> shared;
  const auto settle = [&](IndexTable index) {
    for (const IndexEntry& entry : latest[index]) {
      if (!may_meet(index, entry, latest[index])) continue;
      shares_a_key_[entry.class_key] = true;
      shared.push_back(entry);
    }
    latest[index].clear();
  };
  sorter_.drain(65536, "relating by", progress, [&](const IndexDefinition& index, auto entries) {
    std::vector<IndexEntry>& crowd = latest[index.index];
    for (const IndexEntry& entry : entries) {
      if (!crowd.empty() && crowd.back().key != entry.key) settle(index.index);
      crowd.push_back(entry);
    }
    tables_[index.index].append(std::exchange(shared, {}));
  });
  for (const IndexDefinition& index : kIndexes) {
    settle(index.index);
    tables_[index.index].append(std::exchange(shared, {}));
  }
  if (!probes.is_thorough()) return;
  padded_ = find_padded_copies(file(), given(), probes.solution_keys(), progress);
  for (const PaddedCopies::Pair& pair : padded_.pairs) shares_a_key_[pair.from] = true;
  // Any class may be the one whose copy was not reached.
  if (padded_.cut_short) shares_a_key_.assign(shares_a_key_.size(), true);
}

void FileIndex::build(const FileProbes& probes, const Progress& progress) {
  const auto make_entries = [&](Slice slice, std::vector<IndexEntries>& entries) {
    for (std::size_t place = slice.begin; place < slice.end; ++place)
      entries.push_back(probes.probe_at(place).entries);
  };
  const auto add_entries = [&](Slice slice, std::vector<IndexEntries>& entries) {
    for (IndexEntries& one : entries) add(probes.class_at(slice.begin++), std::move(one));
  };
  Sliced<std::vector<IndexEntries>>{.work = make_entries, .drain = add_entries}.run(
      file().class_count(), kNearJobSize, "indexing", progress);
  finish(probes, progress);
}

void FileIndex::visit_crowds(IndexTable index, const VisitCrowd& visit) const {
  const Table& table = tables_[index];
  std::vector<IndexEntry> entries;
  std::vector<ClassNumber> crowd;
  Key key = 0;
  for (std::size_t done = 0; done < table.size; done += entries.size()) {
    stop_point();
    entries.resize(std::min<std::size_t>(4096, table.size - done));
    table.file.read_at(done * sizeof(IndexEntry), {reinterpret_cast<char*>(entries.data()),
                                                   entries.size() * sizeof(IndexEntry)});
    for (const IndexEntry& entry : entries) {
      if (std::exchange(key, entry.key) != entry.key && !crowd.empty()) {
        visit(crowd);
        crowd.clear();
      }
      crowd.emplace_back(entry.class_key);
    }
  }
  if (!crowd.empty()) visit(crowd);
}

void FileIndex::visit_matches(const FileProbes& probes,
                              const std::function<bool(ClassNumber)>& wanted,
                              const Progress& progress,
                              const std::function<void(ClassNumber, const ClassMatches&)>& visit,
                              const Links& links) {
  const auto make_probes = [&](Slice slice, std::vector<Probe>& made) {
    for (std::size_t place = slice.begin; place < slice.end; ++place) {
      const ClassNumber number = probes.class_at(place);
      if (!wanted(number)) continue;
      Probe& probe = made.emplace_back(probes.probe_at(place));
      probe.key = number;
      probe.own_records = 1;
      probe.padded_from.reset();
      probe.leads = padded_.of(number);
    }
  };
  const Scope everything;
  Matcher matcher(
      *this, everything, 0, file().puzzle_count(),
      [this](int side) { return file().pairs_within(side); }, links);
  const auto look_up = [&](Slice /*slice*/, std::vector<Probe>& made) {
    std::vector<ClassMatches> found = matcher.find(made);
    for (std::size_t i = 0; i < made.size(); ++i) {
      found[i].search_cut_short |= padded_.cut_short;
      visit(ClassNumber(made[i].key), found[i]);
    }
  };
  Sliced<std::vector<Probe>>{.work = make_probes, .drain = look_up}.run(
      file().class_count(), kNearJobSize, "relating", progress);
}

std::vector<IndexEntry> FileIndex::entries(IndexTable index, std::span<const Key> keys,
                                           std::size_t most) {
  return tables_[index].find(keys, most);
}

void FileIndex::Table::append(std::span<const IndexEntry> entries) {
  for (const IndexEntry& entry : entries) {
    if (size++ % kBlock == 0) first_keys.push_back(entry.key);
  }
  file.write({reinterpret_cast<const char*>(entries.data()), entries.size_bytes()});
}

std::vector<IndexEntry> FileIndex::Table::find(std::span<const Key> keys, std::size_t most) const {
  std::vector<IndexEntry> found;
  std::vector<IndexEntry> block;
  auto in_block = first_keys.end();
  for (const Key key : keys) {
    auto next = std::lower_bound(first_keys.begin(), first_keys.end(), key);
    if (next != first_keys.begin()) --next;
    for (; next != first_keys.end() && *next <= key && found.size() < most; ++next) {
      if (std::exchange(in_block, next) != next) {
        const std::size_t first = (next - first_keys.begin()) * kBlock;
        block.resize(std::min(kBlock, size - first));
        file.read_at(first * sizeof(IndexEntry),
                     {reinterpret_cast<char*>(block.data()), block.size() * sizeof(IndexEntry)});
      }
      const std::span<const IndexEntry> own = items_with(block, &IndexEntry::key, key);
      found.insert(found.end(), own.begin(),
                   own.begin() + std::min(own.size(), most - found.size()));
    }
  }
  return found;
}

}  // namespace kopi
