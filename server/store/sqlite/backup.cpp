#include <fcntl.h>
#include <sqlite3.h>
#include <unistd.h>

#include <cerrno>
#include <cstdlib>
#include <filesystem>
#include <system_error>

#include "store/sqlite/sqlite_store.h"

namespace kopi::sqlite {
namespace {

[[noreturn]] void fail_to_write(const std::string& destination) {
  throw std::system_error(errno, std::generic_category(), "cannot write " + destination);
}

// A file beside the destination, removed unless it has been renamed.
class PartialBackup {
 public:
  explicit PartialBackup(const std::string& destination)
      : path_(std::filesystem::absolute(destination + ".partial-XXXXXX")) {
    const int descriptor = mkstemp(path_.data());
    if (descriptor < 0) fail_to_write(destination);
    close(descriptor);
  }
  ~PartialBackup() { unlink(path_.c_str()); }
  PartialBackup(const PartialBackup&) = delete;
  PartialBackup& operator=(const PartialBackup&) = delete;

  const std::string& path() const { return path_; }

 private:
  std::string path_;
};

void copy_pages(Connection& source, Connection& target, const Progress& progress) {
  // Without a transaction of its own, the copy would start again after every write.
  const Transaction snapshot(source, Transaction::Mode::kRead);
  source.integer("SELECT 1 FROM totals");
  const std::unique_ptr<sqlite3_backup, int (*)(sqlite3_backup*)> backup(
      sqlite3_backup_init(target.handle(), "main", source.handle(), "main"), sqlite3_backup_finish);
  if (!backup) target.check(sqlite3_errcode(target.handle()));
  for (int code = SQLITE_OK; (code = sqlite3_backup_step(backup.get(), 1024)) != SQLITE_DONE;) {
    if (code == SQLITE_FULL) throw StoreError(StoreError::Kind::kFull, "no room for the backup");
    target.check(code);
    const int pages = sqlite3_backup_pagecount(backup.get());
    progress.report(
        {"copying", 0, Progress::share(pages - sqlite3_backup_remaining(backup.get()), pages)});
  }
}

void sync_directory_of(const std::string& file) {
  const std::filesystem::path directory = std::filesystem::absolute(file).parent_path();
  const int descriptor = open(directory.c_str(), O_RDONLY | O_CLOEXEC);
  if (descriptor < 0) fail_to_write(file);
  const bool synced = fsync(descriptor) == 0;
  close(descriptor);
  if (!synced) fail_to_write(file);
}

}  // namespace

// `destination` appears only once it is whole and on disk.
void SqliteStore::backup(const std::string& destination, const Progress& progress) {
  // A log left by an older database of that name would be replayed into the backup.
  for (const std::string& name : {destination, destination + "-wal"}) {
    if (std::filesystem::exists(name))
      throw StoreError::refused(name + " exists; a backup never overwrites");
  }
  const PartialBackup partial(destination);
  {
    Connection target(partial.path(), {});
    copy_pages(*readers_.lease(), target, progress);
  }
  if (rename(partial.path().c_str(), destination.c_str()) != 0) fail_to_write(destination);
  sync_directory_of(destination);
}

}  // namespace kopi::sqlite
