#include "render/json/writer.h"

#include <fmt/compile.h>

#include <array>
#include <cmath>

#include "core/text/text.h"

namespace kopi::render {
namespace {

bool needs_no_escape(std::string_view text) {
  std::uint8_t special = 0;
  for (const unsigned char c : text) special |= (c < ' ') | (c > '~') | (c == '"') | (c == '\\');
  return special == 0;
}

// Writes the quotes of a string of `length` bytes at `room`, and returns where its bytes go.
char* between_quotes(char* room, std::size_t length) {
  room[0] = room[length + 1] = '"';
  return room + 1;
}

}  // namespace

JsonWriter& JsonWriter::open(char bracket) {
  *extend(1) = bracket;
  after_item_ = false;
  return *this;
}

JsonWriter& JsonWriter::close(char bracket) {
  text_.push_back(bracket);
  after_item_ = true;
  return *this;
}

JsonWriter& JsonWriter::new_line() {
  return open('\n');
}

JsonWriter& JsonWriter::key(std::string_view name) {
  value(name);
  text_.push_back(':');
  after_item_ = false;
  return *this;
}

JsonWriter& JsonWriter::value(std::string_view text) {
  if (!needs_no_escape(text)) return literal(json_string(text));
  text.copy(between_quotes(extend(text.size() + 2), text.size()), text.size());
  return *this;
}

JsonWriter& JsonWriter::value(const AnyGrid& grid) {
  if (grid.classic() == nullptr) return value(grid.text());
  grid.classic()->write_text(between_quotes(extend(kCells + 2), kCells));
  return *this;
}

JsonWriter& JsonWriter::value(double number) {
  if (!std::isfinite(number)) return value(std::nullopt);
  std::array<char, 32> text{};
  char* end = fmt::format_to(text.data(), FMT_COMPILE("{}"), number);
  // Some readers take a number without a point for an integer.
  if (std::none_of(text.data(), end, [](char c) { return c == '.' || c == 'e'; }))
    end = std::copy_n(".0", 2, end);
  return literal({text.data(), end});
}

std::string JsonWriter::take() {
  std::string taken;
  taken.reserve(text_.size() + 1);  // Callers add a line end.
  taken.assign(text_.data(), text_.size());
  text_.clear();
  return taken;
}

void JsonWriter::pass_to(const ByteSink& out) {
  out({text_.data(), text_.size()});
  text_.clear();
}

}  // namespace kopi::render
