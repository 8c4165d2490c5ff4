#include "core/text/html.h"

#include <unicode/normalizer2.h>
#include <unicode/unistr.h>

#include <charconv>
#include <map>

#include "core/text/text.h"

namespace kopi {
namespace {

// Empty for an unknown name.
icu::UnicodeString entity(std::string_view name) {
  static const std::map<std::string_view, UChar32> kSigns{
      {"amp", '&'},     {"lt", '<'},     {"gt", '>'},     {"quot", '"'},   {"apos", '\''},
      {"nbsp", ' '},    {"copy", U'©'},  {"reg", U'®'},   {"szlig", U'ß'}, {"oslash", U'ø'},
      {"Oslash", U'Ø'}, {"aelig", U'æ'}, {"ndash", U'–'}, {"mdash", U'—'}, {"hellip", U'…'},
      {"lsquo", U'‘'},  {"rsquo", U'’'}, {"ldquo", U'“'}, {"rdquo", U'”'}};
  static const std::map<std::string_view, UChar32> kAccents{
      {"grave", 0x300}, {"acute", 0x301}, {"circ", 0x302}, {"tilde", 0x303},
      {"uml", 0x308},   {"ring", 0x30A},  {"cedil", 0x327}};
  if (name.size() < 2) return {};
  if (kSigns.contains(name)) return icu::UnicodeString(kSigns.at(name));
  if (kAccents.contains(name.substr(1))) {
    UErrorCode status = U_ZERO_ERROR;
    const UChar32 letter =
        icu::Normalizer2::getNFCInstance(status)->composePair(name[0], kAccents.at(name.substr(1)));
    return icu::UnicodeString(letter);
  }
  const bool hex = (name[1] | 0x20) == 'x';
  UChar32 code = 0;
  const bool number =
      name[0] == '#' &&
      std::from_chars(name.begin() + (hex ? 2 : 1), name.end(), code, hex ? 16 : 10).ptr ==
          name.end();
  return icu::UnicodeString(number && code > 0 ? code : U_SENTINEL);
}

}  // namespace

std::string text_of_html(std::string_view html) {
  std::string text;
  while (!html.empty()) {
    const std::size_t end = html.substr(0, 200).find(html[0] == '<' ? '>' : ';');
    const bool tag = html[0] == '<' && end != html.npos && (is_letter(html[1]) || html[1] == '/');
    const icu::UnicodeString sign =
        html[0] == '&' && end != html.npos ? entity(html.substr(1, end - 1)) : icu::UnicodeString();
    sign.toUTF8String(text);
    if (tag && lowercase(html.substr(0, 3)) == "<br") text += ' ';
    if (!tag && sign.length() == 0) text += html[0];
    html.remove_prefix(tag || sign.length() != 0 ? end + 1 : 1);
  }
  return text;
}

}  // namespace kopi
