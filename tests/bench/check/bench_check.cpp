#include <CLI/CLI.hpp>
#include <map>
#include <string>
#include <vector>

#include "bench/check/measurements.h"

int main(int argc, char** argv) {
  using namespace kopi::bench;
  return run_benchmark([&](Scoreboard& board) {
    const std::map<std::string, void (*)(const CheckSetup&, Scoreboard&)> parts{
        {"matching", measure_matching},
        {"edits", measure_edit_crowds},
        {"stopping", measure_stopping},
        {"verdicts", measure_verdicts}};
    std::vector<std::string> chosen{"matching", "edits", "stopping", "verdicts"};
    CheckSetup setup;
    CLI::App app("Times checks as they grow, and how soon work stops. It needs 6 GB in TMPDIR.");
    app.add_option("PARTS", chosen, "What to measure")
        ->check(CLI::IsMember(parts))
        ->capture_default_str();
    app.add_option("--puzzles", setup.puzzles, "In the largest file")
        ->check(CLI::Range(1000, 100'000'000))
        ->capture_default_str();
    try {
      app.parse(argc, argv);
    } catch (const CLI::ParseError& error) {
      std::exit(app.exit(error));
    }
    for (const std::string& part : chosen) parts.at(part)(setup, board);
  });
}
