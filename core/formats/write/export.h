#pragma once

#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

#include "core/formats/parse/seen_sides.h"
#include "core/formats/reader.h"
#include "core/puzzle/any_grid.h"
#include "core/puzzle/description.h"
#include "core/support/bytes.h"

namespace kopi {

// A JSON object of strings, in order. Databases hold details in this form too.
std::string encode_details(const Details& details);

enum class ExportFormat : std::uint8_t { kJsonLines, kCsv, kList };

// Takes "jsonl", "csv" or "list"; throws InputError listing these otherwise.
ExportFormat parse_export_format(std::string_view name);

// Writes a file that PuzzleReader reads back exactly; a list holds only the grids. One thread at
// a time.
class ExportWriter {
 public:
  ExportWriter(ExportFormat format, ByteSink out);

  void write(const AnyGrid& grid, const Description& about, const Carried& carried = {});
  void finish();

 private:
  void start();
  void list_held();

  ExportFormat format_;
  ByteSink out_;
  bool started_ = false;
  SeenSides sides_;
  std::vector<AnyGrid> held_;  // Until it is known whether a reader would see a 9x9 beside them.
};

}  // namespace kopi
