#include <filesystem>

#include "catalog/pipeline/puzzle_stream.h"
#include "cli/commands.h"
#include "core/puzzle/notation.h"
#include "core/symmetry/any_form.h"
#include "render/json/reading.h"

namespace kopi::cli {
namespace {

// A line for each puzzle of one job.
struct Lines {
  std::string text;
  std::vector<std::uint64_t> positions;
};
using WriteLines = std::function<void(std::span<const Entry>, std::string&)>;

// Prints the lines for each puzzle as it streams past. One file is not copied, as it may be a pipe.
ReadNotes print_lines(const Arguments& arguments, const ReadOptions& options, Console& console,
                      const WriteLines& write_lines) {
  const auto read = [&](Input input) {
    PuzzleStream stream{input, options, console.progress(), "reading"};
    if (arguments.threads != 0) stream.threads = arguments.threads;
    RowsInStep rows(console);
    const auto work = [&](std::span<const Entry> entries, std::uint64_t /*first*/, Lines& lines) {
      write_lines(entries, lines.text);
      lines.positions.resize(entries.size());
      std::ranges::transform(entries, lines.positions.begin(), &Entry::position);
    };
    const auto print = [&](Lines& lines) {
      if (!options.every_row) return console.print(lines.text);
      std::string_view rest = lines.text;
      for (const std::uint64_t position : lines.positions) {
        const std::string_view line = rest.substr(0, rest.find('\n') + 1);
        rows.print(position, line);
        rest.remove_prefix(line.size());
      }
    };
    ReadNotes notes = naming_file(arguments.file, [&] { return stream.run<Lines>(work, print); });
    if (options.every_row) rows.finish(notes);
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
  const auto write_lines = [&](std::span<const Entry> entries, std::string& lines) {
    lines.clear();
    const auto write = [&](const Entry& /*entry*/, const AnyGrid& grid) {
      if (const Grid* classic = grid.classic()) {
        lines.append(kCells + 1, '\n');
        classic->write_text(&lines[lines.size() - kCells - 1]);
      } else {
        lines += grid.text() + '\n';
      }
    };
    if (canonical) return for_each_any_form(entries, &Entry::grid, write);
    for (const Entry& entry : entries) write(entry, entry.grid);
  };
  ReadOptions options = arguments.read;
  options.descriptions = false;
  options.every_row = canonical;
  if (print_lines(arguments, options, console, write_lines).doubtful_grids > 0) {
    console.say("`kopi convert --format jsonl` names the doubtful cells");
  }
}

void write_json_lines(std::span<const Entry> entries, std::string& lines) {
  lines.clear();
  for (const Entry& entry : entries) lines += render::json(puzzle_of(entry)) + '\n';
}

bool is_puzzle_itself(const std::string& argument) {
  std::error_code ignored;
  return (looks_like_board(argument) ||
          (argument.size() == kCells &&
           argument.find_first_not_of(".0123456789") == argument.npos)) &&
         !std::filesystem::exists(argument, ignored);
}

// Prints nothing unless all are puzzles.
void print_forms_of(const std::vector<std::string>& puzzles, Console& console) {
  std::string lines;
  for (std::size_t i = 0; i < puzzles.size(); ++i) {
    try {
      (lines += text_of(canonicalize(parse_board(puzzles[i])).form)) += '\n';
    } catch (const InputError& error) {
      throw InputError(error.cause(), {.field = "puzzle " + std::to_string(i + 1)});
    }
  }
  console.print(lines);
}

}  // namespace

void run_canon(const Arguments& arguments, Console& console) {
  if (is_puzzle_itself(arguments.files.at(0))) return print_forms_of(arguments.files, console);
  print_grids(arguments, console, /*canonical=*/true);
}

void run_convert(const Arguments& arguments, Console& console) {
  if (arguments.format != "jsonl") return print_grids(arguments, console, /*canonical=*/false);
  print_lines(arguments, arguments.read, console, write_json_lines);
}

}  // namespace kopi::cli
