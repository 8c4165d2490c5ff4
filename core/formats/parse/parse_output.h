// Where every source puts what it finds: puzzles, skipped faults and notices. There is one for a
// whole input. It knows which file, page or sheet is being read, and places everything there.
#pragma once

#include <chrono>
#include <cstdint>
#include <functional>
#include <memory>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "core/formats/metadata/date_columns.h"
#include "core/formats/parse/diagnostics.h"
#include "core/formats/parse/seen_puzzles.h"
#include "core/formats/parse/seen_sides.h"
#include "core/formats/parse/stated_rules.h"
#include "core/formats/reader.h"
#include "core/support/error.h"
#include "core/text/text_input.h"

namespace kopi {

using SharedDescription = std::shared_ptr<const Metadata>;

inline const Diagnostic kSolutionsLeftOut{"solutions_left_out",
                                          "solutions were left out; only clues count"};
inline const Diagnostic kEntriesLeftOut{"entries_left_out",
                                        "a player's entries were left out; only clues count"};
inline const Diagnostic kMaskApplied{
    "mask_applied", "the clues were taken from a solution, through the mask of 0 and 1 beside it"};

// For a file that has no puzzle, or is of a kind that kopi does not read. In a zip or folder, such
// a file is passed over with a notice.
class NoPuzzleError : public InputError {
 public:
  using InputError::InputError;
  explicit NoPuzzleError(std::string cause, std::string code = "no_puzzle")
      : InputError(Diagnostic{std::move(code), std::move(cause)}) {}
};

[[noreturn]] void refuse_inflated_size(std::uint64_t limit);

class ParseOutput {
 public:
  explicit ParseOutput(ReadOptions options) : options_(std::move(options)) {}

  const ReadOptions& options() const { return options_; }

  // Starts another file, page or sheet.
  void enter(Part part);
  void enter_page(std::uint32_t page) { enter({part().file, page}); }
  const Part& part() const { return (part_ ? *part_ : kNoExtras).part; }

  // Puzzles and skipped faults in the current part, and puzzles in the whole input.
  std::uint64_t found() const { return found_; }
  std::uint64_t skipped() const { return notes_.skipped_total - skipped_before_; }
  std::uint64_t total() const { return total_; }

  // `span` is the text that goes if the puzzle is filtered out. Spans come in order and do not
  // overlap, except that puzzles which share their lines have the same one.
  void add(const AnyGrid& grid, std::uint64_t line, const SharedDescription& about, Span span) {
    ++found_;
    if (part_ && solves_earlier_part(grid, line)) return;
    if (about && about->undecodable) notice(undecodable, line);
    entries.emplace_back(
        Entry{grid, line, about, part_, ++total_ + notes_.skipped_total + notes_.idle_rows});
    if (wants_spans) spans.push_back(span);
  }
  // For a puzzle with more to it. Its part is the current one unless `extras` has one. It gets the
  // rules that are stated, or else those of the options. Returns it with them, if it was read.
  std::optional<AnyGrid> add(const AnyGrid& cells, std::uint64_t line,
                             const SharedDescription& about, Span span, Extras extras,
                             const StatedRules& rules = {});
  // Notes the sizes of the puzzles at the start of a file or sheet.
  void survey_sizes(std::string_view head);

  // Runs `read`, which takes in one puzzle's worth of text. An InputError from it is placed on
  // `line` unless it has a line, and ends the input unless invalid puzzles are to be skipped.
  template <typename Read>
  void attempt(std::uint64_t line, const Read& read) {
    try {
      read();
    } catch (const OtherVariant& variant) {
      leave_out(variant, line);
    } catch (InputError& error) {
      place(error, line);
      if (!options_.skip_invalid) throw;
      reject(error);
    }
  }
  void reject(InputError error);
  // Gives `error` the line and the current part, unless it has its own.
  void place(InputError& error, std::uint64_t line = 0) const;

  // Equal notices are reported once, with their first place and their number.
  void notice(const Diagnostic& what, std::uint64_t line, Unread unread = {});
  // For what must name each file, page or sheet that it applies to.
  void notice_here(const Diagnostic& what, Unread unread = {});
  void page_has_no_grid() { notes_.pages_without_grid.push_back(part()); }
  // For a file or sheet that is left out whole. If nothing else is read, this is the refusal.
  void pass_over_part(InputError why);

  // For another field of a puzzle's record that looks like a grid.
  void pass_over_field(std::string_view name, std::string_view value, const AnyGrid& puzzle,
                       std::uint64_t line);
  // Accounts for text that is not read; throws InputError if it may be a puzzle.
  void pass_over(std::string_view text, std::uint64_t line);
  void pass_over_comment(std::string_view text, std::uint64_t line);

  // These throw LimitError once the input is over its limit.
  void count_bytes(std::uint64_t count);
  void check_puzzle_limit() const;

  // Lets the user see a long read, and cancel it: call it several times a second while waiting.
  void report_progress();

  // At the end of the input. Throws InputError if there was no puzzle.
  void finish();
  ReadNotes& notes() { return notes_; }

  // The owner takes these away as they come, but not while `dates` has some to settle.
  std::vector<Entry> entries;
  std::vector<Span> spans;
  bool wants_spans = false;
  DateColumns dates;

  std::function<void()> on_progress;
  // What to say of bytes that the current file's encoding does not allow.
  Diagnostic undecodable{"undecodable_text", "some text is not valid UTF-8"};
  // Over all the zips of the input.
  struct {
    std::uint64_t files = 0;
    std::uint64_t bytes = 0;
    int depth = 0;
  } unpacked;

 private:
  AnyGrid with_rules(const AnyGrid& cells, const StatedRules& rules) const;
  void leave_out(InputError variant, std::uint64_t line);
  bool solves_earlier_part(const AnyGrid& grid, std::uint64_t line);
  void tally(const Diagnostic& what, std::uint64_t line, Unread unread, bool in_any_part);

  ReadOptions options_;
  ReadNotes notes_;
  std::shared_ptr<const Extras> part_;  // Null in a plain file.
  NamedRules in_sheet_name_;
  SeenSides sides_;  // In the current part.
  std::uint64_t found_ = 0;
  std::uint64_t total_ = 0;
  std::uint64_t skipped_before_ = 0;
  std::uint64_t bytes_ = 0;
  std::optional<InputError> first_passed_over_;
  std::chrono::steady_clock::time_point next_report_;

  SeenPuzzles earlier_;
  std::size_t in_earlier_parts_ = 0;
};

}  // namespace kopi
