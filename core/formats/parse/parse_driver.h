#pragma once

#include <cstdint>
#include <memory>

#include "core/formats/parse/parser.h"

namespace kopi {

// One pass over a file's decoded text, which must outlive it, within the limits of the options.
class ParseDriver {
 public:
  ParseDriver(ByteSource& text, ReadOptions options) : input_(text), output_(std::move(options)) {}

  // Adds a little to the output; false once the file has been read and found sound.
  bool advance();

  ParseOutput& output() { return output_; }
  // Only after the first advance().
  const Parser& parser() const { return *parser_; }

 private:
  bool step();

  TextInput input_;
  ParseOutput output_;
  std::unique_ptr<Parser> parser_;
  bool lacks_line_ends_ = false;
  bool ended_ = false;
  // Since the last puzzle.
  std::uint64_t idle_steps_ = 0;
  std::uint64_t idle_from_ = 0;
};

}  // namespace kopi
