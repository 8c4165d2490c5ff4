// Random imports, edits, deletions, takings back and kills, held against a plain model.
#include <fmt/format.h>

#include <csignal>
#include <filesystem>
#include <map>
#include <thread>

#include "catalog/catalog.h"
#include "cli_checks.h"
#include "support/random_puzzles.h"
#include "support/server.h"

namespace kopi::test {
namespace {

class ImportModel : public ::testing::Test {
 protected:
  struct Record {
    std::size_t grid = 0;
    BatchId added_by = 0;
    // Its title as received and after each change, with the import that made it, or else 0.
    std::vector<std::pair<std::string, BatchId>> titles;

    bool bears(BatchId import) const {
      return std::ranges::count(titles, import, &decltype(titles)::value_type::second) > 0;
    }
    friend bool operator==(const Record&, const Record&) = default;
  };
  using Records = std::map<PuzzleId, Record>;

  Records stored() {
    Records found;
    for (const Puzzle& one : catalog_.list({}, {1000}).puzzles) {
      Record& record = found[one.id] = {
          static_cast<std::size_t>(std::ranges::find(grids_, one.grid) - grids_.begin()),
          one.batch,
          {{as_received(one.about, one.history).title.value(), 0}}};
      for (const Change& change : one.history)
        record.titles.emplace_back(change.to.value(), change.import.value_or(0));
    }
    return found;
  }

  // Runs the program, and kills it now and then. Gives the event, if its change was made.
  std::optional<Event> attempt(std::vector<std::string> arguments, const std::string& input,
                               int status) {
    const std::size_t before = catalog_.events({1000}).events.size();
    arguments.insert(arguments.begin(), kopi_program());
    Process program({arguments, input, {"KOPI_DB=" + database_.location()}});
    if (random_below(random_, 4) == 0) {
      std::this_thread::sleep_for(
          std::chrono::duration<double>(seconds_ * random_below(random_, 100) / 100));
      program.signal(SIGKILL);
      program.wait();
      // A renaming waits for the transaction that the dead program may have left under way.
      EXPECT_THROW(catalog_.rename_collection("none", "a", {}), NotFound);
    } else {
      const Finished finished = program.wait();
      EXPECT_EQ(finished.status, status) << finished.err;
      seconds_ = finished.seconds;
    }
    const std::vector<Event> events = catalog_.events({1000}).events;
    return events.size() > before ? std::optional(events.back()) : std::nullopt;
  }

  void import(const std::string& mode) {
    std::map<std::size_t, std::string> rows;
    std::string file = "puzzle,title\n";
    while (rows.size() < 4) rows[random_below(random_, 9)] = new_title();
    for (const auto& [grid, title] : rows)
      file += fmt::format("{},{}\n", grids_[grid].text(), title);
    const std::optional<Event> event =
        attempt({"import", "--collection", "a", "--mode", mode}, file, 0);
    if (!event) return;
    const BatchId id = event->batch.value();
    Records& removed = imports_[id];
    for (auto& [puzzle, record] : model_) {
      if (const auto row = mode == "append" ? rows.end() : rows.find(record.grid);
          row != rows.end()) {
        record.titles.emplace_back(rows.extract(row).mapped(), id);
      } else if (mode == "replace") {
        removed[puzzle] = record;
      }
    }
    for (const auto& gone : removed) model_.erase(gone.first);
    for (const auto& [puzzle, record] : stored()) {
      if (record.added_by == id)
        model_[puzzle] = {record.grid, id, {{rows.extract(record.grid).mapped(), 0}}};
    }
    EXPECT_THAT(rows, ::testing::IsEmpty());
  }

  bool is_blocked(BatchId id) const {
    for (const auto& [later, removed] : imports_) {
      for (const auto& [puzzle, record] : removed) {
        if (later > id && (record.added_by == id || record.bears(id))) return true;
      }
    }
    return std::ranges::any_of(model_, [&](const auto& entry) {
      const Record& record = entry.second;
      if (record.added_by != id) return record.bears(id) && record.titles.back().second != id;
      return std::ranges::any_of(record.titles,
                                 [](const auto& title) { return title.second != 0; });
    });
  }

  void take_back() {
    if (model_.empty()) return;
    const std::vector<ImportRecord> listed = catalog_.imports("a", {1000}).imports;
    const int back = std::min(random_below(random_, 3), static_cast<int>(listed.size()) - 1);
    const BatchId id = listed.rbegin()[back].batch.id;
    const bool blocked = is_blocked(id);
    ++(blocked ? refused_ : undone_);
    if (!attempt({"take-back", "a", std::to_string(id)}, "", blocked ? 2 : 0)) return;
    std::erase_if(model_, [&](const auto& entry) { return entry.second.added_by == id; });
    for (auto& [puzzle, record] : model_) {
      if (record.bears(id)) record.titles.pop_back();
    }
    model_.merge(imports_.extract(id).mapped());
  }

  void change_by_hand(bool deletes) {
    if (model_.empty()) return;
    const auto one =
        std::next(model_.begin(), random_below(random_, static_cast<int>(model_.size())));
    if (deletes) {
      catalog_.remove(one->first);
      model_.erase(one);
      return;
    }
    catalog_.edit(one->first, {.title = one->second.titles.emplace_back(new_title(), 0).first});
  }

  std::string new_title() { return fmt::format("Title {}", ++titles_); }

  Random random_{27};
  TestDatabase database_;
  Catalog catalog_{{.database = database_.location()}};
  std::vector<Grid> grids_;
  Records model_;
  std::map<BatchId, Records> imports_;  // With what each removed.
  int titles_ = 0;
  int refused_ = 0;
  int undone_ = 0;
  double seconds_ = 0;
};

TEST_F(ImportModel, AnySequenceEndsInTheModelsState) {
  while (grids_.size() < 9) grids_.push_back(random_puzzle(random_));
  for (int step = 0; step < 120; ++step) {
    const int choice = random_below(random_, 13);
    if (choice < 5) {
      import(std::array{"append", "update", "update", "replace", "replace"}.at(choice));
    } else if (choice < 11) {
      take_back();
    } else {
      change_by_hand(choice == 12);
    }
    ASSERT_TRUE(stored() == model_) << "step " << step << ", choice " << choice;
  }
  EXPECT_GT(std::min(refused_, undone_), 5);
  EXPECT_THAT(output_of({"doctor", "--db", database_.location()}),
              ::testing::HasSubstr("no faults"));
}

TEST(Keeping, NoScratchDatabaseOutlivesAKilledCheck) {
  Random random(1);
  const TempDirectory scratch;
  const TempDirectory files;
  std::vector<Grid> grids(50'000);
  for (Grid& grid : grids) grid = random_cells(random, 25);
  write_file(files.file("list"), as_list(grids));
  Process check({{kopi_program(), "check", files.file("list"), "--against", files.file("list")},
                 "",
                 {"TMPDIR=" + scratch.path().string()}});
  const auto has_database = [&] {
    return std::ranges::any_of(
        std::filesystem::directory_iterator(scratch.path()),
        [](const auto& entry) { return exists(entry.path() / "against.db"); });
  };
  ASSERT_TRUE(eventually(has_database));
  check.signal(SIGKILL);
  EXPECT_TRUE(eventually([&] { return std::filesystem::is_empty(scratch.path()); }));
}

TEST(Keeping, ABackupGoesToStandardOutputAndASplitSparesTheFilesOfAFolder) {
  Random random(2);
  const TempDirectory folder;
  const TempDirectory files;
  const std::string list = as_list(std::vector{random_puzzle(random), random_puzzle(random)});
  output_of({"import", "--collection", "a", "--db", files.file("a.db")}, list);
  write_file(files.file("b.db"), output_of({"backup", "-", "--db", files.file("a.db")}));
  EXPECT_EQ(output_of({"export", "--format", "list", "--db", files.file("b.db")}), list);

  write_file(folder.file("all.txt"), list);
  EXPECT_THAT(refusal_of({"split", folder.path(), "--train", folder.file("all.txt"), "--test",
                          files.file("test")}),
              ::testing::HasSubstr("different files"));
  EXPECT_EQ(read_file(folder.file("all.txt")), list);
}

}  // namespace
}  // namespace kopi::test
