#include "core/text/decoding.h"

#include <fmt/core.h>
#include <zlib.h>

#include <array>
#include <new>
#include <string>

#include "core/text/text.h"

namespace kopi {
namespace {

using namespace std::string_view_literals;

constexpr std::size_t kDecodingChunk = 1 << 15;

// Shows the first bytes of a source before they are read.
class HeadedSource final : public ByteSource {
 public:
  explicit HeadedSource(ByteSource& source) : source_(source) {
    std::size_t size = 0;
    while (size < held_.size() && !ended_) {
      const std::size_t count = source_.read(std::span(held_).subspan(size));
      ended_ = count == 0;
      size += count;
    }
    head_ = {held_.data(), size};
  }

  std::string_view head() const { return head_; }

  bool skip(std::string_view mark) {
    if (!head_.starts_with(mark)) return false;
    head_.remove_prefix(mark.size());
    return true;
  }

  std::size_t read(std::span<char> buffer) override {
    if (head_.empty()) return ended_ ? 0 : source_.read(buffer);
    const std::size_t count = head_.copy(buffer.data(), buffer.size());
    head_.remove_prefix(count);
    return count;
  }

 private:
  ByteSource& source_;
  std::array<char, 8> held_{};
  std::string_view head_;
  bool ended_ = false;
};

class BoundedSource final : public ByteSource {
 public:
  BoundedSource(ByteSource& source, std::uint64_t limit) : source_(source), limit_(limit) {}

  std::size_t read(std::span<char> buffer) override {
    const std::size_t count = source_.read(buffer);
    total_ += count;
    if (total_ > limit_) {
      throw LimitError(
          fmt::format("the file, uncompressed, is over the limit of {} bytes; split it", limit_));
    }
    return count;
  }

 private:
  ByteSource& source_;
  std::uint64_t limit_;
  std::uint64_t total_ = 0;
};

class GzipSource final : public ByteSource {
 public:
  explicit GzipSource(ByteSource& source) : source_(source) {
    if (inflateInit2(&stream_, MAX_WBITS + 16) != Z_OK) throw std::bad_alloc();
  }
  ~GzipSource() override { inflateEnd(&stream_); }
  GzipSource(const GzipSource&) = delete;
  GzipSource& operator=(const GzipSource&) = delete;

  std::size_t read(std::span<char> buffer) override {
    const auto room = static_cast<uInt>(std::min<std::size_t>(buffer.size(), 1 << 30));
    stream_.next_out = reinterpret_cast<Bytef*>(buffer.data());
    stream_.avail_out = room;
    while (stream_.avail_out == room && refill()) {
      const int status = inflate(&stream_, Z_NO_FLUSH);
      if (status != Z_OK && status != Z_STREAM_END) {
        throw InputError("the gzip data is damaged; with curl, send it with --data-binary");
      }
      // A gzip file may be several members, end to end.
      between_members_ = status == Z_STREAM_END;
      if (between_members_) inflateReset(&stream_);
    }
    return room - stream_.avail_out;
  }

 private:
  bool refill() {
    if (stream_.avail_in != 0) return true;
    stream_.next_in = reinterpret_cast<Bytef*>(input_.data());
    stream_.avail_in = source_.read(input_);
    if (stream_.avail_in == 0 && !between_members_) {
      throw InputError("the gzip data is cut short; with curl, send it with --data-binary");
    }
    return stream_.avail_in != 0;
  }

  ByteSource& source_;
  z_stream stream_{};
  std::array<char, kDecodingChunk> input_{};
  bool between_members_ = false;
};

class Utf16Source final : public ByteSource {
 public:
  Utf16Source(ByteSource& source, bool big_endian) : source_(source), big_endian_(big_endian) {}

  std::size_t read(std::span<char> buffer) override {
    while (unread_.empty()) {
      if (!convert_more()) return 0;
    }
    const std::size_t count = unread_.copy(buffer.data(), buffer.size());
    unread_.remove_prefix(count);
    return count;
  }

 private:
  bool convert_more() {
    const std::size_t count = source_.read(input_);
    if (count == 0 && (first_byte_ >= 0 || high_surrogate_ != 0)) {
      throw InputError("the UTF-16 text is cut short; with curl, send it with --data-binary");
    }
    converted_.clear();
    for (const unsigned char byte : std::span(input_).first(count)) {
      if (first_byte_ >= 0)
        add_unit(big_endian_ ? first_byte_ << 8 | byte : byte << 8 | first_byte_);
      first_byte_ = first_byte_ >= 0 ? -1 : byte;
    }
    unread_ = converted_;
    return count != 0;
  }

  void add_unit(char32_t unit) {
    const bool low = (unit & 0xFC00) == 0xDC00;
    if (low != (high_surrogate_ != 0)) throw InputError("the UTF-16 text is damaged");
    if ((unit & 0xFC00) == 0xD800) {
      high_surrogate_ = unit;
      return;
    }
    append_utf8(low ? 0x10000 + ((high_surrogate_ & 0x3FF) << 10 | (unit & 0x3FF)) : unit,
                converted_);
    high_surrogate_ = 0;
  }

  ByteSource& source_;
  bool big_endian_;
  std::array<char, kDecodingChunk> input_{};
  int first_byte_ = -1;
  char32_t high_surrogate_ = 0;
  std::string converted_;
  std::string_view unread_;
};

void refuse_binary(std::string_view head) {
  struct Signature {
    std::string_view start;
    const char* cause;
  };
  constexpr const char* kPacked =
      "this kind of compression is not supported; unpack it or use gzip";
  constexpr const char* kImage = "this is an image; kopi reads puzzles from text";
  constexpr const char* kUtf32 = "UTF-32 text is not supported; save it as UTF-8";
  static constexpr Signature kSignatures[] = {
      {"PK\3\4", "this is a zip archive or a workbook; unpack it, or save the sheet as CSV"},
      {"\xD0\xCF\x11\xE0", "this is an Office file; save it as CSV or text"},
      {"%PDF-", "this is a PDF file; kopi reads puzzles from text"},
      {"PAR1\x15", "this is a Parquet file; save it as CSV or JSON Lines"},
      {"SQLite f", "this is a database, not a file of puzzles; export its puzzles first"},
      {"\x89PNG", kImage},
      {"\xFF\xD8\xFF", kImage},
      {"BZh91AY", kPacked},
      {"\xFD"
       "7zXZ",
       kPacked},
      {"7z\xBC\xAF", kPacked},
      {"\x28\xB5\x2F\xFD", kPacked},
      {"\x1F\x8B", "the file is compressed twice; unpack it once"},
      {"\xFF\xFE\0\0"sv, kUtf32},
      {"\0\0\xFE\xFF"sv, kUtf32}};
  for (const Signature& signature : kSignatures) {
    if (head.starts_with(signature.start)) throw InputError(signature.cause);
  }
}

// UTF-16 without its mark shows in the zero halves of its first characters.
bool has_zero_halves(std::string_view head, std::size_t half) {
  return head.size() >= 4 && head[half] == 0 && head[half + 2] == 0 && head[1 - half] != 0 &&
         head[3 - half] != 0;
}

}  // namespace

ByteSource& DecodedSource::text() {
  if (!stages_.empty()) return *stages_.back();
  const auto add = [this](auto stage) -> auto& {
    auto& added = *stage;
    stages_.push_back(std::move(stage));
    return added;
  };
  if (add(std::make_unique<HeadedSource>(file_)).head().starts_with("\x1F\x8B")) {
    add(std::make_unique<GzipSource>(*stages_.back()));
  }
  add(std::make_unique<BoundedSource>(*stages_.back(), max_bytes_));
  HeadedSource& start = add(std::make_unique<HeadedSource>(*stages_.back()));
  refuse_binary(start.head());
  if (start.skip("\xFF\xFE") || has_zero_halves(start.head(), 1)) {
    add(std::make_unique<Utf16Source>(start, false));
  } else if (start.skip("\xFE\xFF") || has_zero_halves(start.head(), 0)) {
    add(std::make_unique<Utf16Source>(start, true));
  } else {
    while (start.skip("\xEF\xBB\xBF")) had_utf8_mark_ = true;
  }
  return *stages_.back();
}

}  // namespace kopi
