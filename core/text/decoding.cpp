#include "core/text/decoding.h"

#include <fmt/format.h>
#include <unicode/ucsdet.h>
#include <unicode/unistr.h>

#include <utility>

#include "core/text/text.h"

namespace kopi {
namespace {

constexpr std::size_t kEncodingSample = 1 << 14;
constexpr std::string_view kDefaultEncoding = "windows-1252";

// Empty for an unknown name. ICU would open such a name as the path of a converter.
std::string standard_name(std::string_view name) {
  UErrorCode status = U_ZERO_ERROR;
  const char* known = ucnv_getAlias(std::string(name).c_str(), 0, &status);
  if (known == nullptr) return {};
  for (const char* standard : {"MIME", "IANA", "WINDOWS"}) {
    const char* usual = ucnv_getStandardName(std::string(name).c_str(), standard, &status);
    if (usual != nullptr) return usual;
  }
  return known;
}

// Short of certainty, the detector takes "Muñoz" among digits for Polish, and "Café" for UTF-16.
std::string detected_encoding(std::string_view sample) {
  UErrorCode status = U_ZERO_ERROR;
  const icu::LocalUCharsetDetectorPointer detector(ucsdet_open(&status));
  ucsdet_setText(detector.getAlias(), sample.data(), static_cast<int>(sample.size()), &status);
  const UCharsetMatch* match = ucsdet_detect(detector.getAlias(), &status);
  const bool certain = match != nullptr && ucsdet_getConfidence(match, &status) == 100;
  return std::string(certain ? ucsdet_getName(match, &status) : kDefaultEncoding);
}

std::string declared_encoding(std::string_view head) {
  if (!head.starts_with("<?xml")) return {};
  const auto words = split_words(head.substr(0, head.find('>')), " \t\r\n=\"'");
  const auto name = std::find(words.begin(), words.end(), "encoding");
  return words.end() - name > 1 ? standard_name(name[1]) : "";
}

std::size_t ascii_length(std::string_view text) {
  // Lists are all ASCII, and only this form of the test is vectorised.
  char all = 0;
  for (const char c : text) all = static_cast<char>(all | c);
  if (is_ascii(all)) return text.size();
  return std::find_if_not(text.begin(), text.end(), is_ascii) - text.begin();
}

}  // namespace

std::string parse_encoding(std::string_view name) {
  std::string known = standard_name(name);
  UErrorCode status = U_ZERO_ERROR;
  if (!known.empty()) ucnv_close(ucnv_open(known.c_str(), &status));
  if (!known.empty() && status <= U_ZERO_ERROR) return known;
  throw InputError(fmt::format(
      "unknown encoding {}; use a name such as utf-8, windows-1251 or shift_jis", excerpt(name)));
}

std::string encoded(std::string_view text, const std::string& encoding) {
  const icu::UnicodeString wide = icu::UnicodeString::fromUTF8(text);
  std::string bytes(wide.extract(0, wide.length(), nullptr, 0, encoding.c_str()), '\0');
  wide.extract(0, wide.length(), bytes.data(), bytes.size(), encoding.c_str());
  return bytes;
}

DecodedSource::DecodedSource(TextInput& bytes, const std::optional<std::string>& stated,
                             Listener listener)
    : bytes_(bytes), listener_(std::move(listener)) {
  const std::string_view head = bytes_.ahead(256).substr(0, 256);
  UErrorCode status = U_ZERO_ERROR;
  int length = 0;
  const char* marked =
      ucnv_detectUnicodeSignature(head.data(), static_cast<int>(head.size()), &length, &status);
  if (marked != nullptr) {
    // Files that were joined or saved twice repeat their mark.
    const std::string mark(head.substr(0, length));
    while (bytes_.ahead(length).starts_with(mark)) bytes_.pass(length, 0);
    had_mark_ = true;
    choose(marked, false);
  } else if (stated) {
    choose(parse_encoding(*stated), false);
  } else if (const std::string declared = declared_encoding(head);
             !declared.empty() && !declared.starts_with("UTF")) {
    choose(parse_encoding(declared), false);
  } else if (contains(head.substr(0, 2), '\0')) {
    choose(detected_encoding(head), true);
  }
}

void DecodedSource::choose(std::string_view encoding, bool assumed) {
  // As in browsers: text that is called Latin-1 has the quotes and dashes of Windows.
  encoding_ = encoding == "ISO-8859-1" ? kDefaultEncoding : encoding;
  if (encoding_ == "UTF-8") return;
  UErrorCode status = U_ZERO_ERROR;
  from_.adoptInstead(ucnv_open(encoding_.c_str(), &status));
  to_.adoptInstead(ucnv_open("UTF-8", &status));
  ucnv_setToUCallBack(from_.getAlias(), UCNV_TO_U_CALLBACK_STOP, nullptr, nullptr, nullptr,
                      &status);
  if (status > U_ZERO_ERROR)
    throw InputError(encoding_ + " text is not supported; save it as UTF-8");
  if (listener_ && !encoding_.starts_with("UTF")) listener_(encoding_, assumed);
}

std::size_t DecodedSource::read(std::span<char> buffer) {
  if (encoding_.empty()) {
    const std::string_view next = bytes_.ahead(1).substr(0, buffer.size());
    const std::size_t plain = ascii_length(next);
    if (plain != 0 || next.empty()) return bytes_.read(buffer.first(plain));
    const std::string_view sample = bytes_.ahead(kEncodingSample).substr(0, kEncodingSample);
    const std::string_view word(sample.begin(),
                                std::find_if(sample.begin(), sample.end(), is_ascii));
    choose(is_utf8(word) ? "UTF-8" : detected_encoding(sample), true);
  }
  return from_.isValid() != 0 ? convert(buffer) : bytes_.read(buffer);
}

std::size_t DecodedSource::convert(std::span<char> buffer) {
  char* target = buffer.data();
  while (target == buffer.data() && !flushed_) {
    const std::string_view next = bytes_.ahead(1);
    const char* source = next.data();
    UErrorCode status = U_ZERO_ERROR;
    ucnv_convertEx(to_.getAlias(), from_.getAlias(), &target, buffer.data() + buffer.size(),
                   &source, next.data() + next.size(), pivot_.data(), &pivot_source_,
                   &pivot_target_, pivot_.data() + pivot_.size(), 0,
                   static_cast<UBool>(next.empty()), &status);
    bytes_.pass(source - next.data(), 0);
    if (status == U_BUFFER_OVERFLOW_ERROR) break;
    if (status > U_ZERO_ERROR) {
      throw InputError(fmt::format(
          "the {} text is {}", encoding_.starts_with("UTF-16") ? "UTF-16" : encoding_,
          status == U_TRUNCATED_CHAR_FOUND ? "cut short" : "damaged, or in another encoding"));
    }
    flushed_ = next.empty();
  }
  return target - buffer.data();
}

}  // namespace kopi
