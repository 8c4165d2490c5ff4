#include "store/seal_tables.h"

#include <fmt/format.h>

#include <algorithm>
#include <iterator>
#include <limits>

#include "core/receipt/tree.h"
#include "core/support/sorted.h"
#include "store/shared_rows.h"

namespace kopi {
namespace {

const std::string kSelectTrees = "SELECT id, collection, request, request_size FROM seal_trees";
const std::string kSelectSeals = "SELECT id, tree, size, at, authority, root, token FROM seals";
const std::string kSelectLeaves =
    "SELECT l.tree, place, puzzle, changes, changed_at, salt, hash, coalesce(s.id, 0), "
    "coalesce(s.at, 0) FROM seal_leaves l LEFT JOIN seals s ON s.id = "
    "(SELECT id FROM seals WHERE tree = l.tree AND size > l.place ORDER BY at, id LIMIT 1) WHERE ";

SealTree read_tree(const SqlRow& row) {
  return {row.integer(0), row.string(1), row.string(2).value_or(""), row.integer(3)};
}

Seal read_seal(const SqlRow& row) {
  return {
      row.integer(0),
      row.integer(1),
      row.integer(2),
      {row.integer(3), std::string(row.field(4)), row.bytes<Digest>(5), std::string(row.field(6))}};
}

SealLeaf read_leaf(const SqlRow& row) {
  return {row.integer(0),       row.integer(1), row.integer(2),
          row.integer(3),       row.integer(4), row.bytes<SealLeaf::Salt>(5),
          row.bytes<Digest>(6), row.integer(7), row.integer(8)};
}

Digest read_hash(const SqlRow& row) {
  return row.bytes<Digest>(0);
}

SqlValue as_blob(const std::string& bytes) {
  return std::span(reinterpret_cast<const std::uint8_t*>(bytes.data()), bytes.size());
}

}  // namespace

std::vector<SealTree> SealTables::trees() {
  return all(read_tree, kSelectTrees + " ORDER BY id");
}

std::optional<SealTree> SealTables::tree(std::int64_t id) {
  return if_any(all(read_tree, kSelectTrees + " WHERE id = $1", {id}));
}

std::optional<SealTree> SealTables::tree_of(const std::string& collection) {
  return if_any(all(read_tree, kSelectTrees + " WHERE collection = $1", {collection}));
}

std::int64_t SealTables::add_tree(const std::string& collection) {
  const std::int64_t id = number("SELECT id FROM seal_trees ORDER BY id DESC LIMIT 1") + 1;
  insert({id, collection});
  return id;
}

void SealTables::insert(const SealTree& tree) {
  run("INSERT INTO seal_trees VALUES ($1, $2, $3, $4)",
      {tree.id, tree.collection, as_blob(tree.request), tree.request_size});
}

void SealTables::set_request(std::int64_t tree, const std::string& request, std::int64_t size) {
  run("UPDATE seal_trees SET request = $1, request_size = $2 WHERE id = $3",
      {as_blob(request), size, tree});
}

// A collection that lost its last puzzle may have left a tree under the new name.
void SealTables::move_tree(const std::string& from, const std::optional<std::string>& to) {
  constexpr std::string_view kMove = "UPDATE seal_trees SET collection = $1 WHERE collection = $2";
  run(kMove, {std::optional<std::string>(), to});
  run(kMove, {to, from});
}

std::int64_t SealTables::leaf_count(std::int64_t tree) {
  return number("SELECT place + 1 FROM seal_leaves WHERE tree = $1 ORDER BY place DESC LIMIT 1",
                {tree});
}

std::vector<SealLeaf> SealTables::leaves_of(std::vector<PuzzleId> ids) {
  constexpr std::size_t kAtOnce = 64;
  static const std::string in_range = kSelectLeaves + "puzzle BETWEEN $1 AND $2";
  static const std::string in_list = kSelectLeaves + "puzzle IN " + placeholders(1, kAtOnce);
  sort_distinct(ids);
  std::vector<SealLeaf> leaves;
  if (!ids.empty() && ids.back() - ids.front() < 2 * std::ssize(ids)) {
    leaves = all(read_leaf, in_range, {ids.front(), ids.back()});
  } else {
    ids.resize((ids.size() + kAtOnce - 1) / kAtOnce * kAtOnce);  // No puzzle has the id 0.
    for (auto next = ids.begin(); next != ids.end(); next += kAtOnce)
      std::ranges::copy(all(read_leaf, in_list, {next, next + kAtOnce}),
                        std::back_inserter(leaves));
  }
  std::ranges::sort(leaves, {}, &SealLeaf::puzzle);
  return leaves;
}

std::vector<Digest> SealTables::leaf_hashes(std::int64_t tree, std::int64_t block,
                                            std::int64_t size) {
  return all(
      read_hash,
      "SELECT hash FROM seal_leaves WHERE tree = $1 AND place >= $2 AND place < $3 ORDER BY place",
      {tree, block * kBlock, std::min(size, (block + 1) * kBlock)});
}

std::vector<Digest> SealTables::block_hashes(std::int64_t tree) {
  return all(read_hash, "SELECT hash FROM seal_blocks WHERE tree = $1 ORDER BY place", {tree});
}

void SealTables::append(std::span<const SealLeaf> leaves) {
  if (leaves.empty()) return;
  const SealLeaf& first = leaves.front();
  std::vector<Digest> block = leaf_hashes(first.tree, first.place / kBlock, first.place);
  for (const SealLeaf& leaf : leaves) {
    block.push_back(leaf.hash);
    if (std::ssize(block) < kBlock) continue;
    const Digest root = tree_root(block);
    run("INSERT INTO seal_blocks VALUES ($1, $2, $3)", {leaf.tree, leaf.place / kBlock, root});
    block.clear();
  }
  Values values;
  for (const SealLeaf& one : leaves) {
    values.insert(values.end(), {one.tree, one.place, one.puzzle, one.changes, one.changed_at,
                                 one.salt, one.hash});
  }
  insert_rows("seal_leaves", 7, values);
}

std::optional<Seal> SealTables::seal(std::int64_t id) {
  return if_any(all(read_seal, kSelectSeals + " WHERE id = $1", {id}));
}

std::vector<Seal> SealTables::seals(std::int64_t tree, std::int64_t after, std::size_t limit) {
  return all(read_seal,
             kSelectSeals +
                 " WHERE id IN (SELECT id FROM seals WHERE tree = $1 AND id > $2 "
                 "ORDER BY id LIMIT $3) ORDER BY id",
             {tree, after, static_cast<std::int64_t>(limit)});
}

std::int64_t SealTables::sealed_size(std::int64_t tree) {
  return number("SELECT coalesce(max(size), 0) FROM seals WHERE tree = $1", {tree});
}

void SealTables::add(Seal& seal) {
  if (seal.id == 0) seal.id = number("SELECT id FROM seals ORDER BY id DESC LIMIT 1") + 1;
  const auto& [time, authority, root, token] = seal.stamp;
  run("INSERT INTO seals VALUES ($1, $2, $3, $4, $5, $6, $7)",
      {seal.id, seal.tree, seal.size, time, authority, root, as_blob(token)});
}

Timestamp SealTables::last_take_back() {
  const auto read = +[](const SqlRow& row) { return row.time(0); };
  constexpr std::string_view kLast =
      "SELECT at FROM events WHERE kind = 'take_back' ORDER BY seq DESC LIMIT 1";
  return if_any(all(read, kLast)).value_or(0);
}

void SealTables::copy_from(SealTables other) {
  for (const char* table : {"seal_trees", "seal_leaves", "seal_blocks", "seals"})
    run(fmt::format("DELETE FROM {}", table));
  constexpr std::int64_t kAtOnce = 16 * kBlock;
  for (const SealTree& one : other.trees()) {
    insert(one);
    for (Seal& seal : other.seals(one.id, 0, std::numeric_limits<int>::max())) add(seal);
    for (std::int64_t done = 0, count = other.leaf_count(one.id); done < count; done += kAtOnce) {
      append(other.all(read_leaf,
                       kSelectLeaves + "l.tree = $1 AND place >= $2 AND place < $3 ORDER BY place",
                       {one.id, done, done + kAtOnce}));
    }
  }
}

}  // namespace kopi
