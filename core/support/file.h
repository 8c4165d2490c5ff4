#pragma once

#include <cstdint>
#include <optional>
#include <span>
#include <string>
#include <string_view>

#include "core/support/bytes.h"

namespace kopi {

// An open file. Failures throw std::system_error, with a message that names the file.
class File final : public ByteSource {
 public:
  // For reading; "-" is standard input.
  static File open(const std::string& path);
  static File standard_output();
  // For writing. It replaces any file of that name.
  static File create(const std::string& path);
  // For writing and reading back, in temporary_directory(). It has no name, so a crash leaves
  // nothing behind.
  static File temporary();

  File(File&& other) noexcept;
  File& operator=(File&& other) noexcept;
  ~File() override;

  std::size_t read(std::span<char> buffer) override;
  // Thread-safe. Fills `buffer` unless the file ends first.
  std::size_t read_at(std::uint64_t offset, std::span<char> buffer) const;
  void write(std::string_view bytes);

  // Nothing unless this is a regular file that has not been read from.
  std::optional<std::uint64_t> size() const;

  int descriptor() const { return descriptor_; }

 private:
  File(int descriptor, std::string name);

  int descriptor_;
  std::string name_;
};

// All of a file, or of standard input for "-". It is refused beyond 16 MiB.
std::string read_small_file(const std::string& path);

// TMPDIR, else /var/tmp: /tmp is often held in memory, and these files can be large.
std::string temporary_directory();

}  // namespace kopi
