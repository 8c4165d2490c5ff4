#pragma once

#include <cstdint>
#include <memory>

#include "core/formats/parser.h"

namespace kopi {

// One pass over a file's decoded text, which must outlive it, within the limits of the options.
class Reading {
 public:
  Reading(ByteSource& text, ReadOptions options) : input_(text), harvest_(std::move(options)) {}

  // Adds a little to the harvest; false once the file has been read and found sound.
  bool advance();

  Harvest& harvest() { return harvest_; }
  // Only after the first advance().
  const Parser& parser() const { return *parser_; }

 private:
  bool step();

  TextInput input_;
  Harvest harvest_;
  std::unique_ptr<Parser> parser_;
  bool lacks_line_ends_ = false;
  bool ended_ = false;
  // Since the last puzzle.
  std::uint64_t barren_steps_ = 0;
  std::uint64_t barren_from_ = 0;
};

}  // namespace kopi
