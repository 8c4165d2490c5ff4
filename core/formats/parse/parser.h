// The families of text files. A parser reads one, and a ParseDriver runs it.
#pragma once

#include <cstddef>
#include <cstdint>
#include <memory>
#include <optional>
#include <string>

#include "core/formats/parse/parse_output.h"
#include "core/text/text_input.h"

namespace kopi {

// How much of a file's start decides its format.
inline constexpr std::size_t kHeadSize = 1 << 16;

// The most that is held whole: an XML file, or one JSON value other than an outermost array.
inline constexpr std::size_t kMaxDocument = 64 << 20;

// Reads one family of files from a TextInput into a ParseOutput, both of which outlive it.
class Parser {
 public:
  // A line that announces how many puzzles follow.
  struct Count {
    std::uint64_t value = 0;
    std::uint64_t line = 0;
    Span digits;
  };

  virtual ~Parser() = default;

  // Reads a little further, such as one line or record; false once all is read.
  virtual bool advance() = 0;

  // The rest serves filter_puzzles.
  virtual std::optional<Count> count() const { return std::nullopt; }
  virtual bool separates_with_commas() const { return false; }
  // Text for a puzzle that is kept when another on the same lines is not.
  virtual std::string render(const Grid& grid) const { return grid.text() + '\n'; }
};

// All but the first give null for text of another kind.
std::unique_ptr<Parser> make_text_parser(TextInput& input, ParseOutput& output);
std::unique_ptr<Parser> make_json_parser(TextInput& input, ParseOutput& output);
std::unique_ptr<Parser> make_xml_parser(TextInput& input, ParseOutput& output);
std::unique_ptr<Parser> make_csv_parser(TextInput& input, ParseOutput& output);

// The parser for the forced format, or else for the content.
std::unique_ptr<Parser> make_parser(TextInput& input, ParseOutput& output);

// The whole lines among the first kHeadSize bytes, however the source delivers them.
std::string_view head_of(TextInput& input);

}  // namespace kopi
