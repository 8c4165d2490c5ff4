#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "core/puzzle/any_grid.h"
#include "core/puzzle/origin.h"
#include "core/support/error.h"

// What is found on a page of a PDF or in a picture, and how the program kopi-pages (engine/), which
// finds it, sends it to PageReader.
namespace kopi::pages {

inline constexpr int kMaxPages = 2000;
inline constexpr int kMaxMegapixels = 120;

struct PageGrid {
  AnyGrid grid;
  std::string caption;
  // Cells from 0, in order. Nothing if the digits are those of a text layer.
  std::optional<std::vector<std::uint8_t>> doubtful;
  std::string picture;  // An upright JPEG, if pictures were asked for.
  std::vector<SolverEntry> entries;
  bool handwritten = false;  // The entries.
};

struct Page {
  int number = 0;
  int total = 0;                    // The pages in the file.
  std::vector<PageGrid> grids;      // In reading order.
  std::vector<Diagnostic> notices;  // One for each grid that was left out, and for damage.
  std::string cause;  // That of its main grid, for the refusal of a file that has no puzzle.
};

// A message is its length, in this type, and then that many bytes of CBOR.
using MessageLength = std::uint32_t;

std::string page_message(const Page& page);

enum class Fault : std::uint8_t { kInput, kLimit, kSystem };
std::string fault_message(Fault fault, std::string_view cause);

// Takes what follows the length. A fault is thrown, as InputError, LimitError or runtime_error.
Page parse_message(std::string_view body);

}  // namespace kopi::pages
