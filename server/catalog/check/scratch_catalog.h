#pragma once

#include <memory>
#include <string>

#include "catalog/catalog.h"

namespace kopi {

// Checks a file against other files, which go into a database that vanishes with this object.
class ScratchCatalog {
 public:
  // `options.read` applies to all the files, but for its crops and corrections.
  explicit ScratchCatalog(CheckOptions options);

  // Makes a collection of a file to compare with.
  const ReadNotes& add(const std::string& name, const InputFile& file, const Progress& progress);
  // As Catalog::check().
  std::unique_ptr<Report> check(const InputFile& file, const Progress& progress) {
    return catalog_.check(file, options_, progress);
  }

 private:
  struct Directory {
    Directory();
    ~Directory();
    Directory(const Directory&) = delete;
    Directory& operator=(const Directory&) = delete;

    std::string path;
  };

  CheckOptions options_;
  Directory directory_;
  Catalog catalog_;
};

}  // namespace kopi
