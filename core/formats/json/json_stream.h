#pragma once

#include <cstdint>
#include <optional>
#include <string_view>

#include "core/text/text_input.h"

namespace kopi {

// The text of one value, not yet checked.
struct JsonPiece {
  enum class Place : std::uint8_t { kWholeFile, kLine, kElement, kComment };

  std::string_view text;
  std::uint64_t line = 0;
  Span span;  // For a line, with its line end.
  Place place = Place::kWholeFile;
};

// True if `text` starts with a comment or a Markdown fence, as may stand around pasted JSON.
bool starts_json_comment(std::string_view text);

// Cuts JSON into pieces that fit in memory: the values of JSON Lines, or the elements of a large
// outermost array.
class JsonStream {
 public:
  JsonStream(TextInput& input, int max_depth) : input_(input), max_depth_(max_depth) {}

  // The piece lasts until the next call. Throws InputError for a fault between pieces.
  std::optional<JsonPiece> next();

 private:
  void skip(std::size_t bytes);
  std::optional<char> skip_spaces();
  std::size_t value_length(std::size_t limit, int depth);
  std::optional<JsonPiece> next_element();
  JsonPiece take(std::size_t length, JsonPiece::Place place);

  TextInput& input_;
  int max_depth_;
  std::size_t unpassed_ = 0;  // Of the last piece.
  bool started_ = false;
  bool wrapped_ = false;  // In "ipuz(...)".
  bool in_array_ = false;
  bool after_element_ = false;
};

}  // namespace kopi
