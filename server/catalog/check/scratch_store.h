#pragma once

#include <memory>
#include <string>

#include "store/store.h"

namespace kopi {

// A database for the files that one check compares with. It vanishes with this object.
class ScratchStore {
 public:
  ScratchStore();

  Store& store() { return *store_; }

 private:
  struct Directory {
    Directory();
    ~Directory();
    Directory(const Directory&) = delete;
    Directory& operator=(const Directory&) = delete;

    std::string path;
  };

  Directory directory_;
  std::unique_ptr<Store> store_;
};

}  // namespace kopi
