#include "catalog/check/scratch_catalog.h"

#include <cerrno>
#include <cstdlib>
#include <filesystem>
#include <system_error>
#include <utility>

namespace kopi {

ScratchCatalog::Directory::Directory() : path(temporary_directory() + "/kopi-XXXXXX") {
  if (mkdtemp(path.data()) != nullptr) return;
  throw std::system_error(errno, std::generic_category(),
                          "cannot create a directory in " + temporary_directory());
}

ScratchCatalog::Directory::~Directory() {
  std::error_code ignored;
  std::filesystem::remove_all(path, ignored);
}

ScratchCatalog::ScratchCatalog(CheckOptions options)
    : options_(std::move(options)),
      catalog_({.database = directory_.path + "/against.db", .durable = false},
               options_.read.limits.text_length) {}

const ReadNotes& ScratchCatalog::add(const std::string& name, const InputFile& file,
                                     const Progress& progress) {
  ImportOptions import{
      .collection = name, .indexes = options_.search.indexes(), .read = options_.read};
  import.read.crops = false;
  import.read.corrections.clear();
  options_.against.push_back({name, catalog_.import(file, import, progress).notes});
  return options_.against.back().notes;
}

}  // namespace kopi
