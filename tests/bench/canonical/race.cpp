#include "bench/canonical/race.h"

#include <fmt/format.h>
#include <unistd.h>

#include <algorithm>
#include <deque>
#include <filesystem>
#include <fstream>
#include <limits>
#include <string_view>
#include <unordered_map>
#include <utility>

namespace kopi::bench {
namespace {

test::Command canon_command(const std::string& file, int threads, const std::string& simd) {
  return {{test::kopi_program(), "canon", "--threads", std::to_string(threads), file},
          "",
          {"KOPI_SIMD=" + simd}};
}

std::string replaced(std::string text, std::string_view mark, const std::string& value) {
  for (std::size_t at = 0; (at = text.find(mark, at)) != text.npos; at += value.size()) {
    text.replace(at, mark.size(), value);
  }
  return text;
}

// Whether `out` has equal lines exactly where `forms` has.
bool same_classes(std::string_view out, std::string_view forms) {
  if (out.size() != forms.size()) return false;
  std::unordered_map<std::string_view, std::size_t> first_in_out;
  std::unordered_map<std::string_view, std::size_t> first_in_forms;
  for (std::size_t at = 0; at < out.size(); at += kLineBytes) {
    if (first_in_out.emplace(out.substr(at, kCells), at).first->second !=
        first_in_forms.emplace(forms.substr(at, kCells), at).first->second) {
      return false;
    }
  }
  return true;
}

// Another program, on as much of a workload as it gets through in a few seconds.
class Peer {
 public:
  Peer(std::string command, const Workload& workload) : command_(std::move(command)) {
    constexpr double kLongEnough = 0.4;
    for (std::size_t lines = 8;; lines *= 8) {
      lines_ = std::min(lines, workload.input.size() / kLineBytes);
      files_.write("in", std::string_view(workload.input).substr(0, lines_ * kLineBytes));
      const test::Finished finished = run();
      if (lines_ == lines && finished.seconds < kLongEnough) continue;
      const auto forms = std::string_view(workload.forms).substr(0, lines_ * kLineBytes);
      is_minlex_ = finished.out == forms;
      expect(is_minlex_ || same_classes(finished.out, forms), name() + " to find the same classes");
      return;
    }
  }

  std::string name() const {
    return std::filesystem::path(command_.substr(0, command_.find(' '))).filename();
  }
  bool is_minlex() const { return is_minlex_; }
  double seconds_each() const { return best_; }

  void time_once() {
    best_ = std::min(best_, children_seconds([&] { run(); }) / lines_);
  }

 private:
  test::Finished run() const {
    const std::string out = files_.file("out");
    std::filesystem::remove(out);
    const std::string line = replaced(replaced(command_, "{in}", "\"$1\""), "{out}", "\"$2\"");
    test::Finished finished = run_checked({{"sh", "-c", line, "sh", files_.file("in"), out}});
    if (std::filesystem::exists(out)) finished.out = test::read_file(out);
    std::erase(finished.out, '\r');
    std::replace(finished.out.begin(), finished.out.end(), '0', '.');
    return finished;
  }

  std::string command_;
  test::TempDirectory files_;
  std::size_t lines_ = 0;
  bool is_minlex_ = false;
  double best_ = std::numeric_limits<double>::infinity();
};

// The targets are against programs that give the same form.
void score_peer(const Peer& peer, const PuzzleSet& set, double kopi_seconds, double narrow_seconds,
                Scoreboard& board) {
  const std::string name = fmt::format("{}: {}", set.name, peer.name());
  board.figure(name, peer.seconds_each() * 1e6, "us");
  const double ratio = peer.seconds_each() / kopi_seconds;
  if (peer.is_minlex()) {
    board.at_least(name + " / kopi", ratio, 10);
    board.at_least(name + " / kopi with 128 bits", peer.seconds_each() / narrow_seconds, 3);
  } else {
    board.figure(name + " / kopi", ratio, "x      (another normal form)");
  }
}

}  // namespace

void race(const PuzzleSet& set, const RaceOptions& options, Scoreboard& board) {
  const Workload workload = disguised_workload(set.grids, options.puzzles);
  const test::TempDirectory directory;
  const std::string file = directory.write("puzzles.txt", workload.input);
  std::deque<Peer> peers;
  for (const std::string& command : options.peers) peers.emplace_back(command, workload);
  sync();  // Writing the inputs back would take a core from a run with two threads.

  const auto seconds_each = [&](int threads, const std::string& simd = "") {
    const test::Finished finished = run_checked(canon_command(file, threads, simd));
    expect(finished.out == workload.forms, "the canonical forms of " + set.name);
    return finished.seconds / options.puzzles;
  };
  double one_thread = std::numeric_limits<double>::infinity();
  double narrow = one_thread;
  std::vector<double> gains;
  for (int run = 0; run < options.runs; ++run) {
    double alone = 0;
    const double used = children_seconds([&] { alone = seconds_each(1); });
    gains.push_back(alone / seconds_each(2));
    one_thread = std::min(one_thread, used / options.puzzles);
    narrow = std::min(narrow, children_seconds([&] { seconds_each(1, "128"); }) / options.puzzles);
    for (Peer& peer : peers) peer.time_once();
  }
  board.figure(set.name + ": kopi, one thread", one_thread * 1e6, "us");
  board.figure(set.name + ": the same with 128 bits", narrow * 1e6, "us");
  board.at_least(set.name + ": one thread / two", median(gains), 1.7);
  for (const Peer& peer : peers) score_peer(peer, set, one_thread, narrow, board);
}

void measure_peak_memory(const PuzzleSet& set, std::size_t puzzles, Scoreboard& board) {
  constexpr std::size_t kRepeats = 40;
  const Workload part = disguised_workload(set.grids, puzzles / kRepeats);
  const test::TempDirectory directory;
  const std::string file = directory.file("large.txt");
  std::ofstream large(file, std::ios::binary);
  for (std::size_t i = 0; i < kRepeats; ++i) large << part.input;
  large.close();

  const Measured measured = run_measured({{test::kopi_program(), "canon", file}});
  const std::string& out = measured.finished.out;
  expect(out.size() == kRepeats * part.forms.size(), "a form for each line of the large file");
  for (std::size_t at = 0; at < out.size(); at += part.forms.size()) {
    expect(out.compare(at, part.forms.size(), part.forms) == 0, "the large file's forms in order");
  }
  board.at_most(fmt::format("peak memory on {} puzzles", out.size() / kLineBytes),
                measured.peak_megabytes, 50, "MB");
}

}  // namespace kopi::bench
