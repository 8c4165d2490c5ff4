#include "render/json_writer.h"

#include <nlohmann/json.hpp>

namespace kopi::render {
namespace {

bool needs_no_escape(std::string_view text) {
  std::uint8_t special = 0;
  for (const unsigned char c : text) special |= (c < ' ') | (c > '~') | (c == '"') | (c == '\\');
  return special == 0;
}

}  // namespace

void JsonWriter::separate() {
  if (std::exchange(after_item_, false)) text_ += ',';
}

JsonWriter& JsonWriter::open(char bracket) {
  separate();
  text_ += bracket;
  return *this;
}

JsonWriter& JsonWriter::close(char bracket) {
  text_ += bracket;
  after_item_ = true;
  return *this;
}

JsonWriter& JsonWriter::literal(std::string_view json) {
  separate();
  text_ += json;
  after_item_ = true;
  return *this;
}

JsonWriter& JsonWriter::new_line() {
  return open('\n');
}

JsonWriter& JsonWriter::key(std::string_view name) {
  value(name);
  text_ += ':';
  after_item_ = false;
  return *this;
}

JsonWriter& JsonWriter::value(std::string_view text) {
  if (!needs_no_escape(text)) {
    return literal(
        nlohmann::json(text).dump(-1, ' ', false, nlohmann::json::error_handler_t::replace));
  }
  open('"');
  text_ += text;
  return close('"');
}

JsonWriter& JsonWriter::value(const Grid& grid) {
  open('"');
  text_.resize(text_.size() + kCells);
  grid.write_text(&text_[text_.size() - kCells]);
  return close('"');
}

JsonWriter& JsonWriter::value(double number) {
  return literal(nlohmann::json(number).dump());
}

}  // namespace kopi::render
