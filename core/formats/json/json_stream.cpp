#include "core/formats/json/json_stream.h"

#include <fmt/format.h>

#include <utility>

#include "core/formats/json/json_document.h"
#include "core/formats/parse/parser.h"
#include "core/text/text.h"

namespace kopi {
namespace {

// Follows brackets and strings to the end of a value, and stops early where it cannot be valid.
class JsonExtent {
 public:
  // True if the value ends before `c`.
  bool ends_before(char c) {
    if (closed_) return true;
    if (in_string_) {
      if (c == '\n' || c == '\r') return true;
      in_string_ = escaped_ || c != '"';
      escaped_ = !escaped_ && c == '\\';
      closed_ = !in_string_ && depth_ == 0;
      return false;
    }
    if (depth_ == 0 && last_ != 0 && (is_space(c) || contains(",]}[{\")", c))) return true;
    if (is_space(c)) return false;
    // The next record of JSON Lines, after one that was cut short.
    if (c == '{' && depth_ != 0 && !contains("[,:", last_)) return true;
    in_string_ = c == '"';
    if (c == '[' || c == '{') ++depth_;
    if (c == ']' || c == '}') closed_ = --depth_ <= 0;
    last_ = c == 0 ? ' ' : c;
    return false;
  }

  int depth() const { return depth_; }

 private:
  int depth_ = 0;
  char last_ = 0;
  bool in_string_ = false;
  bool escaped_ = false;
  bool closed_ = false;
};

}  // namespace

bool starts_json_comment(std::string_view text) {
  return text.starts_with("//") || text.starts_with('#') || text.starts_with("```");
}

std::optional<JsonPiece> JsonStream::next() {
  skip(std::exchange(unpassed_, 0));
  if (in_array_) {
    if (auto element = next_element()) return element;
  }
  if (Line line; skip_spaces() && starts_json_comment(input_.ahead(3)) && input_.next_line(line)) {
    return JsonPiece{line.text, line.number, line.span, JsonPiece::Place::kComment};
  }
  const bool first = !std::exchange(started_, true);
  if (first && input_.ahead(5).starts_with("ipuz(")) {
    wrapped_ = true;
    skip(5);
  }
  std::optional<char> start = skip_spaces();
  for (; wrapped_ && start && contains(");", *start); start = skip_spaces()) skip(1);
  if (!start) return std::nullopt;
  // A short array may be one grid, so it is seen whole.
  if (*start == '[' && value_length(kHeadSize, 0) > kHeadSize) {
    skip(1);
    in_array_ = true;
    after_element_ = false;
    return next_element();
  }
  if (Line line; !contains("[{\"", *start) && input_.next_line(line)) {
    return JsonPiece{line.text, line.number, line.span, JsonPiece::Place::kLine};
  }
  std::size_t length = value_length(kMaxDocument, 0);
  const std::string_view ahead = input_.ahead(length + (first ? kHeadSize : 0));
  const bool alone = first && trimmed(ahead.substr(length, kHeadSize), " \t\r\n);`").empty();
  // If the second line starts a record too, a fault is the first line's alone.
  const std::string_view text = ahead.substr(0, length);
  const std::size_t line_end = text.find_first_of("\r\n");
  if (line_end != text.npos && line_end > 1 && text[0] == '{' &&
      trimmed(text.substr(line_end), "\r\n").starts_with('{') && !is_json(text)) {
    length = line_end;
  }
  return take(length, alone ? JsonPiece::Place::kWholeFile : JsonPiece::Place::kLine);
}

std::optional<JsonPiece> JsonStream::next_element() {
  std::optional<char> start = skip_spaces();
  if (start == ']') {
    skip(1);
    in_array_ = false;
    return std::nullopt;
  }
  if (start && std::exchange(after_element_, true)) {
    if (start != ',') throw InputError("invalid JSON: expected a comma or \"]\"", {input_.line()});
    skip(1);
    start = skip_spaces();
  }
  if (!start) throw InputError("the JSON is cut short", {input_.line()});
  return take(value_length(kMaxDocument, 1), JsonPiece::Place::kElement);
}

JsonPiece JsonStream::take(std::size_t length, JsonPiece::Place place) {
  if (length > kMaxDocument) {
    throw LimitError(
        fmt::format("one JSON value is over the limit of {} MiB; use JSON Lines, or an "
                    "array as the outermost value",
                    kMaxDocument >> 20),
        {input_.line()});
  }
  const std::string_view ahead = input_.ahead(length + 2);
  unpassed_ = length;
  if (place == JsonPiece::Place::kLine) {
    const std::string_view after = ahead.substr(length);
    unpassed_ += after.starts_with("\r\n") ? 2 : after.starts_with('\n') ? 1 : 0;
  }
  return {ahead.substr(0, length),
          input_.line(),
          {input_.offset(), input_.offset() + unpassed_},
          place};
}

// Over `limit` if the value is.
std::size_t JsonStream::value_length(std::size_t limit, int depth) {
  JsonExtent extent;
  for (std::size_t at = 0; at <= limit;) {
    const std::string_view text = input_.ahead(at + 1).substr(0, limit + 1);
    if (text.size() == at) return at;
    for (; at < text.size(); ++at) {
      if (extent.ends_before(text[at])) return at;
      if (depth + extent.depth() > max_depth_) {
        refuse_json_depth(max_depth_, input_.line() + count_line_ends(text.substr(0, at)));
      }
    }
  }
  return limit + 1;
}

void JsonStream::skip(std::size_t bytes) {
  // A CR at the end may be half of a CRLF, which counts when its LF is passed.
  const std::string_view text = input_.ahead(bytes + 1);
  const bool split = bytes != 0 && text.substr(bytes - 1).starts_with("\r\n");
  input_.pass(bytes, count_line_ends(text.substr(0, bytes)) - (split ? 1 : 0));
}

std::optional<char> JsonStream::skip_spaces() {
  for (const std::uint64_t from = input_.offset(); input_.offset() - from <= TextInput::kMaxLine;) {
    const std::string_view text = input_.ahead(1);
    if (text.empty()) return std::nullopt;
    if (!is_space(text[0])) return text[0];
    skip(std::find_if_not(text.begin(), text.end(), is_space) - text.begin());
  }
  throw LimitError(
      fmt::format("over the limit of {} MiB of spaces in a row", TextInput::kMaxLine >> 20),
      {input_.line()});
}

}  // namespace kopi
