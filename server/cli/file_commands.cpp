#include <fmt/format.h>

#include "catalog/check/dedupe.h"
#include "catalog/pipeline/puzzle_stream.h"
#include "cli/commands.h"
#include "core/symmetry/canonical.h"
#include "render/words.h"

namespace kopi::cli {
namespace {

ReadOptions grids_only(ReadOptions options) {
  options.descriptions = false;
  return options;
}

// Prints change(grid) for each puzzle, as it streams past.
template <typename Change>
void print_grids(const Arguments& arguments, Console& console, Change change) {
  const auto write_lines = [&](std::span<const Entry> entries, std::uint64_t /*first*/,
                               std::string& lines) {
    lines.resize(entries.size() * (kCells + 1), '\n');
    char* line = lines.data();
    for (const Entry& entry : entries) {
      change(entry.grid).write_text(line);
      line += kCells + 1;
    }
  };
  File file = File::open(arguments.file);
  const ReadOptions options = grids_only(arguments.read);
  PuzzleStream stream{{file, file.size().value_or(0)}, options, console.progress(), "reading"};
  if (arguments.threads != 0) stream.threads = arguments.threads;
  console.say_notes(arguments.file, naming_file(arguments.file, [&] {
                      return stream.run<std::string>(write_lines, console.sink());
                    }));
}

ScannedFile scan_noting(const std::string& path, const InputFile& file, const ReadOptions& options,
                        Console& console) {
  ScannedFile scanned =
      naming_file(path, [&] { return ScannedFile(file, options, console.progress()); });
  console.say_notes(path, scanned.notes());
  return scanned;
}

}  // namespace

void run_canon(const Arguments& arguments, Console& console) {
  print_grids(arguments, console, canonical_form);
}

void run_convert(const Arguments& arguments, Console& console) {
  print_grids(arguments, console, std::identity());
}

void run_dedupe(const Arguments& arguments, Console& console) {
  const ReadOptions options = grids_only(arguments.read);
  const InputFile file = InputFile::open(arguments.file);
  const ScannedFile scanned = scan_noting(arguments.file, file, options, console);
  Deduplication choice(scanned);
  for (const std::string& path : arguments.against) {
    choice.drop_classes_of(scan_noting(path, InputFile::open(path), options, console));
  }
  const auto keeps = [&](std::uint64_t index) {
    if (index % kExactJobSize == 0)
      console.progress().report("writing", index, scanned.puzzle_count());
    return choice.keeps(index);
  };
  naming_file(arguments.file, [&] { filter_puzzles(file, options, keeps, console.sink()); });
  console.flush();

  std::string summary = fmt::format("kept {} of {}; dropped {}", render::number(choice.kept()),
                                    render::counted(scanned.puzzle_count(), "puzzle", "puzzles"),
                                    render::counted(choice.repeats(), "repeat", "repeats"));
  if (!arguments.against.empty()) {
    summary += fmt::format(" and {} found elsewhere", render::number(choice.found_elsewhere()));
  }
  console.say(summary);
}

}  // namespace kopi::cli
