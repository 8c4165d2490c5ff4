#include <filesystem>

#include "catalog/pipeline/puzzle_stream.h"
#include "cli/commands.h"
#include "core/symmetry/canonical.h"
#include "render/json/reading.h"

namespace kopi::cli {
namespace {

ReadOptions grids_only(ReadOptions options) {
  options.descriptions = false;
  return options;
}

using WriteLines = std::function<void(std::span<const Entry>, std::uint64_t, std::string&)>;

// Prints the lines for each puzzle as it streams past. One file is not copied, as it may be a pipe.
ReadNotes print_lines(const Arguments& arguments, const ReadOptions& options, Console& console,
                      const WriteLines& write_lines) {
  const auto read = [&](Input input) {
    PuzzleStream stream{input, options, console.progress(), "reading"};
    if (arguments.threads != 0) stream.threads = arguments.threads;
    ReadNotes notes = naming_file(
        arguments.file, [&] { return stream.run<std::string>(write_lines, console.sink()); });
    console.say_notes(arguments.file, notes);
    return notes;
  };
  std::error_code left_to_open;
  if (arguments.file.empty() ||
      (arguments.file != "-" && std::filesystem::is_directory(arguments.file, left_to_open))) {
    return read(arguments.input());
  }
  File file = File::open(arguments.file);
  return read({file, file.size().value_or(0)});
}

// Prints each puzzle's grid, or its canonical form.
void print_grids(const Arguments& arguments, Console& console, bool canonical) {
  const auto write_lines = [&](std::span<const Entry> entries, std::uint64_t /*first*/,
                               std::string& lines) {
    lines.resize(entries.size() * (kCells + 1), '\n');
    char* line = lines.data();
    const auto write = [&](const Entry& /*entry*/, const Grid& grid) {
      grid.write_text(line);
      line += kCells + 1;
    };
    if (canonical) return for_each_form(entries, &Entry::grid, write);
    for (const Entry& entry : entries) write(entry, entry.grid);
  };
  if (print_lines(arguments, grids_only(arguments.read), console, write_lines).doubtful_grids > 0) {
    console.say("`kopi convert --format jsonl` names the doubtful cells");
  }
}

void write_json_lines(std::span<const Entry> entries, std::uint64_t /*first*/, std::string& lines) {
  lines.clear();
  for (const Entry& entry : entries) lines += render::json(puzzle_of(entry)) + '\n';
}

}  // namespace

void run_canon(const Arguments& arguments, Console& console) {
  print_grids(arguments, console, /*canonical=*/true);
}

void run_convert(const Arguments& arguments, Console& console) {
  if (arguments.format != "jsonl") return print_grids(arguments, console, /*canonical=*/false);
  print_lines(arguments, arguments.read, console, write_json_lines);
}

}  // namespace kopi::cli
