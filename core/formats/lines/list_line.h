#pragma once

#include <cstdint>
#include <optional>
#include <string_view>
#include <vector>

#include "core/formats/metadata/metadata_builder.h"
#include "core/formats/parse/parse_output.h"

namespace kopi {

// A puzzle on one line, with the fields around it.
struct ListLine {
  AnyGrid grid;
  std::string_view before;  // The text in front of the cells.
  std::optional<AnyGrid> solution;
  MetadataBuilder fields;
  std::vector<AnyGrid> more;  // The other grids of a line that is a whole list.
};

// Nothing if no word of `text` is like a puzzle; throws InputError if one is but cannot be read.
std::optional<ListLine> read_list_line(std::string_view text, std::uint64_t line,
                                       ParseOutput& output);

// Throws InputError if a word of `text` is what a list would leave of a puzzle that was cut short.
void refuse_stub_of_puzzle(std::string_view text);

// The puzzles of a list or of bare blocks that lost their line ends, where no other reading fits.
std::optional<std::vector<Grid>> split_joined_lines(std::string_view text);

}  // namespace kopi
