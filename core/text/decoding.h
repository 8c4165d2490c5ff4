// The one place where a file's bytes become text. ICU does the work.
#pragma once

#include <unicode/ucnv.h>

#include <array>
#include <functional>
#include <optional>
#include <string>
#include <string_view>

#include "core/text/text_input.h"

namespace kopi {

// The standard name of an encoding; throws InputError if there is no such encoding.
std::string parse_encoding(std::string_view name);

// UTF-8 `text` in another encoding.
std::string encoded(std::string_view text, const std::string& encoding);

// Gives `bytes`, which must outlive it, as UTF-8 without a byte-order mark. The encoding is that of
// the mark, else the stated one, else an XML declaration's, else it is chosen at the first byte
// that is not ASCII. UTF-8 passes unchecked, so that a bad byte spoils only the field that has it.
class DecodedSource final : public ByteSource {
 public:
  // Hears of an encoding that is not Unicode, and whether it was only assumed.
  using Listener = std::function<void(const std::string& encoding, bool assumed)>;

  DecodedSource(TextInput& bytes, const std::optional<std::string>& stated, Listener listener = {});

  std::size_t read(std::span<char> buffer) override;

  bool had_utf8_mark() const { return had_mark_ && encoding_ == "UTF-8"; }

 private:
  void choose(std::string_view encoding, bool assumed);
  std::size_t convert(std::span<char> buffer);

  TextInput& bytes_;
  Listener listener_;
  bool had_mark_ = false;
  std::string encoding_;  // Empty while all has been ASCII.
  icu::LocalUConverterPointer from_;
  icu::LocalUConverterPointer to_;
  std::array<UChar, 1024> pivot_{};
  UChar* pivot_source_ = pivot_.data();
  UChar* pivot_target_ = pivot_.data();
  bool flushed_ = false;
};

}  // namespace kopi
