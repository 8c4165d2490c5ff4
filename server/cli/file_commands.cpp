#include <fmt/format.h>

#include <filesystem>

#include "catalog/check/dedupe.h"
#include "catalog/pipeline/puzzle_stream.h"
#include "cli/commands.h"
#include "core/formats/write/export.h"
#include "core/symmetry/canonical.h"
#include "render/json_reading.h"
#include "render/reading_words.h"
#include "render/words.h"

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

// Prints change(grid) for each puzzle.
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
  if (print_lines(arguments, grids_only(arguments.read), console, write_lines).doubtful_grids > 0) {
    console.say("`kopi convert --format jsonl` names the doubtful cells");
  }
}

void write_json_lines(std::span<const Entry> entries, std::uint64_t /*first*/, std::string& lines) {
  lines.clear();
  for (const Entry& entry : entries) lines += render::json(FilePuzzle::of(entry)) + '\n';
}

void print_as_csv(const ScannedFile& file, const std::function<bool(std::uint64_t)>& keeps,
                  Console& console) {
  ExportWriter writer(ExportFormat::kCsv, console.sink());
  for (ScannedFile::Index index = 0; index < file.puzzle_count(); ++index) {
    if (!keeps(index)) continue;
    const FilePuzzle puzzle = file.puzzle(index);
    writer.write(puzzle.grid, render::with_origin_as_details(puzzle));
  }
  writer.finish();
  console.say("wrote CSV, since only a single text file can be written again in its own format");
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
  if (arguments.format != "jsonl") return print_grids(arguments, console, std::identity());
  print_lines(arguments, arguments.read, console, write_json_lines);
}

void run_dedupe(const Arguments& arguments, Console& console) {
  const ReadOptions options = grids_only(arguments.read);
  const InputFile file = arguments.input();
  const bool is_text = naming_file(arguments.file, [&] { return can_filter(file); });
  const ScannedFile scanned =
      scan_noting(arguments.file, file, is_text ? options : arguments.read, console);
  ReadOptions for_others = options;
  for_others.corrections.clear();
  Deduplication choice(scanned);
  for (const std::string& path : arguments.against) {
    choice.drop_classes_of(scan_noting(path, InputFile::open(path), for_others, console));
  }
  const auto keeps = [&](std::uint64_t index) {
    if (index % kExactJobSize == 0)
      console.progress().report("writing", index, scanned.puzzle_count());
    return choice.keeps(index);
  };
  if (is_text) {
    naming_file(arguments.file, [&] { filter_puzzles(file, options, keeps, console.sink()); });
  } else {
    print_as_csv(scanned, keeps, console);
  }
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
