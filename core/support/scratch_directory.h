#pragma once

#include <sys/types.h>

#include <string>

namespace kopi {

// A private temporary directory, for files that need names. It goes with this object, or with the
// process however that ends. Throws std::system_error.
class ScratchDirectory {
 public:
  ScratchDirectory();
  ~ScratchDirectory();
  ScratchDirectory(const ScratchDirectory&) = delete;
  ScratchDirectory& operator=(const ScratchDirectory&) = delete;

  const std::string& path() const { return path_; }

 private:
  std::string path_;
  int lifeline_ = -1;  // A pipe to a child that removes the directory once this is closed.
  pid_t child_ = 0;
};

}  // namespace kopi
