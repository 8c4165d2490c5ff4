#pragma once

#include <filesystem>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "core/grid/grid.h"

namespace kopi::test {

// A path below the root of the repository.
std::filesystem::path source_path(std::string_view relative);

// A public collection from ../shared/corpora, if that is there. Tests skip without it.
std::optional<std::filesystem::path> corpus_path(std::string_view name);

std::string read_file(const std::filesystem::path& path);
void write_file(const std::filesystem::path& path, std::string_view content);

// One grid a line.
std::string as_list(std::span<const Grid> grids);
// The first 81 characters of each line that is neither empty nor a comment.
std::vector<Grid> read_list(const std::filesystem::path& path);

// A new directory, removed with its content when this goes.
class TempDirectory {
 public:
  TempDirectory();
  ~TempDirectory();
  TempDirectory(const TempDirectory&) = delete;
  TempDirectory& operator=(const TempDirectory&) = delete;

  const std::filesystem::path& path() const { return path_; }
  std::string file(std::string_view name) const { return path_ / name; }
  // Writes a file and returns its path.
  std::string write(std::string_view name, std::string_view content) const;

 private:
  std::filesystem::path path_;
};

}  // namespace kopi::test
