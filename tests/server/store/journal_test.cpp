#include "catalog/catalog.h"
#include "store_fixture.h"

namespace kopi::test {
namespace {

using Journal = StoreContract;

std::vector<std::string> told(const std::vector<Event>& events) {
  std::vector<std::string> lines;
  for (const Event& event : events) {
    EXPECT_EQ(event.seq, std::ssize(lines) + 1);
    EXPECT_NEAR(static_cast<double>(*event.at), static_cast<double>(now()), 3.6e6);
    lines.push_back(event.by.value_or("-") + ' ' + event.kind + ' ' +
                    event.collection.value_or("-") + ' ' +
                    std::to_string(event.puzzle.value_or(0)) + event.former_name.value_or(""));
  }
  return lines;
}

TEST_F(Journal, HasOneEventForEachChangeAndNoneForWhatChangedNothing) {
  const std::vector<Grid> grids = some_puzzles(3);
  const Puzzle one = single(grids[0], "it's");
  const auto retitle = [](Puzzle& puzzle) {
    return std::exchange(puzzle.about.title, "New") != "New";
  };
  for (int round = 0; round < 2; ++round) store_->add(one, entries_of(one), "o'neill\\");
  for (int round = 0; round < 2; ++round) store_->edit(1, retitle, "b");
  EXPECT_ANY_THROW(store_->remove(
      1, [](const Puzzle&) { throw std::runtime_error("no"); }, "x"));
  for (int round = 0; round < 2; ++round) store_->remove(1, {}, std::nullopt);
  stage(file_batch("dropped"), grids).reset();
  stage(file_batch("a", "first", kNoIndexes), grids)->commit(3, "c");
  stage(file_batch("a", "second"), grids)->commit(3, "c");
  store_->begin_update(file_batch("a"), progress_)->commit(0, "x");
  const BatchId first = reader()->batches().front().id;
  store_->begin_reindex(first, kNearIndexes, progress_)->commit("d");
  for (int round = 0; round < 2; ++round) store_->rename_collection("a", "b", progress_, "e");
  for (int round = 0; round < 2; ++round) store_->remove_batches("b", first, progress_, "f");
  for (int round = 0; round < 2; ++round) store_->remove_batches("b", {}, progress_, "g");

  const std::vector<Event> events = reader()->events(0, 100);
  EXPECT_THAT(told(events),
              testing::ElementsAre("o'neill\\ add it's 1", "b edit it's 1", "- delete it's 1",
                                   "c import a 0", "c import a 0", "d reindex - 0", "e rename b 0a",
                                   "f take_back b 0", "g delete_collection b 0"));
  EXPECT_EQ(events.at(3).batch, first);
  EXPECT_EQ(reader()->events(7, 1), std::vector{events.at(7)});
  EXPECT_EQ(reader()->totals().last_event, 9);
  expect_true_totals();
}

TEST_F(Journal, GoesWithACopyOfTheDatabase) {
  for (const Grid& grid : some_puzzles(2)) add(single(grid));
  const TestDatabase elsewhere;
  Catalog copy({.database = elsewhere.location()});
  Catalog({.database = database_.location()}).copy_to(copy, progress_, "keeper");
  std::vector<Event> events = open_store(add_class, {.database = elsewhere.location()})
                                  ->read(Store::View::kLatest)
                                  ->events(0, 9);
  EXPECT_EQ(told(events).back(), "keeper copy - 0");
  events.pop_back();
  EXPECT_EQ(events, reader()->events(0, 9));
}

}  // namespace
}  // namespace kopi::test
