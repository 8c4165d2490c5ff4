#include <CLI/CLI.hpp>
#include <map>
#include <string>
#include <vector>

#include "bench/store/measurements.h"

int main(int argc, char** argv) {
  using namespace kopi::bench;
  return run_benchmark([&](Scoreboard& board) {
    const std::map<std::string, void (*)(std::uint64_t, Scoreboard&)> parts{
        {"import", measure_import},   {"growth", measure_growth}, {"memory", measure_memory},
        {"serving", measure_serving}, {"near", measure_near},     {"deep", measure_deep},
        {"crowds", measure_crowds}};
    std::vector<std::string> chosen{"import", "growth", "memory", "serving",
                                    "near",   "deep",   "crowds"};
    std::uint64_t million = 1'000'000;
    CLI::App app("Times the SQLite store and the server. It needs 6 GB in TMPDIR.");
    app.add_option("PARTS", chosen, "What to measure")
        ->check(CLI::IsMember(parts))
        ->capture_default_str();
    app.add_option("--million", million, "What stands for a million, for a trial run")
        ->check(CLI::Range(1000, 100'000'000));
    try {
      app.parse(argc, argv);
    } catch (const CLI::ParseError& error) {
      std::exit(app.exit(error));
    }
    for (const std::string& part : chosen) parts.at(part)(million, board);
  });
}
