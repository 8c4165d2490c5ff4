#pragma once

#include <cstdint>
#include <string>
#include <string_view>

#include "core/formats/metadata/metadata_builder.h"

namespace kopi {

// What the lines between puzzles say about the puzzles that follow: a caption, "Author: ..." lines
// and the tags of an .sdk file.
class Captions {
 public:
  explicit Captions(ParseOutput& output) : output_(output) {}

  // Each is true if it took the line. `comment` is the text after the "#".
  bool take_sdk_tag(std::string_view comment);
  bool take_property(std::string_view text);

  void set_caption(std::string_view text, std::uint64_t line);

  // These two use up what applies to one puzzle only.
  SharedDescription describe_block(std::uint64_t line);
  SharedDescription describe_line(const MetadataBuilder& fields, std::uint64_t line);

  // Reports a caption that no grid took.
  void drop_caption();

  bool has_tags() const { return !tags_.empty(); }

 private:
  SharedDescription describe(const MetadataBuilder& own, std::uint64_t line);

  ParseOutput& output_;
  std::string caption_;
  std::uint64_t caption_line_ = 0;
  MetadataBuilder tags_;
  int sure_tags_ = 0;
  bool lone_author_ = false;
  MetadataBuilder title_;
  MetadataBuilder standing_;  // Holds until the next such lines.
  bool standing_used_ = false;
  bool saw_puzzle_ = false;
};

// `text` without the BBCode, HTML and Markdown that forums put around a grid.
std::string without_markup(std::string_view text);
// Without the "> " or "Ann> " with which a reply quotes a line.
std::string_view without_quote_marks(std::string_view line);

}  // namespace kopi
