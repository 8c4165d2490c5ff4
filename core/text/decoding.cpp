#include "core/text/decoding.h"

#include <fmt/format.h>
#include <unicode/ucnv_cb.h>
#include <unicode/unistr.h>

#include "core/text/text.h"

namespace kopi {
namespace {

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

std::string declared_encoding(std::string_view head) {
  const auto words = split_words(head.substr(0, head.find('>')), " \t\r\n=\"'");
  const auto name = std::find(words.begin(), words.end(), "encoding");
  const std::string declared =
      head.starts_with("<?xml") && words.end() - name > 1 ? standard_name(name[1]) : "";
  // A declaration that reads as ASCII is not in UTF-16, whatever it says.
  return declared.empty() || declared.starts_with("UTF") ? "UTF-8" : declared;
}

// Writes half a surrogate pair, for which the UTF-8 converter then writes its substitute.
void mark_undecodable(const void* /*context*/, UConverterToUnicodeArgs* arguments,
                      const char* /*bytes*/, std::int32_t /*length*/,
                      UConverterCallbackReason reason, UErrorCode* status) {
  if (reason > UCNV_IRREGULAR || *status == U_TRUNCATED_CHAR_FOUND) return;
  *status = U_ZERO_ERROR;
  const UChar half = 0xDC00;
  ucnv_cbToUWriteUChars(arguments, &half, 1, 0, status);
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

DecodedSource::DecodedSource(TextInput& bytes, const std::optional<std::string>& stated)
    : bytes_(bytes) {
  const std::string_view head = bytes_.ahead(256).substr(0, 256);
  UErrorCode status = U_ZERO_ERROR;
  int length = 0;
  const char* marked =
      ucnv_detectUnicodeSignature(head.data(), static_cast<int>(head.size()), &length, &status);
  had_mark_ = marked != nullptr;
  encoding_ = had_mark_ ? marked : parse_encoding(stated ? *stated : declared_encoding(head));
  // Files that were joined or saved twice repeat their mark.
  const std::string mark(head.substr(0, length));
  while (had_mark_ && bytes_.ahead(length).starts_with(mark)) bytes_.pass(length, 0);
  // As in browsers: text that is called Latin-1 has the quotes and dashes of Windows.
  if (encoding_ == "ISO-8859-1") encoding_ = "windows-1252";
  if (encoding_ == "UTF-8") return;
  from_.adoptInstead(ucnv_open(encoding_.c_str(), &status));
  to_.adoptInstead(ucnv_open("UTF-8", &status));
  ucnv_setToUCallBack(from_.getAlias(), mark_undecodable, nullptr, nullptr, nullptr, &status);
  ucnv_setSubstChars(to_.getAlias(), "\xFF", 1, &status);
  if (status > U_ZERO_ERROR)
    throw InputError(encoding_ + " text is not supported; save it as UTF-8");
}

Diagnostic DecodedSource::undecodable() const {
  const std::string message = "some text is not valid " + encoding_;
  if (had_mark_) return {"undecodable_text", message + ", which the file's byte-order mark names"};
  if (encoding_ != "UTF-8")
    return {"undecodable_text", message, {"encoding", "", "must name the file's own encoding"}};
  return {"undecodable_text",
          message,
          {"encoding", "windows-1252", "reads it as Western European, the likely one"}};
}

void DecodedSource::encode(std::string_view text, const ByteSink& out) const {
  if (encoding_.starts_with("UTF")) return out(text);
  if (!is_utf8(text)) throw InputError(undecodable());
  const icu::UnicodeString wide = icu::UnicodeString::fromUTF8(text);
  std::string bytes(wide.extract(0, wide.length(), nullptr, 0, encoding_.c_str()), '\0');
  wide.extract(0, wide.length(), bytes.data(), bytes.size(), encoding_.c_str());
  out(bytes);
}

std::size_t DecodedSource::read(std::span<char> buffer) {
  if (from_.isValid() == 0) return bytes_.read(buffer);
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
    if (status > U_ZERO_ERROR) throw InputError("the " + encoding_ + " text is cut short");
    flushed_ = next.empty();
  }
  return target - buffer.data();
}

}  // namespace kopi
