#pragma once

#include <cstdint>
#include <deque>
#include <map>
#include <memory>
#include <mutex>
#include <vector>

#include "catalog/requests.h"
#include "catalog/search/candidate.h"
#include "store/store.h"

// The first page of a search needs only the few oldest puzzles of each class, however many copies
// it has. So large classes are kept in memory, in order, and follow the database's single writes.
namespace kopi {

class LargeClass;

// Those that searches met last. Thread-safe.
class LargeClasses {
 public:
  std::vector<std::shared_ptr<LargeClass>> in_scope(const Scope& scope);
  // It is read when a search next needs it.
  void note(Key key, const Scope& scope);

 private:
  std::mutex mutex_;
  std::deque<std::shared_ptr<LargeClass>> classes_;
};

// A database as the first page of one search sees it: of a known large class, only the puzzles that
// could be among the `wanted` strongest matches of `grid`, and `except`. One thread at a time.
class FirstPageSource final : public ClassSource {
 public:
  struct Question {
    GridBytes grid;
    PuzzleId except = 0;
    std::size_t wanted = 0;
  };
  struct Sample {
    std::vector<Member> members;
    std::uint64_t left_out = 0;
  };

  FirstPageSource(StoreReader& reader, LargeClasses& classes, const Scope& scope,
                  const Question& question)
      : reader_(reader),
        classes_(classes),
        scope_(scope),
        question_(question),
        known_(classes.in_scope(scope)) {}

  void visit_members(std::span<const Key> class_keys,
                     const std::function<void(const Member&)>& visit) override;
  std::vector<IndexEntry> entries(IndexTable index, std::span<const Key> keys,
                                  std::size_t most) override {
    return reader_.entries(index, keys, most);
  }
  std::vector<Key> class_keys(IndexTable index, std::span<const Key> shortened) override {
    return reader_.class_keys(index, shortened);
  }

  bool is_whole() const { return samples_.empty(); }
  // How many puzzles were left out of the classes that are in this ranking.
  std::uint64_t left_out_of(const Ranking& ranking) const;

 private:
  StoreReader& reader_;
  LargeClasses& classes_;
  const Scope& scope_;
  Question question_;
  std::vector<std::shared_ptr<LargeClass>> known_;  // Fixed, so that each class has one size.
  std::map<Key, Sample> samples_;
};

}  // namespace kopi
