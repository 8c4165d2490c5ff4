#include "support/files.h"

#include <cstdlib>
#include <fstream>
#include <sstream>
#include <stdexcept>

namespace kopi::test {

std::filesystem::path source_path(std::string_view relative) {
  return std::filesystem::path(KOPI_SOURCE_DIR) / relative;
}

std::optional<std::filesystem::path> corpus_path(std::string_view name) {
  std::filesystem::path path = source_path("../shared/corpora") / name;
  if (!std::filesystem::exists(path)) return std::nullopt;
  return path;
}

std::string read_file(const std::filesystem::path& path) {
  std::ifstream in(path, std::ios::binary);
  if (!in) throw std::runtime_error("cannot read " + path.string());
  std::ostringstream content;
  content << in.rdbuf();
  return content.str();
}

void write_file(const std::filesystem::path& path, std::string_view content) {
  std::ofstream out(path, std::ios::binary);
  if (!(out << content << std::flush)) throw std::runtime_error("cannot write " + path.string());
}

std::string as_list(std::span<const Grid> grids) {
  std::string text;
  for (const Grid& grid : grids) text += grid.text() + '\n';
  return text;
}

std::vector<Grid> read_list(const std::filesystem::path& path) {
  std::istringstream in(read_file(path));
  std::vector<Grid> grids;
  for (std::string line; std::getline(in, line);) {
    if (line.size() > 1 && line[0] != '#') grids.push_back(Grid::parse(line.substr(0, kCells)));
  }
  return grids;
}

TempDirectory::TempDirectory() {
  std::string name = std::filesystem::temp_directory_path() / "kopi-test-XXXXXX";
  if (mkdtemp(name.data()) == nullptr) throw std::runtime_error("cannot create " + name);
  path_ = name;
}

TempDirectory::~TempDirectory() {
  std::error_code ignored;
  std::filesystem::remove_all(path_, ignored);
}

std::string TempDirectory::write(std::string_view name, std::string_view content) const {
  write_file(path_ / name, content);
  return file(name);
}

}  // namespace kopi::test
