#include "catalog/seal/sealing.h"

#include <fmt/format.h>

#include <algorithm>
#include <memory>

#include "catalog/collections.h"
#include "catalog/cursor.h"
#include "catalog/pipeline/stored_puzzles.h"
#include "catalog/seal/prover.h"
#include "catalog/validation.h"
#include "core/receipt/tree.h"
#include "core/support/ordered_pipeline.h"

namespace kopi {
namespace {

constexpr const char* kNoRequest = "no request of this collection awaits a reply";

// Gives a leaf to each puzzle that needs one, and returns how many it had to leave out.
std::uint64_t add_leaves(Store& store, std::int64_t tree, std::span<const Puzzle> puzzles) {
  std::vector<std::uint8_t> random(puzzles.size() * sizeof(SealLeaf::Salt));
  fill_randomly(random);
  // If another process added leaves meanwhile, they may be those of these puzzles.
  for (;;) {
    std::unique_ptr<StoreReader> reader = store.read(Store::View::kLatest);
    const std::int64_t size = SealTables(*reader).leaf_count(tree);
    const PuzzleLeaves known(*reader, puzzles);
    reader.reset();
    std::vector<SealLeaf> added;
    std::uint64_t left_out = 0;
    for (const Puzzle& puzzle : puzzles) {
      const auto [is_altered, present] = known.standing(puzzle);
      left_out += is_altered ? 1 : 0;
      const auto is_here = [&](const SealLeaf& leaf) { return leaf.tree == tree; };
      if (is_altered || (present != nullptr && std::ranges::any_of(known.of(puzzle), is_here)))
        continue;
      SealLeaf leaf{tree, size + std::ssize(added), puzzle.id, std::ssize(puzzle.history),
                    puzzle.history.empty() ? 0 : puzzle.history.back().at};
      std::copy_n(&random[added.size() * leaf.salt.size()], leaf.salt.size(), leaf.salt.begin());
      leaf.hash = leaf_hash(leaf_text(puzzle, puzzle.about, leaf.salt));
      added.push_back(leaf);
    }
    if (added.empty()) return left_out;
    bool is_next = false;
    store.transact([&](Sql& sql) {
      is_next = SealTables(sql).leaf_count(tree) == size;
      if (is_next) SealTables(sql).append(added);
      return std::nullopt;
    });
    if (is_next) return left_out;
  }
}

std::optional<SealTree> tree_of_collection(StoreReader& reader, const std::string& collection) {
  require_batches(reader, collection);
  return SealTables(reader).tree_of(collection);
}

}  // namespace

SealRequest Sealing::prepare(const std::string& collection, const Progress& progress) {
  std::uint64_t total = 0;
  for (const Batch& batch : require_batches(*store_.read(Store::View::kLatest), collection))
    total += batch.puzzles;
  SealRequest request;
  store_.transact([&](Sql& sql) {
    const std::optional<SealTree> tree = SealTables(sql).tree_of(collection);
    request.tree = tree ? tree->id : SealTables(sql).add_tree(collection);
    return std::nullopt;
  });
  StoredPuzzles stored({.collection = collection});
  std::uint64_t done = 0;
  const auto read = [&](std::vector<Puzzle>& puzzles) {
    return stored.next(*store_.read(Store::View::kLatest), puzzles, 8192);
  };
  const auto write = [&](std::vector<Puzzle>& puzzles) {
    request.left_out += add_leaves(store_, request.tree, puzzles);
    progress.report("sealing", done += puzzles.size(), total);
  };
  // One thread reads ahead while the other hashes and writes.
  OrderedPipeline<std::vector<Puzzle>>::run({read, [](auto& /*puzzles*/) {}, write}, 2);
  const std::unique_ptr<StoreReader> reader = store_.read(Store::View::kSnapshot);
  // Its puzzles stopped coming if it was renamed or deleted meanwhile.
  const std::optional<SealTree> tree = tree_of_collection(*reader, collection);
  SealTables tables(*reader);
  request.size = tables.leaf_count(request.tree);
  if (!tree || tree->id != request.tree || request.size == 0) no_such_collection(collection);
  request.bytes = stamp_request(tree_root(
      block_roots(tables, request.tree, request.size, tables.block_hashes(request.tree))));
  return request;
}

Sealed Sealing::keep(const SealRequest& request, std::string_view reply, std::string_view trusted,
                     const Actor& by, bool by_hand) {
  Seal seal{0, request.tree, request.size, accept_reply(request.bytes, reply, trusted)};
  store_.transact([&](Sql& sql) {
    SealTables tables(sql);
    const SealTree tree = tables.tree(request.tree).value();
    if (by_hand && tree.request != request.bytes) throw Conflict(kNoRequest);
    if (by_hand) tables.set_request(tree.id, {}, 0);
    tables.add(seal);
    return Event{Event::kSeal, by, tree.collection};
  });
  return {seal, request.left_out};
}

Sealed Sealing::seal(const std::string& collection, const Authority& authority,
                     const Progress& progress, const Actor& by) {
  const SealRequest asked = prepare(collection, progress);
  return keep(asked, authority.ask(asked.bytes, progress), authority.trusted, by);
}

void Sealing::seal_if_changed(const std::string& collection, const Authority& authority,
                              const Progress& progress) {
  const SealRequest asked = prepare(collection, progress);
  if (SealTables(*store_.read(Store::View::kLatest)).sealed_size(asked.tree) >= asked.size) return;
  keep(asked, authority.ask(asked.bytes, progress), authority.trusted, {});
}

SealRequest Sealing::request(const std::string& collection, const Progress& progress) {
  SealRequest asked = prepare(collection, progress);
  store_.transact([&](Sql& sql) {
    SealTables(sql).set_request(asked.tree, asked.bytes, asked.size);
    return std::nullopt;
  });
  return asked;
}

Sealed Sealing::accept(const std::string& collection, std::string_view reply,
                       std::string_view trusted, const Actor& by) {
  const auto tree = tree_of_collection(*store_.read(Store::View::kLatest), collection);
  if (!tree || tree->request_size == 0) throw Conflict(kNoRequest);
  return keep({tree->id, tree->request_size, tree->request}, reply, trusted, by, /*by_hand=*/true);
}

SealPage Sealing::list(const std::string& collection, const Page& page) {
  const std::int64_t after = cursor_of(page);
  const std::unique_ptr<StoreReader> reader = store_.read(Store::View::kLatest);
  SealPage result;
  if (const auto tree = tree_of_collection(*reader, collection))
    result.seals = SealTables(*reader).seals(tree->id, after, page.limit + 1);
  if (result.seals.size() > page.limit) {
    result.seals.pop_back();
    result.next_cursor = encode_cursor({result.seals.back().id});
  }
  return result;
}

Receipt Sealing::receipt(PuzzleId id) {
  const std::unique_ptr<StoreReader> reader = store_.read(Store::View::kSnapshot);
  std::vector<Puzzle> found = reader->puzzles({&id, 1});
  if (found.empty()) throw NotFound(fmt::format("there is no puzzle {}", id));
  Prover prover(*reader);
  if (std::optional<Receipt> proof = prover.receipt(found.front())) return std::move(*proof);
  prover.note_seals(found);
  throw NotFound(fmt::format("puzzle {} has no receipt: {}", id,
                             found.front().breaks_seal
                                 ? "it is not as it was sealed, and was changed outside kopi"
                                 : "it has not been sealed as it now stands"));
}

}  // namespace kopi
