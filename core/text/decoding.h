// The one place where a file's bytes become text. ICU does the work.
#pragma once

#include <unicode/ucnv.h>

#include <array>
#include <optional>
#include <string>
#include <string_view>

#include "core/support/error.h"
#include "core/text/text_input.h"

namespace kopi {

// The standard name of an encoding; throws InputError if there is no such encoding.
std::string parse_encoding(std::string_view name);

// Gives `bytes`, which must outlive it, as UTF-8 without a byte-order mark. The encoding is that of
// the mark, else the stated one, else an XML declaration's, else UTF-8. Bytes that it cannot decode
// come out as invalid UTF-8, so that they spoil only the field that has them.
class DecodedSource final : public ByteSource {
 public:
  DecodedSource(TextInput& bytes, const std::optional<std::string>& stated);

  std::size_t read(std::span<char> buffer) override;

  // What to say of such bytes.
  Diagnostic undecodable() const;

  // For writing the text again: its mark, and a piece of it. UTF-16 and UTF-32 become UTF-8.
  std::string_view mark() const { return had_mark_ && encoding_ == "UTF-8" ? "\xEF\xBB\xBF" : ""; }
  void encode(std::string_view text, const ByteSink& out) const;

 private:
  TextInput& bytes_;
  bool had_mark_ = false;
  std::string encoding_;
  icu::LocalUConverterPointer from_;
  icu::LocalUConverterPointer to_;
  std::array<UChar, 1024> pivot_{};
  UChar* pivot_source_ = pivot_.data();
  UChar* pivot_target_ = pivot_.data();
  bool flushed_ = false;
};

}  // namespace kopi
