#include "core/formats/archive/zip_writer.h"

#include <unistd.h>
#include <zip.h>

#include <cerrno>
#include <memory>
#include <system_error>
#include <tuple>
#include <utility>

namespace kopi {
namespace {

// libzip itself writes only to a file with a name, which a crash would leave behind.
struct ZipOutput {
  File file = File::temporary();
  int error = 0;

  static zip_int64_t serve(void* self, void* data, zip_uint64_t size, zip_source_cmd_t command) {
    ZipOutput& output = *static_cast<ZipOutput*>(self);
    const int descriptor = output.file.descriptor();
    switch (command) {
      case ZIP_SOURCE_SUPPORTS:
        return ZIP_SOURCE_SUPPORTS_WRITABLE;
      case ZIP_SOURCE_WRITE:
        try {
          output.file.write({static_cast<const char*>(data), size});
          return static_cast<zip_int64_t>(size);
        } catch (const std::system_error& failure) {
          output.error = failure.code().value();
          return -1;
        }
      case ZIP_SOURCE_SEEK_WRITE: {
        const auto& place = *static_cast<const zip_source_args_seek_t*>(data);
        return lseek(descriptor, place.offset, place.whence) < 0 ? -1 : 0;
      }
      case ZIP_SOURCE_TELL_WRITE:
        return lseek(descriptor, 0, SEEK_CUR);
      case ZIP_SOURCE_ERROR: {
        const zip_error_t failure{ZIP_ER_WRITE, output.error};
        return zip_error_to_data(&failure, data, size);
      }
      default:
        return 0;
    }
  }
};

}  // namespace

Digest ZipWriter::add(std::string name, const std::function<void(const ByteSink&)>& write) {
  Entry entry{std::move(name), entries_.empty() ? 0 : entries_.back().start + entries_.back().size};
  Sha256 hash;
  write([&](std::string_view bytes) {
    content_.write(bytes);
    hash.update(bytes);
    entry.size += bytes.size();
  });
  entries_.push_back(std::move(entry));
  return hash.finish();
}

void ZipWriter::finish(const ByteSink& out) {
  ZipOutput output;
  const auto require = [&](bool succeeded) {
    if (succeeded) return;
    throw std::system_error(output.error != 0 ? output.error : EIO, std::generic_category(),
                            "cannot write the zip file");
  };
  zip_source_t* target = zip_source_function_create(ZipOutput::serve, &output, nullptr);
  std::unique_ptr<zip_t, void (*)(zip_t*)> archive(
      zip_open_from_source(target, ZIP_TRUNCATE, nullptr), zip_discard);
  if (!archive) zip_source_free(target);
  require(archive != nullptr);
  const std::string path = "/proc/self/fd/" + std::to_string(content_.descriptor());
  for (const auto& [name, start, size] : entries_) {
    // To libzip, a size of 0 means the rest of the file.
    zip_source_t* source = size == 0 ? zip_source_buffer(archive.get(), nullptr, 0, 0)
                                     : zip_source_file(archive.get(), path.c_str(), start,
                                                       static_cast<zip_int64_t>(size));
    const zip_int64_t index = zip_file_add(archive.get(), name.c_str(), source, ZIP_FL_ENC_UTF_8);
    if (index < 0) zip_source_free(source);
    constexpr zip_uint32_t kPlainFile = 0100644U << 16;
    require(index >= 0 && zip_file_set_external_attributes(archive.get(), index, 0, ZIP_OPSYS_UNIX,
                                                           kPlainFile) == 0);
  }
  require(zip_close(archive.get()) == 0);
  std::ignore = archive.release();
  std::string piece(1 << 16, '\0');
  for (std::uint64_t done = 0; !piece.empty(); done += piece.size()) {
    piece.resize(output.file.read_at(done, piece));
    if (!piece.empty()) out(piece);
  }
}

}  // namespace kopi
