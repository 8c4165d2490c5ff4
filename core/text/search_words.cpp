#include "core/text/search_words.h"

#include <unicode/normalizer2.h>
#include <unicode/uchar.h>
#include <unicode/unistr.h>

#include <new>
#include <utility>

#include "core/support/sorted.h"

namespace kopi {
namespace {

constexpr std::size_t kLongestWord = 100;

// In lower case, and with accents as characters of their own.
icu::UnicodeString decomposed(std::string_view text) {
  UErrorCode status = U_ZERO_ERROR;
  const auto* folding = icu::Normalizer2::getInstance(nullptr, "nfkc_cf", UNORM2_DECOMPOSE, status);
  if (U_FAILURE(status) != 0) throw std::bad_alloc();
  return folding->normalize(icu::UnicodeString::fromUTF8(text), status);
}

void append_plain(UChar32 letter, std::string& word) {
  // Unicode does not decompose these.
  static constexpr std::pair<char32_t, const char*> kPlain[] = {
      {U'æ', "ae"}, {U'ð', "d"}, {U'ø', "o"}, {U'þ', "th"}, {U'đ', "d"},
      {U'ħ', "h"},  {U'ı', "i"}, {U'ł', "l"}, {U'œ', "oe"}, {U'ŧ', "t"}};
  if (letter < 0x80) return word.push_back(static_cast<char>(letter));
  for (const auto& [special, plain] : kPlain) {
    if (special != static_cast<char32_t>(letter)) continue;
    word += plain;
    return;
  }
  icu::UnicodeString(letter).toUTF8String(word);
}

}  // namespace

std::string folded_case(std::string_view text) {
  std::string folded;
  return decomposed(text).toUTF8String(folded);
}

std::vector<std::string> search_words(std::string_view text) {
  const icu::UnicodeString folded = decomposed(text);
  std::vector<std::string> words;
  bool in_word = false;
  for (int at = 0; at < folded.length(); at = folded.moveIndex32(at, 1)) {
    const UChar32 c = folded.char32At(at);
    const std::uint32_t category = U_GET_GC_MASK(c);
    if (category == U_GC_MN_MASK && u_hasBinaryProperty(c, UCHAR_DIACRITIC) != 0) continue;
    if ((category & (U_GC_L_MASK | U_GC_N_MASK | U_GC_M_MASK)) == 0) {
      in_word = false;
      continue;
    }
    const bool alone = u_hasBinaryProperty(c, UCHAR_IDEOGRAPHIC) != 0;
    if (alone || !in_word) words.emplace_back();
    in_word = !alone;
    if (words.back().size() < kLongestWord) append_plain(c, words.back());
  }
  sort_distinct(words);
  return words;
}

}  // namespace kopi
