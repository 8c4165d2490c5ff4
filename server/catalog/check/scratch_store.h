#pragma once

#include <memory>

#include "catalog/search/class_entries.h"
#include "core/support/scratch_directory.h"
#include "store/store.h"

namespace kopi {

// A database for the files that one check compares with. It vanishes with this object.
class ScratchStore {
 public:
  Store& store() { return *store_; }

 private:
  ScratchDirectory directory_;
  std::unique_ptr<Store> store_ =
      open_store(add_class, {.database = directory_.path() + "/against.db", .durable = false});
};

}  // namespace kopi
