#include "core/formats/json/json_document.h"

#include <fmt/format.h>

#include <nlohmann/json.hpp>

#include "core/text/text.h"

namespace kopi {
namespace {

// One past the quote that closes the string at `start`.
std::size_t json_string_end(std::string_view text, std::size_t start) {
  std::size_t at = start + 1;
  while (text[at] != '"') at += text[at] == '\\' ? 2 : 1;
  return at + 1;
}

std::string json_string_content(std::string_view quoted) {
  if (!contains(quoted, '\\')) return std::string(quoted.substr(1, quoted.size() - 2));
  std::string content = nlohmann::json::parse(to_utf8(quoted)).get<std::string>();
  // What could not be decoded must still show as such.
  if (!is_utf8(quoted)) content.replace(content.find("\uFFFD"), 3, "\xFF");
  return content;
}

std::string why_not_json(std::string_view before, std::string_view rest) {
  if (rest.empty()) return "the JSON is cut short";
  std::string cause = "invalid JSON at " + excerpt(rest.substr(0, rest.find_first_of("\r\n", 1)));
  if (rest.starts_with("NaN") || rest.starts_with("Infinity"))
    return cause + "; write null instead";
  if (contains("]}", rest[0]) && trimmed(before).ends_with(','))
    return cause + "; remove the comma before it";
  if (is_digit(rest[0]) || rest[0] == '.') return cause + "; a puzzle needs quotes around it";
  return cause;
}

[[noreturn]] void refuse_json_syntax(std::string_view text, std::uint64_t line) {
  std::size_t at = std::min(text.find('\0'), text.size());
  std::string cause = "this is not valid JSON";
  try {
    const auto keep_nothing = [](int, nlohmann::json::parse_event_t, nlohmann::json&) {
      return false;
    };
    const nlohmann::json nothing = nlohmann::json::parse(text, keep_nothing);
  } catch (const nlohmann::json::parse_error& error) {
    at = std::min(std::max<std::size_t>(error.byte, 1) - 1, text.size());
    cause = why_not_json(text.substr(0, at), text.substr(at));
  } catch (const nlohmann::json::out_of_range&) {
    throw InputError("a number is too large for JSON; write puzzles as strings", {line});
  }
  throw InputError(cause, {line + count_line_ends(trimmed(text.substr(0, at + 1), "\r\n"))});
}

}  // namespace

bool is_json(std::string_view text) {
  // The library takes a NUL for the end of the text, and skips a byte-order mark.
  if (contains(text, '\0') || text.starts_with('\xEF')) return false;
  return nlohmann::json::accept(text) || (!is_utf8(text) && nlohmann::json::accept(to_utf8(text)));
}

void refuse_json_depth(int max_depth, std::uint64_t line) {
  throw LimitError(fmt::format("the JSON is nested over the limit of {} levels", max_depth),
                   {line});
}

void JsonDocument::load(std::string_view text, std::uint64_t line, int max_depth) {
  if (!is_json(text)) refuse_json_syntax(to_utf8(text), line);
  text_ = text;
  nodes_.clear();
  index_values(line, max_depth);
}

void JsonDocument::index_values(std::uint64_t line, int max_depth) {
  constexpr std::size_t kMaxValues = 8'000'000;
  std::vector<std::uint32_t> open;
  std::optional<std::uint32_t> name;
  for (std::uint32_t at = 0, end = 0; at < text_.size(); at = end) {
    const char c = text_[at];
    end = at + 1;
    const auto count = static_cast<std::uint32_t>(nodes_.size());
    if (is_space(c) || c == ',' || c == ':') continue;
    if (c == ']' || c == '}') {
      nodes_[open.back()].end = end;
      nodes_[open.back()].next = count;
      open.pop_back();
      continue;
    }
    if (c == '"') {
      end = json_string_end(text_, at);
    } else if (c != '[' && c != '{') {
      while (end < text_.size() && !is_space(text_[end]) && !contains(",]}", text_[end])) ++end;
    }
    if (!name && !open.empty() && text_[nodes_[open.back()].begin] == '{') {
      name = at;
      continue;
    }
    if (count == kMaxValues) {
      throw LimitError(
          fmt::format("over the limit of {} values in one JSON object; use JSON Lines", kMaxValues),
          {line});
    }
    nodes_.push_back({name.value_or(at), at, end, count + 1});
    name.reset();
    if (c == '[' || c == '{') open.push_back(count);
    if (static_cast<int>(open.size()) > max_depth) refuse_json_depth(max_depth, line);
  }
}

std::string_view JsonValue::raw() const {
  return document_->text_.substr(begin(), end() - begin());
}

std::string JsonValue::text() const {
  const std::string_view json = raw();
  if (is_string()) return json_string_content(json);
  std::string compact;
  for (std::size_t at = 0, end = 0; at < json.size(); at = end) {
    end = json[at] == '"' ? json_string_end(json, at) : at + 1;
    if (!is_space(json[at])) compact += json.substr(at, end - at);
  }
  return compact;
}

std::string JsonValue::name() const {
  const std::string_view text = document_->text_;
  return json_string_content(
      text.substr(member_begin(), json_string_end(text, member_begin()) - member_begin()));
}

std::size_t JsonValue::size() const {
  const auto& nodes = document_->nodes_;
  std::size_t count = 0;
  for (std::uint32_t child = index_ + 1; child < nodes[index_].next; child = nodes[child].next)
    ++count;
  return count;
}

std::vector<JsonValue> JsonValue::children() const {
  const auto& nodes = document_->nodes_;
  std::vector<JsonValue> values;
  values.reserve(size());
  for (std::uint32_t child = index_ + 1; child < nodes[index_].next; child = nodes[child].next) {
    values.emplace_back(*document_, child);
  }
  return values;
}

std::optional<JsonValue> JsonValue::member(std::string_view name) const {
  if (!is_object()) return std::nullopt;
  for (const JsonValue child : children()) {
    if (child.name() == name) return child;
  }
  return std::nullopt;
}

std::size_t JsonValue::begin() const {
  return document_->nodes_[index_].begin;
}
std::size_t JsonValue::member_begin() const {
  return document_->nodes_[index_].name;
}
std::size_t JsonValue::end() const {
  return document_->nodes_[index_].end;
}

}  // namespace kopi
