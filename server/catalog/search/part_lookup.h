#pragma once

#include <array>
#include <cstddef>
#include <cstdint>
#include <functional>
#include <optional>
#include <span>
#include <vector>

#include "catalog/search/probe.h"
#include "store/store.h"

namespace kopi {

// Reads the index of parts for a probe, and keeps the classes that their sketches do not rule out.
// One thread at a time.
class PartLookup {
 public:
  struct Found {
    std::vector<Key> shortened;  // Keys of classes, those with the most parts in common first.
    bool cut_short = false;      // Some entries were not read.
  };

  PartLookup(ClassSource& source, std::size_t most_entries)
      : source_(source), most_entries_(most_entries) {}

  // Reads what these probes will ask for in one pass, which takes each page of the index only once.
  // Until the next call, `find` is only for them.
  void prepare(std::span<const Probe> probes);
  Found find(const Probe& probe, const std::function<bool(Key)>& is_needless);

 private:
  using Visit = std::function<void(std::span<const IndexEntry>)>;

  // What the parts of one solution lead to, which is the same for all its puzzles.
  struct NearSolutions {
    std::vector<Key> keys;
    std::vector<IndexEntry> entries;
    bool is_whole = true;
  };

  // What prepare() has read for one probe.
  struct Ready {
    std::array<std::size_t, 2> read{};  // Entries for parts of the puzzle, and of its solution.
    std::vector<Key> likely;            // The class of each that its sketch lets through.
    bool is_crowded = false;            // Then it is read again, on its own.
  };
  struct Asked;

  void hand_out(std::span<const Asked> asked, std::span<const IndexEntry> entries);
  // These are false unless all were read.
  bool read_at_once(std::span<const Key> keys, std::size_t most, const Visit& visit);
  bool read_in_turn(std::vector<Key> keys, const std::vector<Key>& ignored, const Visit& visit);

  void read_near_solutions(std::vector<Key> keys, const std::optional<SolutionProfile>& own);
  // Sorted and shortened.
  std::vector<Key> family_of(const SolutionProfile& solution);

  ClassSource& source_;
  std::size_t most_entries_;
  NearSolutions near_;
  const Probe* prepared_ = nullptr;
  std::vector<Ready> ready_;  // For each of those.
};

}  // namespace kopi
