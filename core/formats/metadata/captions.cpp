#include "core/formats/metadata/captions.h"

#include <utility>

#include "core/text/prose.h"
#include "core/text/text.h"

namespace kopi {
namespace {

// The length of the forum tag that `text` starts with, or 0.
std::size_t markup_length(std::string_view text) {
  if (text.starts_with("```")) return 3;
  if (!text.starts_with('[') && !text.starts_with('<')) return 0;
  const std::size_t close = text.substr(0, 60).find(text[0] == '[' ? ']' : '>');
  if (close == text.npos) return 0;
  const std::string_view inside = trimmed(text.substr(1, close - 1), "/ ");
  const std::string name = lowercase(inside.substr(0, inside.find_first_of("=: ")));
  const bool known = is_one_of(name, {"code", "quote", "pre", "tt", "b", "i", "u", "p", "br",
                                      "size", "color", "font", "spoiler", "hidden", "center"});
  return known ? close + 1 : 0;
}

bool is_comment_word(std::string_view word) {
  const std::string lower = lowercase(trimmed(word, ".:0123456789"));
  const auto stems = split_words(
      "about advanc again all also alt another answer app apr archiv array aug auth auto average "
      "awesome",
      " ");
  return lower.size() < 3 ||
         std::ranges::any_of(stems, [&](std::string_view stem) { return lower.starts_with(stem); });
}

// What qqwing prints about the grid above, and so no caption for the next.
bool is_generator_report(std::string_view text) {
  return text.starts_with("Number of ") || text.starts_with("Difficulty: ") ||
         text.starts_with("Time: ") || text.starts_with("The solution to the puzzle") ||
         text.ends_with("solutions to the puzzle.");
}

}  // namespace

bool Captions::take_sdk_tag(std::string_view comment) {
  using Tag = std::pair<char, std::string_view>;
  static constexpr Tag kTags[] = {{'A', "author"}, {'D', "title"}, {'C', "comment"}, {'B', "date"},
                                  {'S', "source"}, {'L', "level"}, {'U', "url"}};
  for (const auto& [letter, name] : kTags) {
    if (!comment.starts_with(letter)) continue;
    const std::string_view value = comment.substr(1);
    // "#Archive" is a comment, unless it stands among tags that cannot be words.
    if (value.empty() || value[0] < 'a' || value[0] > 'z' || value.starts_with("http"))
      ++sure_tags_;
    // Forum names are often in lower case: "#Agsf".
    lone_author_ =
        tags_.empty() && letter == 'A' && !contains(value, ' ') && !is_comment_word(comment);
    tags_.add(name, value);
    return true;
  }
  return false;
}

bool Captions::take_property(std::string_view text) {
  if (saw_puzzle_ && is_generator_report(text)) return true;
  const std::size_t colon = text.substr(0, 30).find_first_of(":=");
  if (colon == text.npos) return false;
  const std::string_view name = trimmed(text.substr(0, colon));
  const Role role = role_of(name);
  const std::string_view value = text.substr(colon + 1);
  if (role != Role::kTitle && role != Role::kAuthor && role != Role::kSource &&
      role != Role::kDate) {
    return false;
  }
  if (role == Role::kTitle) {
    title_.add(name, role, value);
    return true;
  }
  // In a file that does not open with such lines, they may as well describe the puzzle above.
  if (saw_puzzle_ && standing_.empty()) return false;
  if (std::exchange(standing_used_, false)) standing_.clear();
  standing_.add(name, role, value);
  return true;
}

void Captions::set_caption(std::string_view text, std::uint64_t line) {
  drop_caption();
  // These are for programs, and name nothing.
  if (text.starts_with("```") || text.starts_with('\\') || text.starts_with("sep=")) return;
  caption_ = text;
  caption_line_ = line;
}

void Captions::drop_caption() {
  if (!caption_.empty()) output_.pass_over({}, caption_line_);
  caption_.clear();
}

SharedDescription Captions::describe_block(std::uint64_t line) {
  constexpr std::size_t kLongestCaption = 200;
  if (sure_tags_ == 0 && lone_author_)
    output_.notice(
        {"author_in_comment", "a comment that starts with \"#A\" was read as the author"}, line);
  MetadataBuilder own = sure_tags_ > 0 || lone_author_ ? tags_ : MetadataBuilder();
  if (caption_.size() > std::min(kLongestCaption, output_.options().limits.text_length) ||
      is_prose(caption_))
    drop_caption();
  own.add("caption", Role::kTitle, trimmed(std::exchange(caption_, {}), " -=*_:>"));
  return describe(own, line);
}

SharedDescription Captions::describe_line(const MetadataBuilder& fields, std::uint64_t line) {
  drop_caption();
  return describe(fields, line);
}

SharedDescription Captions::describe(const MetadataBuilder& own, std::uint64_t line) {
  MetadataBuilder all = std::exchange(title_, {});
  all.inherit(own, true);
  all.inherit(standing_, true);
  tags_.clear();
  sure_tags_ = 0;
  lone_author_ = false;
  saw_puzzle_ = standing_used_ = true;
  return all.build(output_, line);
}

std::string_view without_quote_marks(std::string_view line) {
  const std::string_view rest(std::ranges::find_if_not(line, is_letter), line.end());
  return rest.starts_with('>') ? rest.substr(std::min(rest.find_first_not_of("> "), rest.size()))
                               : line;
}

std::string without_markup(std::string_view text) {
  if (!contains(text, '[') && !contains(text, '<') && !contains(text, '`'))
    return std::string(text);
  std::string result;
  while (!text.empty()) {
    const std::size_t length = markup_length(text);
    result += length == 0 ? text[0] : ' ';
    text.remove_prefix(std::max<std::size_t>(length, 1));
  }
  return result;
}

}  // namespace kopi
