#include "core/formats/reader.h"

#include <fmt/format.h>

#include <deque>
#include <exception>
#include <iterator>

#include "core/formats/corrections.h"
#include "core/formats/parse/cells.h"
#include "core/formats/parse/diagnostics.h"
#include "core/formats/parse/parser.h"
#include "core/formats/source.h"
#include "core/text/text.h"

namespace kopi {

Description Entry::described(const Description& defaults) const {
  if (!about) return defaults;
  Description merged = static_cast<const Description&>(*about);
  if (!merged.title) merged.title = defaults.title;
  if (!merged.author) merged.author = defaults.author;
  if (!merged.source) merged.source = defaults.source;
  if (!merged.published && !about->unread_date) merged.published = defaults.published;
  return merged;
}

std::string Notice::text(Spelling spelling) const {
  const std::string where = Place{.line = line, .part = part}.text();
  // A page may count many times, so the number must not pass for one of pages.
  const std::string more =
      line == 0 ? fmt::format(" (first of {})", count) : fmt::format(" and {} more", count - 1);
  return words(count > 1 && !where.empty() ? where + more : where, spelling);
}

std::vector<Notice> ReadNotes::incomplete() const {
  std::vector<Notice> causes;
  std::ranges::copy_if(notices, std::back_inserter(causes),
                       [](const Notice& notice) { return notice.unread.has_value(); });
  if (skipped.empty()) return causes;
  const auto& [line, cause, part] = skipped.front();
  causes.push_back(
      {{"skipped", "skipped: " + cause}, line, part, skipped_total, skipped_total - skipped_files});
  return causes;
}

std::uint64_t ReadNotes::unread_puzzles() const {
  std::uint64_t count = 0;
  for (const Notice& cause : incomplete()) count += cause.unread.value_or(0);
  return count;
}

class PuzzleReader::State {
 public:
  State(Input input, ReadOptions options, Progress progress)
      : input_(input), output_(std::move(options)) {
    output_.on_progress = [this, progress = std::move(progress)] {
      progress.report({"reading", output_.total(), fraction()});
    };
  }

  bool read(std::vector<Entry>& entries, std::size_t most) {
    if (failure_) std::rethrow_exception(failure_);
    entries.clear();
    for (; entries.size() < most && !surplus_.empty(); surplus_.pop_front()) {
      entries.push_back(std::move(surplus_.front()));
    }
    // The source writes straight into the caller's vector.
    output_.entries.swap(entries);
    try {
      fill(most);
    } catch (...) {
      failure_ = std::current_exception();
      throw;
    }
    output_.entries.swap(entries);
    if (entries.size() > most) {
      std::move(entries.begin() + most, entries.end(), std::back_inserter(surplus_));
      entries.resize(most);
    }
    apply_corrections(corrections_, entries, output_.notes());
    return !entries.empty();
  }

  double fraction() const { return source_ ? source_->fraction() : -1; }
  const ReadNotes& notes() { return output_.notes(); }

 private:
  void fill(std::size_t most) {
    constexpr std::size_t kMostHeldForDates = 50'000;
    try {
      if (!source_) open();
      while (!ended_ && output_.entries.size() <
                            (output_.dates.waiting() ? std::max(most, kMostHeldForDates) : most)) {
        ended_ = !source_->advance();
        output_.check_puzzle_limit();
        if (ended_) output_.finish();
      }
      output_.dates.settle(output_);
    } catch (InputError& error) {
      output_.place(error);
      throw;
    }
    if (!output_.options().stores) return;
    for (const Notice& notice : output_.notes().notices) {
      if (notice.code == output_.undecodable.code)
        throw InputError(notice, {.line = notice.line, .part = notice.part});
    }
  }

  void open() {
    source_ = input_.file != nullptr && input_.file->is_group()
                  ? open_group(*input_.file, output_)
                  : open_source(file_.emplace(input_, output_), output_);
  }

  Input input_;
  ParseOutput output_;
  Corrections corrections_ = output_.options().corrections;  // Those still to be applied.
  std::optional<SourceFile> file_;
  std::unique_ptr<PuzzleSource> source_;
  bool ended_ = false;
  std::deque<Entry> surplus_;
  std::exception_ptr failure_;
};

PuzzleReader::PuzzleReader(Input input, ReadOptions options, Progress progress)
    : state_(std::make_unique<State>(input, std::move(options), std::move(progress))) {}

PuzzleReader::~PuzzleReader() = default;

bool PuzzleReader::read(std::vector<Entry>& entries, std::size_t most) {
  return state_->read(entries, std::max<std::size_t>(most, 1));
}

double PuzzleReader::fraction() const {
  return state_->fraction();
}

const ReadNotes& PuzzleReader::notes() const {
  return state_->notes();
}

AnyGrid read_single_grid(std::string_view text) {
  const std::string_view bare = trimmed(text);
  if (const auto clues = read_cells(bare)) return clues->grid;
  // On its own a word is a grid or a fault, never a count, a caption or several grids.
  const bool is_word =
      bare.empty() || (bare.find_first_of(" \t\r\n,;:|/\"[") == bare.npos && is_ascii(bare[0]));
  // The notation says that its boxes are the usual ones, but other symbols may look like it.
  const std::optional<Clues> other = is_word ? read_other_cells(bare) : std::nullopt;
  if (looks_like_board(bare) && !contains(bare, '\n') && (!other || other->grid.text() == bare))
    return parse_board(bare);
  if (is_word && !other)
    throw InputError(bare.empty() ? "0 cells, expected 81" : why_not_grid(bare));
  StringSource source(text);
  PuzzleReader reader(source, {.descriptions = false});
  std::vector<Entry> entries;
  reader.read(entries, 2);
  if (entries.size() > 1) throw InputError("more than one puzzle, expected one", {entries[1].line});
  return entries.at(0).grid;
}

std::optional<Clues> clues_in_text(std::string_view text) {
  // The text is read as a file, whose own fields and comments are not searched in turn.
  thread_local bool is_searching = false;
  if (is_searching || text.size() < kCells || text.size() > kHeadSize) return std::nullopt;
  // Counting is much quicker than the second test, and rules out most remarks.
  if (std::ranges::count_if(text, is_digit) < 17 || !may_hold_puzzles(text)) return std::nullopt;
  const std::unique_ptr<bool, void (*)(bool*)> until_done(&is_searching,
                                                          [](bool* flag) { *flag = false; });
  is_searching = true;
  try {
    // Line ends keep it from being taken for a list that has lost them.
    const AnyGrid grid = read_single_grid(std::string(text) + '\n');
    return is_well_clued(grid) && obeys_rules(grid) ? std::optional(Clues{grid}) : std::nullopt;
  } catch (const InputError&) {
    return std::nullopt;
  }
}

}  // namespace kopi
