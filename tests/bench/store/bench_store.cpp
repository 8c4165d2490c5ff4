#include <CLI/CLI.hpp>
#include <map>
#include <string>
#include <vector>

#include "bench/store/measurements.h"

int main(int argc, char** argv) {
  using namespace kopi::bench;
  return run_benchmark([&](Scoreboard& board) {
    const std::map<std::string, std::function<void(std::uint64_t, Scoreboard&)>> parts{
        {"import", measure_import},     {"growth", measure_growth},
        {"memory", measure_memory},     {"serving", measure_serving},
        {"near", measure_near},         {"deep", measure_deep},
        {"crowds", measure_crowds},     {"collections", measure_collections},
        {"classes", measure_classes},   {"deletion", measure_deletion},
        {"stopping", measure_stopping}, {"archive", measure_archive},
        {"padded", measure_padded},     {"seals", measure_seals}};
    std::vector<std::string> chosen;
    chosen.reserve(parts.size());
    for (const auto& part : parts) chosen.push_back(part.first);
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
