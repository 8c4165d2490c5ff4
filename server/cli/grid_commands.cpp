#include <fmt/format.h>

#include <filesystem>
#include <limits>

#include "catalog/catalog.h"
#include "cli/commands.h"
#include "core/companions/diagonal.h"
#include "core/companions/latin.h"
#include "core/formats/pairwise/pairwise.h"
#include "core/match/board_match.h"
#include "core/puzzle/notation.h"
#include "core/text/text.h"
#include "render/json/answers.h"
#include "render/json/boards.h"
#include "render/text/report.h"
#include "render/words/reading.h"

namespace kopi::cli {
namespace {

AnyGrid only_grid_in(const std::string& path, Console& console) {
  File file = File::open(path);
  PuzzleReader reader(file, {.descriptions = false}, console.progress());
  std::vector<Entry> all;
  for (std::vector<Entry> some; all.size() < 2 && reader.read(some, 2);) {
    all.insert(all.end(), some.begin(), some.end());
  }
  if (all.size() > 1)
    throw InputError("a second puzzle, where one is expected",
                     {.line = all[1].line, .part = all[1].extras().part});
  if (const Origin& origin = all.at(0).extras(); origin.is_doubtful()) {
    console.say(fmt::format("{}: doubtful: {} may be misread, in {}", input_name(path),
                            render::doubtful_cells(origin), all[0].grid.text()));
  }
  for (const Notice& notice : reader.notes().notices) {
    // Such a notice may tell of another grid, which could be the one that was meant.
    if (notice.line == 0) console.say(fmt::format("{}: {}", input_name(path), notice.text()));
  }
  return all.at(0).grid;
}

// An argument that is a puzzle of any size and rules, or names a file with one.
Board board_argument(const std::string& argument, const char* name, Console& console) {
  std::error_code ignored;
  if (argument == "-" || std::filesystem::exists(argument, ignored)) {
    return naming_file(argument, [&] { return only_grid_in(argument, console); }).board();
  }
  try {
    return read_single_grid(argument).board();
  } catch (const InputError& error) {
    throw InputError("neither a file nor a grid: " + error.cause(), {.field = name});
  }
}

// Takes steps as kopi prints them in any of its formats: one an argument, listed, or a JSON array.
Operations follow_steps(const std::vector<std::string>& arguments, StepFollower& follower) {
  Operations operations;
  for (const std::string& argument : arguments) {
    for (const std::string_view step : split_words(argument, ",;\n[]\"")) {
      if (trimmed(step).empty()) continue;
      try {
        operations.push_back(follower.follow(step));
      } catch (const InputError& error) {
        const std::string field =
            fmt::format("step {} ({})", operations.size() + 1, excerpt(trimmed(step)));
        throw InputError(error.cause(), {.field = field});
      }
    }
  }
  return operations;
}

bool wants_json(const Arguments& arguments, const Console& console) {
  return arguments.format ? *arguments.format == "json" : !console.prints_to_terminal();
}

}  // namespace

void run_pairwise(const Arguments& arguments, Console& console) {
  File file = File::open(arguments.file);
  const std::vector<Grid> grids = naming_file(
      arguments.file, [&] { return read_pairwise(file, std::numeric_limits<std::size_t>::max()); });
  write_pairwise(grids, console.sink());
}

void run_compare(const Arguments& arguments, Console& console) {
  const Board first = board_argument(arguments.from, "A", console);
  const Board second = board_argument(arguments.to, "B", console);
  const Explanation explanation = compare(first, second, arguments.search().deep());
  console.print(wants_json(arguments, console)
                    ? render::json(explanation) + '\n'
                    : render::comparison_text(first, second, explanation));
}

void run_verify(const Arguments& arguments, Console& console) {
  const Board from = board_argument(arguments.from, "FROM", console);
  const Board to = board_argument(arguments.to, "TO", console);
  StepFollower follower(from, to);
  const Operations operations = follow_steps(arguments.steps, follower);
  if (wants_json(arguments, console)) return console.print(render::json(follower) + '\n');
  const auto print = [&](std::string_view label, std::string_view grid) {
    console.print(fmt::format("{:<{}}{}\n", label, from.side > kSide ? 9 : 7, grid));
  };
  print("from", text_of(from));
  for (std::size_t i = 0; i < operations.size(); ++i)
    print(operations[i].text(), follower.trail()[i]);
  print("to", text_of(to));
  console.print(follower.has_arrived() ? "valid\n" : "not valid: the steps end at another grid\n");
}

void run_diagonal(const Arguments& arguments, Console& console) {
  File file = File::open(arguments.file);
  naming_file(arguments.file, [&] { solve_diagonal_cases(file, console.sink()); });
}

void run_latin(const Arguments& arguments, Console& console) {
  console.print(fmt::format("{}\n", count_latin_squares(arguments.size).first_row_fixed));
}

}  // namespace kopi::cli
