// The time and memory that books and photos take, and how well photos are read.

#include <fmt/format.h>

#include <algorithm>
#include <chrono>
#include <fstream>
#include <map>
#include <thread>

#include "bench/harness.h"
#include "book_reading.h"
#include "core/symmetry/canonical.h"
#include "drawn_book.h"
#include "support/random_puzzles.h"

namespace kopi::bench {
namespace {

double peak_megabytes(pid_t id) {
  std::ifstream status(fmt::format("/proc/{}/status", id));
  double kilobytes = 0;
  for (std::string word; status >> word;) {
    if (word == "VmHWM:") status >> kilobytes;
  }
  return kilobytes / 1024;
}

// Its memory is the sum of the peaks of kopi and of every process that it starts.
Measured canon(const std::string& path) {
  test::Process kopi({{test::kopi_program(), "canon", path}});
  std::map<pid_t, double> peaks;
  for (; kopi.running(); std::this_thread::sleep_for(std::chrono::milliseconds(5))) {
    std::vector<pid_t> family = test::descendants(kopi.id());
    family.push_back(kopi.id());
    for (const pid_t id : family) peaks[id] = std::max(peaks[id], peak_megabytes(id));
  }
  Measured measured{kopi.wait()};
  for (const auto& [id, peak] : peaks) measured.peak_megabytes += peak;
  return measured;
}

// A quarter of the pages are solutions.
Measured read_book_of(int pages) {
  test::Random random(pages);
  std::vector<Grid> puzzles(3 * pages), forms(puzzles.size());
  std::ranges::generate(puzzles, [&] { return test::random_puzzle(random); });
  std::ranges::transform(puzzles, forms.begin(), canonical_form);
  const test::TempDirectory folder;
  Measured measured = canon(folder.write("book.pdf", test::book_of(puzzles)));
  expect(measured.finished.out == test::as_list(forms), "the book gives its puzzles");
  return measured;
}

void books(Scoreboard& board) {
  const Measured thin = read_book_of(20), thick = read_book_of(200);
  board.at_most("200 pages with a text layer", thick.finished.seconds, 15, "s");
  board.at_most("their peak memory", thick.peak_megabytes, 500, "MB");
  board.at_most("peak memory, 200 pages / 20", thick.peak_megabytes / thin.peak_megabytes, 1.2);
}

void report(Scoreboard& board, const std::string& name, const test::PhotoScore& score,
            double least) {
  board.figure(name, score.photos, "");
  board.at_least("wholly right", 100.0 * score.right / score.photos, least, "%");
  board.figure("doubtful, of those", 100.0 * score.right_but_doubtful / score.right, "%");
  board.at_most("wrong but sure", score.wrong_but_sure, 0, "");
}

void begun_puzzles(Scoreboard& board) {
  if (const test::PhotoScore score = test::score_started_photos(); score.photos > 0)
    report(board, "started photos kept out of training", score, 85);
  const test::TempDirectory folder;
  if (test::run({{test::source_path("tests/bench/pages/draw_started.py"), folder.path()}}).status !=
      0) {
    fmt::print("drawn pictures are not measured: they need `scripts/setup train`\n");
    return;
  }
  const auto all = [](const Grid&) { return true; };
  report(board, "drawn screens", test::score_pictures(folder.file("screens"), all), 95);
  report(board, "drawn handwriting", test::score_pictures(folder.file("papers"), all), 85);
}

void photos(Scoreboard& board) {
  const test::PhotoScore kept_out = test::score_photos(true), trained = test::score_photos(false);
  if (kept_out.photos == 0) {
    fmt::print("../shared/photos is absent, so photos are not measured\n");
    return;
  }
  board.figure("photos kept out of training", kept_out.photos, "");
  board.at_least("wholly right", 100.0 * kept_out.right / kept_out.photos, 95, "%");
  board.at_most("doubtful, of those", 100.0 * kept_out.right_but_doubtful / kept_out.right, 20,
                "%");
  board.figure("the other photos", trained.photos, "");
  board.figure("wholly right", 100.0 * trained.right / trained.photos, "%");
  board.figure("doubtful, of those", 100.0 * trained.right_but_doubtful / trained.right, "%");
  board.at_most("wrong but sure, of all", kept_out.wrong_but_sure + trained.wrong_but_sure, 0, "");

  std::vector<double> seconds;
  double megabytes = 0;
  for (const auto& file :
       std::filesystem::directory_iterator(test::source_path("../shared/photos"))) {
    if (file.path().extension() != ".jpg") continue;
    const Measured measured = canon(file.path());
    seconds.push_back(measured.finished.seconds);
    megabytes = std::max(megabytes, measured.peak_megabytes);
  }
  board.figure("a photo, median", median(seconds), "s");
  board.at_most("a photo, slowest", std::ranges::max(seconds), 0.5, "s");
  board.at_most("a photo's peak memory", megabytes, 500, "MB");
}

}  // namespace
}  // namespace kopi::bench

int main() {
  return kopi::bench::run_benchmark([](kopi::bench::Scoreboard& board) {
    kopi::bench::books(board);
    kopi::bench::photos(board);
    kopi::bench::begun_puzzles(board);
  });
}
