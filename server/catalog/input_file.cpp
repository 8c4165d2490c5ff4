#include "catalog/input_file.h"

#include <utility>
#include <vector>

namespace kopi {
namespace {

void read_through(ByteSource& source, const ByteSink& take) {
  std::vector<char> buffer(std::size_t{1} << 18);
  while (const std::size_t count = source.read(buffer)) take({buffer.data(), count});
}

}  // namespace

InputFile::InputFile() : file_(File::temporary()) {}

InputFile::InputFile(File file, std::uint64_t size) : file_(std::move(file)), size_(size) {}

InputFile InputFile::open(const std::string& path) {
  File file = File::open(path);
  if (const std::optional<std::uint64_t> size = file.size()) return {std::move(file), *size};
  InputFile copy;
  read_through(file, [&](std::string_view bytes) { copy.append(bytes); });
  return copy;
}

void InputFile::append(std::string_view bytes) {
  file_.write(bytes);
  size_ += bytes.size();
}

Digest InputFile::sha256() const {
  Sha256 hasher;
  Source source(*this);
  read_through(source, [&](std::string_view bytes) { hasher.update(bytes); });
  return hasher.finish();
}

std::size_t InputFile::Source::read(std::span<char> buffer) {
  // What is appended to a file after it was opened is not part of what was hashed.
  const std::size_t wanted = std::min<std::uint64_t>(buffer.size(), input_.size_ - offset_);
  const std::size_t count = input_.file_.read_at(offset_, buffer.first(wanted));
  offset_ += count;
  return count;
}

}  // namespace kopi
