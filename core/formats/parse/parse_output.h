#pragma once

#include <cstdint>
#include <memory>
#include <string>
#include <string_view>
#include <vector>

#include "core/formats/reader.h"
#include "core/support/error.h"
#include "core/text/text_input.h"

namespace kopi {

using SharedDescription = std::shared_ptr<const Description>;

inline constexpr std::string_view kSolutionsLeftOut = "solutions were left out; only clues count";
inline constexpr std::string_view kEntriesLeftOut =
    "a player's entries were left out; only clues count";

// What a parser finds in a file: puzzles, faults and notices.
class ParseOutput {
 public:
  explicit ParseOutput(ReadOptions options) : options_(std::move(options)) {}

  const ReadOptions& options() const { return options_; }
  std::uint64_t total() const { return total_; }
  std::uint64_t skipped() const { return notes_.skipped_total; }

  // `span` is the text that goes if the puzzle is filtered out. Spans come in order and do not
  // overlap, except that puzzles which share their lines have the same one.
  void add(const Grid& grid, std::uint64_t line, const SharedDescription& about, Span span) {
    entries.emplace_back(Entry{grid, line, about});
    if (wants_spans) spans.push_back(span);
    ++total_;
  }

  // Runs `read`, which takes in one puzzle's worth of text. An InputError from it is placed on
  // `line` unless it has a line, and ends the file unless invalid puzzles are to be skipped.
  template <typename Read>
  void attempt(std::uint64_t line, const Read& read) {
    try {
      read();
    } catch (const LimitError& error) {
      reject(LimitError(error.cause(), placed(error, line)));
    } catch (const InputError& error) {
      reject(InputError(error.cause(), placed(error, line)));
    }
  }

  template <typename Error>
  void reject(const Error& error) {
    if (!options_.skip_invalid) throw error;
    skip(error);
  }

  // Equal notices are reported once, with their first line and their number.
  void notice(std::string_view text, std::uint64_t line);

  // Accounts for text that is not read; throws InputError if it may be a puzzle.
  void pass_over(std::string_view text, std::uint64_t line);
  void pass_over_comment(std::string_view text, std::uint64_t line);

  // At the end of the file. Throws InputError if there was no puzzle.
  void finish();
  const ReadNotes& notes() const { return notes_; }

  // The owner takes these away as they come.
  std::vector<Entry> entries;
  std::vector<Span> spans;
  bool wants_spans = false;

 private:
  struct Tally {
    std::string text;
    std::uint64_t first_line = 0;
    std::uint64_t count = 0;
  };

  static Place placed(const InputError& error, std::uint64_t line);
  void skip(const InputError& error);

  ReadOptions options_;
  ReadNotes notes_;
  std::vector<Tally> tallies_;
  std::uint64_t total_ = 0;
};

}  // namespace kopi
