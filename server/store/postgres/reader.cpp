#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <limits>
#include <utility>

#include "store/import_log.h"
#include "store/postgres/postgres_store.h"
#include "store/postgres/rows.h"

namespace kopi::postgres {
namespace {

// The visible puzzles whose ids are in an array, by one look-up for each. `place` is the array's
// order.
std::string puzzles_in(std::string_view ids) {
  return fmt::format(
      "unnest({}) WITH ORDINALITY asked (wanted, place), "
      "LATERAL (SELECT * FROM visible_puzzles WHERE id = wanted OFFSET 0) p",
      ids);
}

// Its parameters are after, limit, key, hash, author, collection, batch, words and date. The row
// comparison and the `+ 0` leave the planner only the most selective index.
std::string list_statement(const PuzzleFilter& filter) {
  std::string conditions = filter.kind.sql("grid");
  if (filter.author) conditions += " AND author = $5";
  if (filter.collection) conditions += " AND collection = $6";
  if (filter.batch) conditions += " AND batch + 0 = $7";
  if (filter.published) conditions += " AND starts_with(published, $9)";
  const auto select = [&](std::string_view rows, std::string_view order) {
    return select_puzzles(fmt::format("{}{} ORDER BY {} LIMIT $2", rows, conditions, order));
  };
  if (!filter.words.empty()) {
    if (filter.hash) conditions += " AND hash = $4";
    return select(
        "(SELECT wanted FROM ids_with_words($8::tsquery) wanted WHERE wanted > $1 ORDER BY wanted) "
        "w, "
        "LATERAL (SELECT * FROM visible_puzzles WHERE id = wanted OFFSET 0) p WHERE true",
        "wanted");
  }
  if (filter.hash) {
    return select("visible_puzzles p WHERE (key, id) > ($3, $1) AND key <= $3 AND hash = $4",
                  "key, id");
  }
  // A page of a collection's ids would lose those that have another date or kind.
  const bool is_sifted = filter.published || !filter.kind.empty();
  if (is_sifted && !filter.author) return select("visible_puzzles p WHERE id > $1", "id");
  const std::string_view batches = filter.batch ? "ARRAY[$7]" : "batches_of($6)";
  if (filter.author && (filter.batch || filter.collection) && !is_sifted) {
    const std::string page = fmt::format(
        "ARRAY(SELECT id FROM unnest({}) b, LATERAL (SELECT id FROM puzzles WHERE batch = b "
        "AND (left(author, 64), id) > (left($5, 64), $1) AND left(author, 64) <= left($5, 64) "
        "AND author = $5 ORDER BY left(author, 64), id LIMIT $2) p ORDER BY id LIMIT $2)",
        batches);
    return select(puzzles_in(page) + " WHERE true", "place");
  }
  if (filter.author) {
    return select(
        "visible_puzzles p WHERE (left(author, 128), id) > (left($5, 128), $1) "
        "AND left(author, 128) <= left($5, 128)",
        "left(author, 128), id");
  }
  if (filter.batch || filter.collection) {
    const std::string page = fmt::format("page_of({}, $1, $2)", batches);
    return select(puzzles_in(page) + " WHERE true", "place");
  }
  return select("visible_puzzles p WHERE id > $1", "id");
}

Values list_parameters(const PuzzleFilter& filter, PuzzleId after, std::size_t limit) {
  const std::size_t most = std::min<std::size_t>(limit, std::numeric_limits<int>::max());
  return Values(after, most, key_of(filter.hash.value_or(Digest())), filter.hash, filter.author,
                filter.collection, filter.batch,
                fmt::format("'{}':*", fmt::join(filter.words, "':* & '")),
                text_of(filter.published));
}

class Reader final : public StoreReader {
 public:
  Reader(ConnectionPool<Connection>::Lease connection, Store::View view)
      : connection_(std::move(connection)), in_snapshot_(view == Store::View::kSnapshot) {
    if (!in_snapshot_) return;
    connection_->reconnecting(
        [&] { connection_->run_script("BEGIN ISOLATION LEVEL REPEATABLE READ READ ONLY"); });
  }

  ~Reader() override {
    if (in_snapshot_) connection_->roll_back();
  }

  std::vector<Puzzle> puzzles(std::span<const PuzzleId> ids) override {
    static const std::string sql = select_puzzles(puzzles_in("$1") + " ORDER BY place");
    std::vector<Puzzle> found;
    for (const PuzzleId id : ids) {
      const auto known = std::find_if(last_class_.begin(), last_class_.end(),
                                      [&](const Puzzle& puzzle) { return puzzle.id == id; });
      if (known == last_class_.end()) return read_all(query(sql, ids), read_puzzle);
      found.push_back(*known);
    }
    last_class_.clear();
    return found;
  }

  std::vector<Puzzle> list(const PuzzleFilter& filter, PuzzleId after, std::size_t limit) override {
    return read_all(query(list_statement(filter), list_parameters(filter, after, limit)),
                    read_puzzle);
  }

  std::uint64_t count(const PuzzleFilter& filter, std::size_t most) override {
    const std::string sql = fmt::format("SELECT count(*) FROM ({}) listed", list_statement(filter));
    return query(sql, list_parameters(filter, 0, most)).only().integer(0);
  }

  void visit_members(std::span<const Key> class_keys,
                     const std::function<void(const Member&)>& visit) override {
    static const std::string sql =
        fmt::format("SELECT {}, key FROM visible_puzzles p WHERE key = ANY ($1)", kMemberColumns);
    if (class_keys.size() == 1 && visit_small_class(class_keys.front(), visit)) return;
    for (const Row& row : query(sql, class_keys)) visit(read_member(row.integer(9), row));
  }

  std::vector<IndexEntry> entries(IndexTable index, std::span<const Key> keys,
                                  std::size_t most) override {
    const IndexDefinition& definition = definition_of(index);
    const std::string sql = fmt::format(
        "SELECT e.* FROM unnest($1) wanted, LATERAL (SELECT * FROM {} WHERE key = wanted OFFSET 0) "
        "e LIMIT $2",
        definition.table);
    std::vector<IndexEntry> found;
    for (const Row& row : query(sql, keys, most)) {
      IndexEntry& entry = found.emplace_back(IndexEntry{row.integer(0), row.integer(1)});
      for (int i = 0; i < definition.payload_words; ++i) entry.payload.at(i) = row.integer(2 + i);
    }
    return found;
  }

  std::vector<Key> class_keys(IndexTable index, std::span<const Key> shortened) override {
    constexpr std::string_view kSql =
        "SELECT p.key FROM unnest($1) s, LATERAL (SELECT DISTINCT key FROM puzzles "
        "WHERE key BETWEEN s * $2 AND s * $2 + ($2 - 1) OFFSET 0) p";
    return read_all(query(kSql, shortened, definition_of(index).first_class(1)), read_id);
  }

  std::vector<Batch> batches_after(const std::string& name, std::size_t collections) override {
    return read_batches(
        "(SELECT left($1, 128) UNION (SELECT DISTINCT left(collection, 128) FROM batches "
        "WHERE left(collection, 128) > left($1, 128) ORDER BY 1 LIMIT $2)) n (prefix), LATERAL ("
        "SELECT * FROM batches WHERE left(collection, 128) = prefix AND collection > $1 OFFSET 0) "
        "b",
        name, collections);
  }

  Totals totals() override {
    const Result result = query(
        "SELECT puzzles, classes, last_value + is_called::int, last_event() "
        "FROM totals, puzzles_id_seq");
    return read_totals(result.only());
  }

  std::vector<Event> events(std::int64_t after, std::size_t limit) override {
    return read_all(query(kSelectEvents, after, limit), read_event);
  }

  std::int64_t last_change_of(const std::string& collection) override {
    for (const SqlRow& row : query(kSelectLastChange, collection)) return row.integer(0);
    return 0;
  }

  std::vector<ImportRecord> imports(const std::optional<std::string>& collection) override {
    return read_all(query(kSelectImports, collection), read_import);
  }

  std::vector<Puzzle> displaced(BatchId import, std::int64_t page) override {
    for (const SqlRow& row : query(kSelectDisplaced, import, page)) return decode_displaced(row);
    return {};
  }

  void run_shared(std::string_view statement, const std::vector<SqlValue>& values,
                  const Visit& visit) override {
    const auto run = [&] { connection_->run_shared(statement, values, visit); };
    in_snapshot_ ? run() : connection_->reconnecting(run);
  }

  std::uint64_t collection_count() override {
    return query("SELECT count(DISTINCT collection) FROM batches").only().integer(0);
  }

 private:
  std::vector<Batch> unsorted_batches(const BatchFilter& filter) override {
    std::string condition = "true";
    if (filter.collection) condition = "left(collection, 128) = left($1, 128) AND collection = $1";
    // The zero leaves the planner the index by collection.
    if (!filter.lacking.empty())
      condition += (filter.collection ? " AND 0 + " : " AND ") + lacking_sql(filter.lacking);
    if (filter.any_one) condition += " LIMIT 1";
    return read_batches("batches WHERE " + condition, filter.collection);
  }

  template <typename... Value>
  std::vector<Batch> read_batches(const std::string& rest, const Value&... parameters) {
    return read_all(query(fmt::format("SELECT {} FROM {}", kBatchColumns, rest), parameters...),
                    read_batch);
  }

  template <typename... Value>
  Result query(std::string_view sql, const Value&... parameters) {
    // No call may see an earlier state than the call before.
    last_class_.clear();
    const auto run = [&] { return connection_->run(sql, parameters...); };
    return in_snapshot_ ? run() : connection_->reconnecting(run);
  }

  // A search asks for a class and then for its puzzles, so keeping them saves round trips.
  bool visit_small_class(Key key, const std::function<void(const Member&)>& visit) {
    static const std::string sql =
        select_puzzles(fmt::format("visible_puzzles p WHERE key = $1 LIMIT {}", kSmallClass + 1));
    std::vector<Puzzle> members = read_all(query(sql, key), read_puzzle);
    if (members.size() > kSmallClass) return false;
    for (const Puzzle& one : members) visit(Member::of(one));
    last_class_ = std::move(members);
    return true;
  }

  ConnectionPool<Connection>::Lease connection_;
  bool in_snapshot_;
  std::vector<Puzzle> last_class_;
};

}  // namespace

std::unique_ptr<StoreReader> PostgresStore::read(View view) {
  return std::make_unique<Reader>(readers_.lease(), view);
}

}  // namespace kopi::postgres
