#include <zlib.h>

#include <new>

#include "core/formats/source.h"

namespace kopi {
namespace {

class GzipSource final : public ByteSource {
 public:
  explicit GzipSource(TextInput& packed) : packed_(packed) {
    if (inflateInit2(&stream_, MAX_WBITS + 16) != Z_OK) throw std::bad_alloc();
  }
  ~GzipSource() override { inflateEnd(&stream_); }
  GzipSource(const GzipSource&) = delete;
  GzipSource& operator=(const GzipSource&) = delete;

  std::size_t read(std::span<char> buffer) override {
    const auto room = static_cast<uInt>(std::min<std::size_t>(buffer.size(), 1 << 30));
    stream_.next_out = reinterpret_cast<Bytef*>(buffer.data());
    stream_.avail_out = room;
    while (stream_.avail_out == room) {
      const std::string_view next = packed_.ahead(1);
      if (next.empty() && between_members_) break;
      if (next.empty()) throw InputError("the gzip data is cut short");
      // A gzip file may be several members end to end, and padded with zeros to a whole block.
      if (between_members_ && next[0] == 0) {
        packed_.pass(std::min(next.find_first_not_of('\0'), next.size()), 0);
        continue;
      }
      stream_.next_in = reinterpret_cast<Bytef*>(const_cast<char*>(next.data()));
      stream_.avail_in = next.size();
      const int status = inflate(&stream_, Z_NO_FLUSH);
      if (status != Z_OK && status != Z_STREAM_END)
        throw InputError(Diagnostic{"damaged_gzip", "the gzip data is damaged"});
      packed_.pass(next.size() - stream_.avail_in, 0);
      between_members_ = status == Z_STREAM_END;
      if (between_members_) inflateReset(&stream_);
    }
    return room - stream_.avail_out;
  }

 private:
  TextInput& packed_;
  z_stream stream_{};
  bool between_members_ = false;
};

}  // namespace

SourceFile::SourceFile(Input input, ParseOutput& output)
    : input_(input),
      output_(output),
      raw_(input.file != nullptr ? from_file_.emplace(*input.file) : *input.stream) {
  if (raw_.ahead(2).starts_with("\x1F\x8B")) gzip_ = std::make_unique<GzipSource>(raw_);
}

std::size_t SourceFile::read(std::span<char> buffer) {
  const std::size_t count = (gzip_ ? *gzip_ : raw_).read(buffer);
  output_.count_bytes(count);
  return count;
}

const InputFile& SourceFile::whole() {
  if (input_.file != nullptr && !gzip_) return *input_.file;
  if (!copy_) copy_ = InputFile::copy_of(stream());
  return *copy_;
}

}  // namespace kopi
