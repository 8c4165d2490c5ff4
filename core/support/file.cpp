#include "core/support/file.h"

#include <fcntl.h>
#include <sys/stat.h>
#include <unistd.h>

#include <cerrno>
#include <cstdlib>
#include <system_error>
#include <utility>

namespace kopi {
namespace {

// Repeats a system call that a signal interrupts, and throws if it fails.
template <typename Call>
auto checked_call(const char* action, const std::string& name, Call call) {
  auto result = call();
  while (result < 0 && errno == EINTR) result = call();
  if (result >= 0) return result;
  // To the user, a quota or a file size limit is a full disk.
  const int error = errno == EDQUOT || errno == EFBIG ? ENOSPC : errno;
  throw std::system_error(error, std::generic_category(), action + (" " + name));
}

}  // namespace

File::File(int descriptor, std::string name) : descriptor_(descriptor), name_(std::move(name)) {}

File::File(File&& other) noexcept
    : descriptor_(std::exchange(other.descriptor_, -1)), name_(std::move(other.name_)) {}

File& File::operator=(File&& other) noexcept {
  std::swap(descriptor_, other.descriptor_);
  std::swap(name_, other.name_);
  return *this;
}

File::~File() {
  if (descriptor_ > STDERR_FILENO) close(descriptor_);
}

File File::open(const std::string& path) {
  if (path == "-") return {STDIN_FILENO, "standard input"};
  const auto open_path = [&] { return ::open(path.c_str(), O_RDONLY | O_CLOEXEC); };
  return {checked_call("cannot open", path, open_path), path};
}

File File::standard_output() {
  return {STDOUT_FILENO, "standard output"};
}

File File::create(const std::string& path) {
  const auto create_path = [&] {
    return ::open(path.c_str(), O_WRONLY | O_CREAT | O_TRUNC | O_CLOEXEC, 0666);
  };
  return {checked_call("cannot create", path, create_path), path};
}

File File::temporary() {
  const std::string name = "a temporary file in " + temporary_directory();
  std::string path = temporary_directory() + "/kopi-XXXXXX";
  File file(checked_call("cannot create", name, [&] { return mkostemp(path.data(), O_CLOEXEC); }),
            name);
  unlink(path.c_str());
  return file;
}

std::size_t File::read(std::span<char> buffer) {
  return checked_call("cannot read", name_,
                      [&] { return ::read(descriptor_, buffer.data(), buffer.size()); });
}

std::size_t File::read_at(std::uint64_t offset, std::span<char> buffer) const {
  std::size_t filled = 0;
  while (filled < buffer.size()) {
    const std::size_t count = checked_call("cannot read", name_, [&] {
      return pread(descriptor_, &buffer[filled], buffer.size() - filled,
                   static_cast<off_t>(offset + filled));
    });
    if (count == 0) break;
    filled += count;
  }
  return filled;
}

void File::write(std::string_view bytes) {
  while (!bytes.empty()) {
    bytes.remove_prefix(checked_call(
        "cannot write", name_, [&] { return ::write(descriptor_, bytes.data(), bytes.size()); }));
  }
}

std::optional<std::uint64_t> File::size() const {
  struct stat status {};
  if (fstat(descriptor_, &status) != 0 || !S_ISREG(status.st_mode) ||
      lseek(descriptor_, 0, SEEK_CUR) != 0) {
    return std::nullopt;
  }
  return status.st_size;
}

std::string read_small_file(const std::string& path) {
  File file = File::open(path);
  std::string content;
  for (std::string piece(1 << 16, '\0'); const std::size_t count = file.read(piece);) {
    if (content.append(piece, 0, count).size() > 16 << 20)
      throw std::system_error(EFBIG, std::generic_category(), "cannot read " + path);
  }
  return content;
}

std::string temporary_directory() {
  const char* chosen = std::getenv("TMPDIR");
  if (chosen != nullptr && *chosen != '\0') return chosen;
  return access("/var/tmp", W_OK) == 0 ? "/var/tmp" : "/tmp";
}

}  // namespace kopi
