#include "catalog/check/scratch_store.h"

#include <cerrno>
#include <cstdlib>
#include <filesystem>
#include <system_error>

#include "catalog/search/class_entries.h"
#include "core/support/file.h"

namespace kopi {

ScratchStore::Directory::Directory() : path(temporary_directory() + "/kopi-XXXXXX") {
  if (mkdtemp(path.data()) != nullptr) return;
  throw std::system_error(errno, std::generic_category(),
                          "cannot create a directory in " + temporary_directory());
}

ScratchStore::Directory::~Directory() {
  std::error_code ignored;
  std::filesystem::remove_all(path, ignored);
}

ScratchStore::ScratchStore()
    : store_(
          open_store(add_class, {.database = directory_.path + "/against.db", .durable = false})) {}

}  // namespace kopi
