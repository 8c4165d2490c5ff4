#include <gtest/gtest.h>
#include <sqlite3.h>

#include <filesystem>
#include <functional>
#include <utility>

#include "store/sqlite/connection.h"
#include "support/files.h"

namespace kopi::test {
namespace {

// Runs code at two moments of a connection's next checkpoint, from within its file's methods.
class CheckpointHooks {
 public:
  static inline std::function<void()> before_start;
  static inline std::function<void()> after_reading_the_log_header;

  explicit CheckpointHooks(sqlite::Connection& connection) {
    sqlite3_file_control(connection.handle(), "main", SQLITE_FCNTL_FILE_POINTER,
                         static_cast<void*>(&file_));
    original_ = file_->pMethods;
    hooked_ = *original_;
    hooked_.xShmLock = [](sqlite3_file* file, int lock, int count, int flags) {
      constexpr int kCheckpointLock = 1;
      if (lock == kCheckpointLock && before_start) std::exchange(before_start, {})();
      return original_->xShmLock(file, lock, count, flags);
    };
    // A checkpoint calls this if the header that it has read was changed by another connection.
    hooked_.xUnfetch = [](sqlite3_file* file, sqlite3_int64 offset, void* page) {
      if (!before_start && after_reading_the_log_header) {
        std::exchange(after_reading_the_log_header, {})();
      }
      return original_->xUnfetch(file, offset, page);
    };
    file_->pMethods = &hooked_;
  }
  ~CheckpointHooks() { file_->pMethods = original_; }

 private:
  static inline const sqlite3_io_methods* original_ = nullptr;
  sqlite3_io_methods hooked_{};
  sqlite3_file* file_ = nullptr;
};

// The order of events that SQLite's documentation gives for its WAL-reset bug.
TEST(SqliteCheckpoint, LosesNoCommitToAWriterThatStartsTheLogAgain) {
  const TempDirectory directory;
  const std::string path = directory.write("kopi.db", "");
  sqlite::Connection first(path, {.durable = false});
  first.run_script("PRAGMA journal_mode = WAL; CREATE TABLE commits (filler)");
  sqlite::Connection second(path, {.durable = false});
  sqlite3_busy_handler(second.handle(), nullptr, nullptr);
  int committed = 0;
  const auto try_to_commit = [&] {
    const char* const sql = "INSERT INTO commits VALUES (0)";
    if (sqlite3_exec(second.handle(), sql, nullptr, nullptr, nullptr) == SQLITE_OK) ++committed;
  };

  const CheckpointHooks hooks(first);
  CheckpointHooks::before_start = [&] {
    try_to_commit();
    sqlite3_wal_checkpoint(second.handle(), "main");
  };
  CheckpointHooks::after_reading_the_log_header = try_to_commit;
  constexpr int kFiller = 5'000'000;
  first.run("INSERT INTO commits VALUES (zeroblob(?))", kFiller);
  EXPECT_FALSE(CheckpointHooks::before_start) << "no checkpoint was made";
  EXPECT_GT(std::filesystem::file_size(path), kFiller);

  try_to_commit();
  EXPECT_GT(committed, 0);
  EXPECT_EQ(sqlite::Connection(path).integer("SELECT count(*) FROM commits"), 1 + committed);
}

}  // namespace
}  // namespace kopi::test
