#include <fmt/format.h>

#include <chrono>
#include <csignal>
#include <thread>

#include "bench/check/measurements.h"
#include "support/server.h"

namespace kopi::bench {
namespace {

constexpr double kPatience = 1;

// Each request would take far longer than the server allows.
void measure_time_outs(const std::string& name, const std::string& file, Scoreboard& board) {
  const test::TempDirectory directory;
  const test::Server server(directory.file("kopi.db"), {{"--work-timeout", "1"}});
  const std::string body = test::read_file(file);
  for (const char* target : {"/v1/check?deep=true", "/v1/profile?deep=true",
                             "/v1/clusters?deep=true", "/v1/collections/a/puzzles?index=deep"}) {
    test::HttpResponse response;
    const double seconds = best_seconds(1, [&] { response = server.client().post(target, body); });
    expect(response.body.find("--work-timeout") != std::string::npos, "the time to run out");
    board.at_most(fmt::format("{}: {} ends late by", name, target), seconds - kPatience, 1, "s");
  }
}

void measure_signal(const std::string& name, const std::string& file, Scoreboard& board) {
  const test::TempDirectory directory;
  test::Process import({{test::kopi_program(), "import", file, "--index=deep", "--collection", "a",
                         "--db", directory.file("kopi.db")}});
  std::this_thread::sleep_for(std::chrono::duration<double>(kPatience));
  expect(import.running(), "the import to last");
  import.signal(SIGTERM);
  const double seconds = best_seconds(1, [&] { import.wait(); });
  board.at_most(name + ": an import ends after SIGTERM in", seconds, 1, "s");
}

}  // namespace

void measure_stopping(const CheckSetup& /*setup*/, Scoreboard& board) {
  const auto measure = [&](const std::string& name, std::uint64_t count, const MakeGrid& make) {
    const test::TempDirectory directory;
    const std::string file = write_grids(directory.file("grids"), count, make);
    measure_time_outs(name, file, board);
    measure_signal(name, file, board);
  };
  measure("ordinary", 300'000, unrelated_grids());
  measure("nearly full", 20'000, nearly_full_grids());
  measure("one digit", 20'000,
          [](test::Random& random) { return test::random_cells(random, 72, 1); });
}

}  // namespace kopi::bench
