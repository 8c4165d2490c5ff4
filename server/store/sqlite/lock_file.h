#pragma once

#include <cstdint>
#include <string>

namespace kopi::sqlite {

// Locks on the file DATABASE-lock, by which processes and threads take turns. Each object is a
// party of its own. The kernel drops a lock when its holder dies, which is how the leavings of a
// crash are told from work that is still going on.
class LockFile {
 public:
  enum class Lock : std::uint8_t {
    kSchema,   // Held while the database is set up or migrated.
    kBulk,     // Held by the one import, deletion or reindexing that may run at a time.
    kWaiting,  // Shared by single writes, to ask bulk work for a turn.
  };

  explicit LockFile(const std::string& database);
  ~LockFile();
  LockFile(const LockFile&) = delete;
  LockFile& operator=(const LockFile&) = delete;

  void take(Lock lock);
  bool try_take(Lock lock);
  void share(Lock lock);
  void release(Lock lock) noexcept;
  bool held_by_another(Lock lock);

 private:
  int descriptor_;
};

}  // namespace kopi::sqlite
