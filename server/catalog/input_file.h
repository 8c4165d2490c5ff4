#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>

#include "core/support/bytes.h"
#include "core/support/file.h"
#include "core/support/sha256.h"

namespace kopi {

// A whole input on disk, where it can be hashed before it is stored and read more than once.
// Failures throw std::system_error; a full disk has the code std::errc::no_space_on_device.
class InputFile {
 public:
  // An empty temporary file to append() an upload to. It vanishes with this object.
  InputFile();
  // A named file, or standard input for "-". A pipe is first copied to a temporary file.
  static InputFile open(const std::string& path);

  void append(std::string_view bytes);

  std::uint64_t size() const { return size_; }
  Digest sha256() const;

  // Reads the file from its start. The file must outlive it.
  class Source final : public ByteSource {
   public:
    explicit Source(const InputFile& input) : input_(input) {}
    std::size_t read(std::span<char> buffer) override;

   private:
    const InputFile& input_;
    std::uint64_t offset_ = 0;
  };

 private:
  InputFile(File file, std::uint64_t size);

  File file_;
  std::uint64_t size_ = 0;
};

}  // namespace kopi
