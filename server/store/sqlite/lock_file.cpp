#include "store/sqlite/lock_file.h"

#include <fcntl.h>
#include <fmt/format.h>
#include <sys/stat.h>
#include <unistd.h>

#include <cerrno>
#include <cstring>
#include <tuple>

#include "store/store_error.h"

namespace kopi::sqlite {
namespace {

struct flock byte_of(LockFile::Lock lock, short type) {
  struct flock range {};
  range.l_type = type;
  range.l_whence = SEEK_SET;
  range.l_start = static_cast<off_t>(lock);
  range.l_len = 1;
  return range;
}

[[noreturn]] void fail_on_lock_file() {
  const int error = errno;
  throw StoreError(
      error == ENOSPC ? StoreError::Kind::kFull : StoreError::Kind::kRefused,
      fmt::format("the database's lock file cannot be used: {}", std::strerror(error)));
}

// False if another party holds the lock.
bool lock_byte(int descriptor, int command, struct flock range) {
  while (fcntl(descriptor, command, &range) != 0) {
    if (errno == EAGAIN || errno == EACCES) return false;
    if (errno != EINTR) fail_on_lock_file();
  }
  return true;
}

}  // namespace

LockFile::LockFile(const std::string& database) {
  struct stat status {};
  if (stat(database.c_str(), &status) != 0) fail_on_lock_file();
  const std::string path = database + "-lock";
  descriptor_ =
      open(path.c_str(), O_RDWR | O_CREAT | O_CLOEXEC | O_NOFOLLOW, status.st_mode & 0666);
  if (descriptor_ < 0) fail_on_lock_file();
  // A command run by root must not lock the service's own user out.
  if (geteuid() == 0) std::ignore = fchown(descriptor_, status.st_uid, status.st_gid);
}

LockFile::~LockFile() {
  close(descriptor_);
}

void LockFile::take(Lock lock) {
  lock_byte(descriptor_, F_OFD_SETLKW, byte_of(lock, F_WRLCK));
}

bool LockFile::try_take(Lock lock) {
  return lock_byte(descriptor_, F_OFD_SETLK, byte_of(lock, F_WRLCK));
}

void LockFile::share(Lock lock) {
  lock_byte(descriptor_, F_OFD_SETLKW, byte_of(lock, F_RDLCK));
}

void LockFile::release(Lock lock) noexcept {
  struct flock range = byte_of(lock, F_UNLCK);
  fcntl(descriptor_, F_OFD_SETLK, &range);
}

bool LockFile::held_by_another(Lock lock) {
  struct flock range = byte_of(lock, F_WRLCK);
  if (fcntl(descriptor_, F_OFD_GETLK, &range) != 0) fail_on_lock_file();
  return range.l_type != F_UNLCK;
}

}  // namespace kopi::sqlite
