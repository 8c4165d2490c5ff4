#include <thread>

#include "catalog/catalog.h"
#include "catalog/search/class_entries.h"
#include "store_fixture.h"

namespace kopi::test {
namespace {

using ::testing::ElementsAre;
using ::testing::IsEmpty;

Edit retitling(const std::string& title) {
  return [title](Puzzle& puzzle) {
    puzzle.history.push_back({9, "title", puzzle.about.title, title});
    puzzle.about.title = title;
    return true;
  };
}

class StoreEdits : public StoreContract {
 protected:
  std::vector<PuzzleId> ids_passing(const PuzzleFilter& filter) {
    std::vector<PuzzleId> ids;
    for (const Puzzle& puzzle : reader()->list(filter, 0, 1000)) ids.push_back(puzzle.id);
    EXPECT_EQ(reader()->count(filter, 1000), ids.size());
    return ids;
  }

  std::unique_ptr<BulkWrite> stage_update(const std::vector<Grid>& added, Revision revision) {
    std::unique_ptr<BulkWrite> writer = store_->begin_update(file_batch("book"), progress_);
    for (const Grid& grid : added) {
      const Puzzle puzzle = record_of(grid);
      writer->write({&puzzle, 1});
      writer->index(entries_of(puzzle));
    }
    writer->revise(std::move(revision));
    return writer;
  }

  void expect_sound() {
    expect_true_totals();
    EXPECT_THAT(catalog().diagnose({}).faults, IsEmpty());
  }
};

TEST_F(StoreEdits, WordsFollowEditsAndCombineWithEveryFilter) {
  Puzzle first = single(random_puzzle(random_), "a");
  first.about = {.title = "Café or not", .author = "Zoë"};
  first = add(first);
  Puzzle second = single(random_puzzle(random_), "b");
  second.about = {.source = "Cafeteria"};
  second = add(second);

  EXPECT_THAT(ids_passing({.words = {"cafe"}}), ElementsAre(first.id, second.id));
  EXPECT_THAT(ids_passing({.words = {"not", "or", "z"}}), ElementsAre(first.id));
  EXPECT_THAT(ids_passing({.collection = "b", .words = {"caf"}}), ElementsAre(second.id));
  EXPECT_THAT(ids_passing({.author = "Zoë", .words = {"caf"}}), ElementsAre(first.id));
  EXPECT_THAT(ids_passing({.hash = second.hash, .words = {"caf"}}), ElementsAre(second.id));
  EXPECT_EQ(reader()->list({.words = {"cafe"}}, first.id, 9).size(), 1U);

  const std::int64_t generation = reader()->totals().last_event;
  store_->edit(first.id, retitling("Tea"), {});
  EXPECT_GT(reader()->totals().last_event, generation);
  EXPECT_THAT(ids_passing({.words = {"cafe"}}), ElementsAre(second.id));
  EXPECT_THAT(ids_passing({.words = {"tea", "zoe"}}), ElementsAre(first.id));
  store_->remove(second.id, {}, {});
  EXPECT_THAT(ids_passing({.words = {"cafe"}}), IsEmpty());
  expect_sound();
}

TEST_F(StoreEdits, OverlappingEditsAllStayInTheHistoryWhichACopyKeeps) {
  const PuzzleId id = add(single(random_puzzle(random_))).id;
  const auto edit_often = [&](const std::string& name) {
    const auto store = open_store(add_class, {.database = database_.location()});
    for (int i = 0; i < 10; ++i) store->edit(id, retitling(name + std::to_string(i)), {});
  };
  {
    const std::jthread other(edit_often, "a");
    edit_often("b");
  }
  EXPECT_EQ(all_puzzles().at(0).history.size(), 20U);
  expect_sound();

  const TestDatabase destination;
  const auto copy = open_store(add_class, {.database = destination.location()});
  copy_database(database_.location(), destination.location());
  EXPECT_EQ(copy->read(Store::View::kLatest)->list({}, 0, 9), all_puzzles());
  EXPECT_THAT(copy->inspect(), IsEmpty());
}

TEST_F(StoreEdits, AnUpdateCancelledAtAnyStepIsWholeOrAbsent) {
  const std::vector<Grid> grids = some_puzzles(6);
  import(file_batch("book"), {grids[0], grids[1], grids[2]});
  add(single(grids[3], "book"));
  add(single(grids[1], "other"));
  const std::vector<Puzzle> before = all_puzzles();
  for (int allowed = 0;; ++allowed) {
    int left = allowed;
    progress_ = Progress([&](const Progress::Step&) {
      if (left-- == 0) throw std::domain_error("cancelled");
    });
    try {
      stage_update({grids[4], disguise(grids[3], random_)},
                   {{before[0].id}, retitling("New"), {before[1].id, before[2].id, before[3].id}})
          ->commit(2, {});
      break;
    } catch (const std::domain_error&) {
      ASSERT_EQ(all_puzzles(), before);
      expect_sound();
    }
  }
  EXPECT_EQ(ids_passing({.collection = "book"}).size(), 3U);
  EXPECT_THAT(ids_passing({.words = {"new"}}), ElementsAre(before[0].id));
  EXPECT_EQ(reader()->batches().size(), 3U);
  EXPECT_EQ(entries_stored(grids[2]), 0U);
  expect_sound();
}

TEST_F(StoreEdits, CountsStayExactWhileSingleWritesOverlapUpdates) {
  const std::vector<Grid> pool = some_puzzles(12);
  import(file_batch("book"), pool);
  std::vector<Puzzle> singles(60);
  for (Puzzle& one : singles) one = single(pool[random_below(random_, 12)], "book");
  const std::unique_ptr<Store> other = open_store(add_class, {.database = database_.location()});
  std::jthread poster([&] {
    for (const Puzzle& one : singles) {
      const PuzzleId id = other->add(one, entries_of(one), {}).puzzle.id;
      other->edit(id - 1, retitling("Single"), {});
      other->remove(id - 2, {}, {});
    }
  });
  for (int round = 0; round < 10; ++round) {
    Revision revision{.edit = retitling("Bulk")};
    for (const Puzzle& puzzle : all_puzzles())
      (puzzle.id % 3 == 0 ? revision.edited : revision.removed).push_back(puzzle.id);
    stage_update({pool.begin(), pool.begin() + round}, revision)->commit(round, {});
    if (const std::vector<Batch> batches = reader()->batches(); round % 3 == 2)
      store_->remove_batches("book", batches.at(0).id, progress_, {});
  }
  poster.join();
  expect_sound();
}

}  // namespace
}  // namespace kopi::test
