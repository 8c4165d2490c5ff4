#include "core/formats/parse/parser.h"

#include "core/formats/json/json_stream.h"
#include "core/text/text.h"

namespace kopi {
namespace {

// Brackets also open "[Puzzle]", "[code]", "[1]" and rows printed by a program.
bool starts_like_json(std::string_view head) {
  while (starts_json_comment(head)) {
    head = trimmed(head.substr(std::min(head.find_first_of("\r\n"), head.size())));
  }
  if (head.starts_with("ipuz(")) return true;
  if (!head.starts_with('{') && !head.starts_with('[')) return false;
  const std::string_view rest = trimmed(head.substr(1));
  if (rest.empty() || contains("\"'}]", rest[0])) return true;
  if (head[0] == '{') return is_letter(rest[0]) && contains(head, ':');
  if (rest[0] == '{') return true;
  if (rest[0] == '[') return contains(head, ',') || !contains(head, ' ');
  const bool cell = is_digit(rest[0]) || rest[0] == '-' || rest.starts_with("null");
  const std::string_view inside = rest.substr(0, rest.find(']'));
  return cell && std::count(inside.begin(), inside.end(), ',') > 2 * kSide;
}

bool starts_like_xml(std::string_view head) {
  return head.starts_with("<?") || head.starts_with("<!") ||
         (head.starts_with('<') && contains(head, "<opensudoku"));
}

}  // namespace

std::string_view head_of(TextInput& input) {
  const std::string_view ahead = input.ahead(kHeadSize);
  if (ahead.size() < kHeadSize) return ahead;
  const std::size_t last = ahead.substr(0, kHeadSize).find_last_of("\r\n");
  return ahead.substr(0, last == ahead.npos ? kHeadSize : last + 1);
}

std::unique_ptr<Parser> make_parser(TextInput& input, ParseOutput& output) {
  const std::optional<Format> format = output.options().format;
  const std::string_view head = trimmed(input.ahead(kHeadSize).substr(0, kHeadSize));
  if (format ? format == Format::kJson : starts_like_json(head)) {
    return make_json_parser(input, output);
  }
  if (format ? format == Format::kXml : starts_like_xml(head)) {
    return make_xml_parser(input, output);
  }
  if (!format || format == Format::kTable) {
    if (auto sheet = make_sheet_parser(input, output)) return sheet;
    if (auto table = make_table_parser(input, output)) return table;
  }
  if (format == Format::kTable) {
    throw InputError(
        "found neither a column of puzzles nor a 9x9 sheet; name the column with "
        "--column (column), or leave out --input-format (input_format)");
  }
  return make_text_parser(input, output);
}

}  // namespace kopi
