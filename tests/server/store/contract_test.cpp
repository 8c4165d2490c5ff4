#include <atomic>
#include <thread>

#include "catalog/search/class_entries.h"
#include "store_fixture.h"

namespace kopi::test {
namespace {

using ::testing::ElementsAre;
using ::testing::IsEmpty;

TEST_F(StoreContract, KeepsEveryFieldAcrossARestart) {
  std::string longest;
  for (int i = 0; i < 1000; ++i) {
    longest += {'\xf0', '\x9f', static_cast<char>(0x80 + random_below(random_, 64)),
                static_cast<char>(0x80 + random_below(random_, 64))};
  }
  Puzzle puzzle = single(random_puzzle(random_), longest);
  puzzle.about = {"'); DROP TABLE puzzles; --",
                  longest,
                  "",
                  Date{1979, 5, 1},
                  {{"z", "tab\t\"quote\"\\"}, {"a", ""}}};
  const Puzzle stored = add(puzzle);
  puzzle.id = stored.id;
  puzzle.batch = stored.batch;
  EXPECT_EQ(stored, puzzle);

  store_.reset();
  store_ = open_store(add_class, {.database = database_.location(), .create = false});
  EXPECT_THAT(reader()->puzzles({&stored.id, 1}), ElementsAre(puzzle));
  EXPECT_THAT(reader()->list({.collection = longest, .author = longest}, 0, 5),
              ElementsAre(puzzle));
}

TEST_F(StoreContract, GivesPuzzlesInTheOrderAskedFor) {
  const Puzzle a = add(single(random_puzzle(random_)));
  const Puzzle b = add(single(random_puzzle(random_)));
  EXPECT_THAT(reader()->puzzles(std::array{b.id, b.id + 9, a.id}), ElementsAre(b, a));
}

TEST_F(StoreContract, DescribesTheMembersOfAClass) {
  Puzzle dated = single(random_puzzle(random_), "book");
  dated.about.published = Date{1970, 1, 3};
  dated = add(dated);
  const Puzzle loose = add(single(disguise(*dated.grid.classic(), random_)));
  add(single(random_puzzle(random_)));

  using Seen = std::tuple<PuzzleId, Timestamp, AnyGrid, std::string>;
  std::vector<Seen> seen;
  const std::array keys{key_of(dated.hash), Key{12345}};
  reader()->visit_members(keys, [&](const Member& member) {
    EXPECT_EQ(member.key, keys[0]);
    EXPECT_EQ(member.canonical.grid(), dated.canonical);
    seen.emplace_back(member.id, member.first_recorded, member.grid.grid(), member.collection);
  });
  EXPECT_THAT(seen,
              ::testing::UnorderedElementsAre(Seen(dated.id, 2 * 86'400'000, dated.grid, "book"),
                                              Seen(loose.id, loose.received_at, loose.grid, "")));
}

TEST_F(StoreContract, ConcurrentRepeatsOfARequestStoreOneRecord) {
  const Puzzle puzzle = single(random_puzzle(random_));
  const IndexEntries entries = entries_of(puzzle);
  const std::unique_ptr<Store> other = open_store(add_class, {.database = database_.location()});
  std::atomic<int> created = 0;
  {
    std::vector<std::jthread> threads(8);
    for (std::size_t i = 0; i < threads.size(); ++i) {
      Store* store = i % 2 == 0 ? store_.get() : other.get();
      threads[i] =
          std::jthread([&, store] { created += store->add(puzzle, entries, {}).created ? 1 : 0; });
    }
  }
  EXPECT_EQ(created, 1);
  EXPECT_EQ(all_puzzles().size(), 1U);
}

TEST_F(StoreContract, NeverReusesAnId) {
  const Puzzle puzzle = single(random_puzzle(random_));
  const PuzzleId first = add(puzzle).id;
  EXPECT_TRUE(store_->remove(first, {}, {}));
  EXPECT_FALSE(store_->remove(first, {}, {}));
  EXPECT_THAT(reader()->batches(), IsEmpty());
  EXPECT_GT(add(puzzle).id, first);
}

TEST_F(StoreContract, ListsByEachFilter) {
  Puzzle a = single(random_puzzle(random_), "one");
  a.about.author = "Desk";
  a = add(a);
  const Puzzle b = add(single(disguise(*a.grid.classic(), random_), "two"));
  import(file_batch("one"), some_puzzles(2));
  const Puzzle last = add(single(random_puzzle(random_), "one"));

  const std::vector<Puzzle> in_one = reader()->list({.collection = "one"}, 0, 10);
  ASSERT_EQ(in_one.size(), 4U);
  EXPECT_EQ(in_one.back(), last);
  EXPECT_THAT(reader()->list({.collection = "one"}, a.id, 2), ElementsAre(in_one[1], in_one[2]));
  EXPECT_THAT(reader()->list({.batch = a.batch}, 0, 10), ElementsAre(a, last));
  EXPECT_THAT(reader()->list({.author = "Desk"}, 0, 10), ElementsAre(a));
  EXPECT_THAT(reader()->list({.hash = a.hash}, 0, 10), ElementsAre(a, b));
  EXPECT_THAT(reader()->list({.collection = "two", .hash = a.hash}, 0, 10), ElementsAre(b));
  Digest same_key = a.hash;
  same_key.back() ^= 1;
  EXPECT_THAT(reader()->list({.hash = same_key}, 0, 10), IsEmpty());
}

TEST_F(StoreContract, CountsFormsThatShareAKeyAsTwoClasses) {
  const Puzzle first = add(single(random_puzzle(random_)));
  Puzzle clash = single(random_puzzle(random_));
  std::copy_n(first.hash.begin(), sizeof(Key), clash.hash.begin());
  add(clash);
  EXPECT_EQ(reader()->totals().classes, 2U);
  store_->remove(first.id, {}, {});
  EXPECT_EQ(reader()->totals().classes, 1U);
}

TEST_F(StoreContract, NearEntriesGoWithTheLastPuzzleOfTheirClass) {
  const Puzzle first = add(single(random_puzzle(random_)));
  const Puzzle second = add(single(disguise(*first.grid.classic(), random_)));
  const std::size_t all = entries_of(first)[IndexTable::kEdits].size() + 1;
  store_->remove(first.id, {}, {});
  EXPECT_EQ(entries_stored(*first.grid.classic(), kNearIndexes), all);
  store_->remove(second.id, {}, {});
  EXPECT_EQ(entries_stored(*first.grid.classic()), 0U);
}

TEST_F(StoreContract, ASnapshotDoesNotSeeLaterWrites) {
  const Puzzle kept = add(single(random_puzzle(random_)));
  const std::unique_ptr<StoreReader> snapshot = store_->read(Store::View::kSnapshot);
  const Totals before = snapshot->totals();
  store_->remove(kept.id, {}, {});
  import(file_batch("later"), some_puzzles(3));
  EXPECT_THAT(snapshot->list({}, 0, 10), ElementsAre(kept));
  EXPECT_THAT(snapshot->puzzles({&kept.id, 1}), ElementsAre(kept));
  EXPECT_EQ(snapshot->totals().last_event, before.last_event);
  EXPECT_GT(reader()->totals().last_event, before.last_event);
}

}  // namespace
}  // namespace kopi::test
