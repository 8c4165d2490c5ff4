#pragma once

#include <cstdint>
#include <functional>
#include <memory>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "core/support/bytes.h"
#include "core/support/file.h"
#include "core/support/sha256.h"

namespace kopi {

// The most files in a folder, or in a zip and the zips inside it.
inline constexpr std::size_t kMaxFiles = 100'000;

// A whole input on disk, where it can be hashed before it is stored and read more than once. It is
// one file, or a group of named files that count as one input, such as a folder.
// Failures throw std::system_error; a full disk has the code std::errc::no_space_on_device.
class InputFile {
 public:
  // An empty temporary file to append() an upload to. It vanishes with this object.
  InputFile();
  // A named file or folder, or standard input for "-". A pipe is first copied to a temporary file.
  static InputFile open(const std::string& path);
  // One path is as above. Several are a group, in the order given.
  static InputFile open_all(const std::vector<std::string>& paths);
  static InputFile copy_of(ByteSource& source);

  struct Member {
    std::string name;
    std::uint64_t size = 0;
    // Files are opened in turn, as a folder may have more than a process can hold open.
    std::function<std::shared_ptr<const InputFile>()> open;
    std::string folders;  // The path that was given, up to `name`. Only the digest takes it.

    static Member of(std::string name, InputFile file);
  };
  explicit InputFile(std::vector<Member> members);

  void append(std::string_view bytes);

  // For a group, these two cover all its files.
  std::uint64_t size() const { return size_; }
  Digest sha256() const;

  bool is_group() const { return !file_; }
  const std::vector<Member>& members() const { return members_; }

  // The rest is not for a group.
  const File& file() const { return file_.value(); }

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

  std::optional<File> file_;
  std::vector<Member> members_;
  std::uint64_t size_ = 0;
};

// The last part of each path, after as many of its folders as it takes to tell it from the others.
// Reports go to strangers, who need not know where the files lay.
std::vector<std::string> short_names(const std::vector<std::string>& paths);

}  // namespace kopi
