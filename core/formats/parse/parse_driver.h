#pragma once

#include <cstdint>
#include <memory>

#include "core/formats/parse/parser.h"
#include "core/formats/source.h"
#include "core/text/decoding.h"

namespace kopi {

// One pass of a parser over decoded text, which must outlive it.
class ParseDriver {
 public:
  ParseDriver(ByteSource& text, ParseOutput& output) : input_(text), output_(output) {}

  // Adds a little to the output; false once the text has been read and found sound.
  bool advance();

  // Only after the first advance().
  const Parser& parser() const { return *parser_; }

 private:
  bool step();

  TextInput input_;
  ParseOutput& output_;
  std::unique_ptr<Parser> parser_;
  bool lacks_line_ends_ = false;
  std::uint64_t grids_in_head_ = 0;  // Counted only where line ends are lacking.
  bool looks_like_puzzles_ = true;
  bool undecodable_head_ = false;
  // Since the last puzzle.
  std::uint64_t idle_steps_ = 0;
  std::uint64_t idle_from_ = 0;
};

// A text file of any family.
class TextSource final : public PuzzleSource {
 public:
  TextSource(SourceFile& file, ParseOutput& output)
      : file_(file), text_(file.stream(), output.options().encoding), driver_(text_, output) {
    output.undecodable = text_.undecodable();
  }

  bool advance() override { return driver_.advance(); }
  double fraction() const override { return file_.fraction(); }

 private:
  SourceFile& file_;
  DecodedSource text_;
  ParseDriver driver_;
};

}  // namespace kopi
