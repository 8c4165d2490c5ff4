// The tables of seals, the same on both databases. schema/sqlite.sql describes their columns.
#pragma once

#include <array>
#include <cstdint>
#include <optional>
#include <span>
#include <string>
#include <vector>

#include "core/receipt/time_stamp.h"
#include "store/records.h"
#include "store/shared_tables.h"

namespace kopi {

struct SealTree {
  std::int64_t id = 0;
  std::optional<std::string> collection;
  std::string request;
  std::int64_t request_size = 0;
};

struct SealLeaf {
  using Salt = std::array<std::uint8_t, 16>;

  std::int64_t tree = 0;
  std::int64_t place = 0;
  PuzzleId puzzle = 0;
  std::int64_t changes = 0;
  Timestamp changed_at = 0;
  Salt salt{};
  Digest hash{};
  // From leaves_of(): the oldest seal that covers it, or 0 if there is none yet.
  std::int64_t seal = 0;
  Timestamp sealed_at = 0;
};

struct Seal {
  std::int64_t id = 0;
  std::int64_t tree = 0;
  std::int64_t size = 0;
  TimeStamp stamp;
};

class SealTables : public SharedTables {
 public:
  static constexpr std::int64_t kBlock = 256;

  using SharedTables::SharedTables;

  std::vector<SealTree> trees();
  std::optional<SealTree> tree(std::int64_t id);
  std::optional<SealTree> tree_of(const std::string& collection);
  std::int64_t add_tree(const std::string& collection);
  void set_request(std::int64_t tree, const std::string& request, std::int64_t size);
  // For a collection that is renamed or deleted.
  void move_tree(const std::string& from, const std::optional<std::string>& to);

  std::int64_t leaf_count(std::int64_t tree);
  // By puzzle. It may also give those of other puzzles.
  std::vector<SealLeaf> leaves_of(std::vector<PuzzleId> ids);
  // Of the leaves in one block of a tree of `size` leaves.
  std::vector<Digest> leaf_hashes(std::int64_t tree, std::int64_t block, std::int64_t size);
  // Of the blocks that are full.
  std::vector<Digest> block_hashes(std::int64_t tree);
  // Their places must follow the last of their tree.
  void append(std::span<const SealLeaf> leaves);

  std::optional<Seal> seal(std::int64_t id);
  std::vector<Seal> seals(std::int64_t tree, std::int64_t after, std::size_t limit);
  std::int64_t sealed_size(std::int64_t tree);
  // Gives it the next id if it has none.
  void add(Seal& seal);

  // Of the last taking back of an import, or 0.
  Timestamp last_take_back();
  // Replaces all that these tables hold.
  void copy_from(SealTables other);

 private:
  void insert(const SealTree& tree);
};

}  // namespace kopi
