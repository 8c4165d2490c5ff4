#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <iterator>
#include <utility>

#include "core/support/stop_point.h"
#include "store/import_log.h"
#include "store/sqlite/class_index.h"
#include "store/sqlite/entry_block.h"
#include "store/sqlite/entry_table.h"
#include "store/sqlite/rows.h"
#include "store/sqlite/sqlite_store.h"

namespace kopi::sqlite {
namespace {

constexpr std::string_view kGridText = "CAST(grid AS TEXT)";

struct Selection {
  std::string_view tables = "puzzles p";
  std::string_view id = "p.id";
  std::string where;
};

// Names the most selective index itself, as SQLite has no statistics to go by.
Selection selection_of(const PuzzleFilter& filter) {
  Selection selection;
  if (filter.kind.excludes_classic()) selection = {"puzzles p INDEXED BY puzzles_not_classic"};
  if (filter.batch) selection = {"puzzles p INDEXED BY puzzles_by_batch"};
  if (filter.author) selection = {"puzzles p INDEXED BY puzzles_by_author"};
  if (filter.author && filter.batch)
    selection = {"puzzles p INDEXED BY puzzles_by_batch_and_author"};
  if (filter.hash) selection = {"puzzle_keys k CROSS JOIN puzzles p ON p.id = k.id", "k.id"};
  if (!filter.words.empty())
    selection = {"puzzle_words w CROSS JOIN puzzles p NOT INDEXED ON p.id = w.rowid", "w.rowid"};
  std::string& where = selection.where = fmt::format("WHERE {} > ?", selection.id);
  if (!filter.words.empty()) where += " AND puzzle_words MATCH ?";
  if (filter.hash && filter.words.empty()) where += " AND k.key = ?";
  if (filter.hash) where += " AND hash = ?";
  if (filter.author) where += " AND author = ?";
  if (filter.collection) where += " AND collection = ?";
  if (filter.batch) where += " AND batch = ?";
  if (filter.published) where += " AND instr(published, ?) = 1";
  where += filter.kind.sql(kGridText);
  return selection;
}

// Empty unless going through a collection's batches is the best way. SQLite stops early in each
// batch only if the limit is on this table alone.
std::string ids_in_collection(const PuzzleFilter& filter) {
  if (!filter.collection || filter.hash || filter.batch || !filter.words.empty()) return {};
  return fmt::format(
      "SELECT id FROM puzzles INDEXED BY {} WHERE id > ? {} AND "
      "batch IN (SELECT id FROM batches WHERE collection = ? AND state = 2) {}{}",
      filter.author ? "puzzles_by_batch_and_author" : "puzzles_by_batch",
      filter.author ? "AND author = ?" : "", filter.published ? "AND instr(published, ?) = 1" : "",
      filter.kind.sql(kGridText));
}

constexpr std::string_view kInIdRange = "WHERE p.id BETWEEN ? AND ? ORDER BY p.id";
const std::string kSelectBatches =
    fmt::format("SELECT {} FROM batches WHERE state = 2", kBatchColumns);

class Reader final : public StoreReader {
 public:
  Reader(ConnectionPool<Connection>::Lease connection, Store::View view)
      : connection_(std::move(connection)) {
    if (view == Store::View::kSnapshot) in_transaction();
  }

  std::vector<Puzzle> puzzles(std::span<const PuzzleId> ids) override {
    static const std::string sql = select_puzzles("puzzles p", kInIdRange);
    std::vector<Puzzle> found;
    found.reserve(ids.size());
    for_each_puzzle(sql, ids, [&](const Query& row) { found.push_back(read_puzzle(row)); });
    return found;
  }

  std::vector<Puzzle> list(const PuzzleFilter& filter, PuzzleId after, std::size_t limit) override {
    return read_all(query_list(list_statement(filter), filter, after, limit), read_puzzle);
  }

  std::uint64_t count(const PuzzleFilter& filter, std::size_t most) override {
    std::string rows = ids_in_collection(filter);
    if (rows.empty()) {
      const Selection selection = selection_of(filter);
      rows = fmt::format("SELECT 1 FROM {} {} {}", selection.tables, kIfVisible, selection.where);
    }
    Query row = query_list(fmt::format("SELECT count(*) FROM ({} LIMIT ?)", rows), filter, 0, most);
    row.step();
    return row.integer(0);
  }

  void visit_members(std::span<const Key> class_keys,
                     const std::function<void(const Member&)>& visit) override {
    constexpr std::size_t kManyKeys = 4096;
    static const std::string by_key = fmt::format(
        "SELECT {} FROM puzzle_keys k CROSS JOIN puzzles p ON p.id = k.id {} WHERE k.key = ?",
        kMemberColumns, kIfVisible);
    if (class_keys.size() >= kManyKeys) {
      std::vector<Key> sorted(class_keys.begin(), class_keys.end());
      sort_stoppably(sorted);
      return members_among(sorted)(class_keys, visit);
    }
    for (const Key key : class_keys) {
      for (const Query& row : in_transaction().query(by_key, key)) visit(read_member(key, row));
    }
  }

  VisitMembers members_among(std::span<const Key> class_keys) override {
    static const std::string by_id =
        fmt::format("SELECT {} FROM puzzles p {} {}", kMemberColumns, kIfVisible, kInIdRange);
    return [this, all = KeyedPuzzles(in_transaction(), class_keys)](auto keys, const auto& visit) {
      // In the order of their ids, rows that share a page share its reading.
      std::vector<PuzzleKey> members = all.of(keys);
      sort_stoppably(members, &PuzzleKey::id);
      std::vector<PuzzleId> ids(members.size());
      std::ranges::transform(members, ids.begin(), &PuzzleKey::id);
      auto member = members.begin();
      for_each_puzzle(by_id, ids, [&](const Query& row) {
        const PuzzleId id = row.integer(0);
        while (member->id != id) ++member;
        visit(read_member(member->key, row));
      });
    };
  }

  std::vector<IndexEntry> entries(IndexTable index, std::span<const Key> keys,
                                  std::size_t most) override {
    return find_entries(in_transaction(), definition_of(index), keys, most);
  }

  std::vector<Key> class_keys(IndexTable /*index*/, std::span<const Key> shortened) override {
    static_assert(definition_of(IndexTable::kParts).class_shift == kStemShift);
    std::vector<Key> found;
    for (const Key stem : shortened)
      std::ranges::copy(classes_with_stem(in_transaction(), stem), std::back_inserter(found));
    return found;
  }

  std::vector<Batch> batches_after(const std::string& name, std::size_t collections) override {
    static const std::string sql = fmt::format(
        "{} AND collection IN (SELECT DISTINCT collection FROM batches "
        "WHERE collection > ? AND state = 2 ORDER BY 1 LIMIT ?)",
        kSelectBatches);
    return read_all(in_transaction().query(sql, name, collections), read_batch);
  }

  Totals totals() override {
    connection_->require_in_place();
    // A collection's classes leave the count only once it has been cleared away.
    Query row = in_transaction().query(
        "SELECT puzzles, min(classes, puzzles), next_id, (SELECT max(seq) FROM events) FROM "
        "totals");
    if (!row.step())
      throw StoreError(StoreError::Kind::kDamaged, "the database has lost its totals");
    return read_totals(row);
  }

  std::vector<Event> events(std::int64_t after, std::size_t limit) override {
    return read_all(in_transaction().query(kSelectEvents, after, limit), read_event);
  }

  std::int64_t last_change_of(const std::string& collection) override {
    for (const SqlRow& row : in_transaction().query(kSelectLastChange, collection))
      return row.integer(0);
    return 0;
  }

  std::vector<ImportRecord> imports(const std::optional<std::string>& collection) override {
    return read_all(in_transaction().query(kSelectImports, collection), read_import);
  }

  std::vector<Puzzle> displaced(BatchId import, std::int64_t page) override {
    for (const SqlRow& row : in_transaction().query(kSelectDisplaced, import, page))
      return decode_displaced(row);
    return {};
  }

  void run_shared(std::string_view statement, const std::vector<SqlValue>& values,
                  const Visit& visit) override {
    in_transaction().run_shared(statement, values, visit);
  }

  std::uint64_t collection_count() override {
    return in_transaction()
        .integer("SELECT count(DISTINCT collection) FROM batches WHERE state = 2")
        .value();
  }

 private:
  std::vector<Batch> unsorted_batches(const BatchFilter& filter) override {
    std::string sql(kSelectBatches);
    if (filter.collection) sql += " AND collection = ?";
    // The plus leaves SQLite the index by collection.
    if (!filter.lacking.empty())
      sql += (filter.collection ? " AND +" : " AND ") + lacking_sql(filter.lacking);
    if (filter.any_one) sql += " LIMIT 1";
    Query rows = in_transaction().query(sql);
    if (filter.collection) rows.bind(filter.collection);
    return read_all(rows, read_batch);
  }

  // One transaction spares each statement its own locks.
  Connection& in_transaction() {
    if (!snapshot_) snapshot_.emplace(*connection_, Transaction::Mode::kRead);
    return *connection_;
  }

  // `sql` ends with kInIdRange. Ids that follow each other share one search of the table.
  template <typename Visit>
  void for_each_puzzle(std::string_view sql, std::span<const PuzzleId> ids, Visit visit) {
    for (std::size_t next = 0; next < ids.size(); ++next) {
      const PuzzleId first = ids[next];
      while (next + 1 < ids.size() && ids[next + 1] - 1 == ids[next]) ++next;
      for (const Query& row : in_transaction().query(sql, first, ids[next])) visit(row);
    }
  }

  Query query_list(const std::string& sql, const PuzzleFilter& filter, PuzzleId after,
                   std::size_t limit) {
    Query rows = in_transaction().query(sql, after);
    if (!filter.words.empty()) rows.bind(fmt::format("\"{}\"*", fmt::join(filter.words, "\"* \"")));
    if (filter.hash && filter.words.empty()) rows.bind(key_of(*filter.hash));
    if (filter.hash) rows.bind(filter.hash);
    if (filter.author) rows.bind(filter.author);
    if (filter.collection) rows.bind(filter.collection);
    if (filter.batch) rows.bind(filter.batch);
    if (filter.published) rows.bind(filter.published->text());
    rows.bind(limit);
    return rows;
  }

  static std::string list_statement(const PuzzleFilter& filter) {
    if (const std::string ids = ids_in_collection(filter); !ids.empty()) {
      return select_puzzles(
          "puzzles p", fmt::format("WHERE p.id IN ({} ORDER BY id LIMIT ?) ORDER BY p.id", ids));
    }
    const Selection selection = selection_of(filter);
    return select_puzzles(selection.tables,
                          fmt::format("{} ORDER BY {} LIMIT ?", selection.where, selection.id));
  }

  ConnectionPool<Connection>::Lease connection_;
  std::optional<Transaction> snapshot_;
};

}  // namespace

std::unique_ptr<StoreReader> SqliteStore::read(View view) {
  return std::make_unique<Reader>(readers_.lease(), view);
}

}  // namespace kopi::sqlite
