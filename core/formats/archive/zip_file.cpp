#include "core/formats/archive/zip_file.h"

#include <fcntl.h>
#include <fmt/format.h>
#include <unicode/unistr.h>
#include <unistd.h>
#include <zip.h>

#include <cerrno>
#include <system_error>

#include "core/text/text.h"

namespace kopi {
namespace {

constexpr std::uint64_t kMaxInflated = std::uint64_t{4} << 30;
constexpr int kMaxZipDepth = 4;

[[noreturn]] void refuse_zip(std::string_view why) {
  throw InputError(
      fmt::format("the zip archive or workbook is damaged or cut short ({}); fetch it again, or "
                  "save the sheet as CSV",
                  why));
}

void check_file_count(std::uint64_t count) {
  if (count > kMaxFiles)
    throw LimitError(fmt::format("over the limit of {} files in one input", kMaxFiles));
}

// libzip loads the whole directory before it tells its length, which only Zip64 lets be large.
void check_zip64_count(const InputFile& file) {
  std::string tail(std::min<std::uint64_t>(file.size(), 1 << 17), '\0');
  file.file().read_at(file.size() - tail.size(), tail);
  const std::size_t locator = tail.rfind("PK\6\7");
  if (locator == tail.npos || locator < 56 || tail.compare(locator - 56, 4, "PK\6\6") != 0) return;
  std::uint64_t count = 0;
  for (std::size_t at = locator - 17; at >= locator - 24; --at)
    count = count << 8 | static_cast<unsigned char>(tail[at]);
  check_file_count(count);
}

zip_t* open_archive(const InputFile& file) {
  check_zip64_count(file);
  const int descriptor = fcntl(file.file().descriptor(), F_DUPFD_CLOEXEC, 0);
  if (descriptor < 0)
    throw std::system_error(errno, std::generic_category(), "cannot read the zip");
  int code = 0;
  if (zip_t* archive = zip_fdopen(descriptor, 0, &code)) return archive;
  close(descriptor);
  refuse_zip("its directory cannot be read");
}

// Windows writes names in its own code page, and may part folders with backslashes.
std::string name_of_entry(zip_t* archive, const zip_stat_t& status,
                          const std::optional<std::string>& encoding) {
  const std::string_view raw = zip_get_name(archive, status.index, ZIP_FL_ENC_RAW);
  const bool is_known = is_utf8(raw) || encoding;
  std::string name = status.name;
  if (!is_utf8(raw) && encoding) {
    name.clear();
    icu::UnicodeString(raw.data(), static_cast<int>(raw.size()), encoding->c_str())
        .toUTF8String(name);
  }
  for (std::size_t at = 0; at < name.size(); ++at) {
    // In Shift JIS, GBK and Big5 the byte of a backslash may be the second half of a letter.
    if (name[at] == '\\' && (is_known || at == 0 || is_ascii(name[at - 1]))) name[at] = '/';
  }
  return name;
}

}  // namespace

class ZipFile::Stream final : public ByteSource {
 public:
  Stream(ZipFile& owner, const Item& item)
      : owner_(owner),
        left_(item.size),
        file_(zip_fopen_index(owner.archive_.get(), item.index, 0), zip_fclose) {
    if (file_) return;
    if (zip_error_code_zip(zip_get_error(owner.archive_.get())) == ZIP_ER_COMPNOTSUPP)
      throw InputError(
          "the zip uses a rare kind of compression; unpack it, or zip it again with Deflate");
    refuse_zip(zip_strerror(owner.archive_.get()));
  }

  std::size_t read(std::span<char> buffer) override {
    const zip_int64_t count = zip_fread(file_.get(), buffer.data(), buffer.size());
    if (count < 0) refuse_zip(zip_file_strerror(file_.get()));
    if (static_cast<std::uint64_t>(count) > left_) refuse_zip("a file is larger than it says");
    left_ -= count;
    owner_.read_ += count;
    owner_.output_.report_progress();
    return count;
  }

 private:
  ZipFile& owner_;
  std::uint64_t left_;
  std::unique_ptr<zip_file_t, int (*)(zip_file_t*)> file_;
};

ZipFile::ZipFile(const InputFile& file, ParseOutput& output)
    : output_(output), archive_(open_archive(file), zip_discard) {
  if (output.unpacked.depth == kMaxZipDepth)
    throw LimitError(fmt::format("over the limit of {} zips inside each other", kMaxZipDepth));
  const auto count = static_cast<std::uint64_t>(zip_get_num_entries(archive_.get(), 0));
  check_file_count(output.unpacked.files += count);
  for (std::uint64_t index = 0; index < count; ++index) {
    zip_stat_t status;
    if (zip_stat_index(archive_.get(), index, 0, &status) != 0)
      refuse_zip(zip_strerror(archive_.get()));
    if (status.encryption_method != ZIP_EM_NONE)
      throw InputError("the zip is locked with a password; unpack it, or zip it again without one");
    charge(status.size);
    size_ += status.size;
    std::string name = name_of_entry(archive_.get(), status, output.options().encoding);
    if (!name.ends_with('/')) items_.push_back({std::move(name), status.size, index});
  }
  if (const std::uint64_t limit = output.options().limits.bytes; size_ > limit)
    refuse_inflated_size(limit);
  std::ranges::stable_sort(items_, [](const Item& a, const Item& b) { return a.name < b.name; });
  for (const Item& item : items_) by_name_.emplace(lowercase(item.name), &item);
  ++output.unpacked.depth;
}

ZipFile::~ZipFile() {
  --output_.unpacked.depth;
}

const ZipFile::Item* ZipFile::find(std::string_view name) const {
  const auto found = by_name_.find(lowercase(name));
  return found == by_name_.end() ? nullptr : found->second;
}

std::unique_ptr<ByteSource> ZipFile::open(const Item& item) {
  return std::make_unique<Stream>(*this, item);
}

void ZipFile::charge(std::uint64_t bytes) {
  if (bytes > kMaxInflated - output_.unpacked.bytes) refuse_inflated_size(kMaxInflated);
  output_.unpacked.bytes += bytes;
}

}  // namespace kopi
