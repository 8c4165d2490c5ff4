#include "core/formats/parse/parse_output.h"

#include <fmt/format.h>

#include "core/formats/parse/diagnostics.h"
#include "core/text/text.h"

namespace kopi {

void ParseOutput::enter(Part part) {
  dates.finish(*this);
  part_ = part == Part() ? nullptr : std::make_shared<Extras>(Extras{{std::move(part)}});
  found_ = 0;
  skipped_before_ = notes_.skipped_total;
  in_earlier_parts_ = earlier_.size();
}

void ParseOutput::add(const Grid& grid, std::uint64_t line, const SharedDescription& about,
                      Span span, Extras extras) {
  const std::uint64_t before = total_;
  add(grid, line, about, span);
  if (!options_.solutions) extras.solution.reset();
  if (total_ == before || extras == kNoExtras) return;
  if (extras.part == Part()) extras.part = part();
  if (extras.doubtful && !extras.doubtful->empty()) ++notes_.doubtful_grids;
  entries.back().more = std::make_shared<Extras>(std::move(extras));
}

bool ParseOutput::solves_earlier_part(const Grid& grid, std::uint64_t line) {
  earlier_.add(grid);
  if (!earlier_.solved_by(grid, in_earlier_parts_)) return false;
  notice(kSolutionsLeftOut, line);
  return true;
}

void ParseOutput::notice(const Diagnostic& what, std::uint64_t line) {
  tally(what, line, true);
}

void ParseOutput::notice_here(const Diagnostic& what) {
  tally(what, 0, notes_.notices.size() >= ReadNotes::kMaxListed);
}

void ParseOutput::tally(const Diagnostic& what, std::uint64_t line, bool in_any_part) {
  // Some notices quote a name from the file, so their number needs a bound. Past it, one
  // counts towards another of its code.
  constexpr std::ptrdiff_t kMostOnLines = 50;
  std::vector<Notice>& notices = notes_.notices;
  auto same = std::ranges::find_if(notices, [&](const Notice& notice) {
    return notice.message == what.message && (in_any_part || notice.part == part());
  });
  const auto on_a_line = [](const Notice& notice) { return notice.line != 0; };
  if (same == notices.end() &&
      (line == 0 ? notices.size() >= 2 * ReadNotes::kMaxListed
                 : std::ranges::count_if(notices, on_a_line) >= kMostOnLines))
    same = std::ranges::find(notices, what.code, &Notice::code);
  if (same == notices.end()) return notices.push_back({what, line, part()});
  ++same->count;
}

void ParseOutput::pass_over_part(InputError why) {
  place(why);
  notice_here({why.diagnostic().code, "passed over: " + why.cause(), why.diagnostic().advice});
  if (!first_passed_over_) first_passed_over_ = std::move(why);
}

void ParseOutput::pass_over(std::string_view text, std::uint64_t line) {
  if (contains(text, '\0')) {
    throw InputError("the line holds a NUL character; this is not a text file", {line});
  }
  if (holds_puzzle(text)) {
    throw InputError(fmt::format("{} looks like a puzzle, but is not laid out like the rest of the "
                                 "file or has a wrong number of cells",
                                 excerpt(trimmed(text))),
                     {line});
  }
  notice({"text_passed_over", "text that holds no puzzle was passed over"}, line);
}

void ParseOutput::pass_over_comment(std::string_view text, std::uint64_t line) {
  if (holds_puzzle(text))
    notice({"puzzle_in_comment", "a comment holds what may be a puzzle, which was not read"}, line);
}

void refuse_inflated_size(std::uint64_t limit) {
  throw LimitError(
      fmt::format("the file, uncompressed, is over the limit of {} bytes; split it", limit));
}

void ParseOutput::count_bytes(std::uint64_t count) {
  bytes_ += count;
  if (bytes_ > options_.limits.bytes) refuse_inflated_size(options_.limits.bytes);
  report_progress();
}

void ParseOutput::check_puzzle_limit() const {
  const std::uint64_t limit = options_.limits.puzzles;
  if (total_ <= limit) return;
  throw LimitError(fmt::format("the file is over the limit of {} puzzles; split it", limit),
                   {entries[entries.size() - (total_ - limit)].line});
}

void ParseOutput::report_progress() {
  const auto now = std::chrono::steady_clock::now();
  if (!on_progress || now < next_report_) return;
  next_report_ = now + std::chrono::milliseconds(100);
  on_progress();
}

void ParseOutput::finish() {
  enter({});
  if (total_ != 0) return;
  if (!notes_.skipped.empty()) {
    const Skipped& first = notes_.skipped.front();
    throw InputError(first.cause + "; the file holds no valid puzzle",
                     {.line = first.line, .part = first.part});
  }
  if (first_passed_over_) {
    Diagnostic why = first_passed_over_->diagnostic();
    why.message += "; no puzzle was found elsewhere either";
    throw NoPuzzleError(why, first_passed_over_->place());
  }
  throw NoPuzzleError("the file holds no puzzle");
}

void ParseOutput::place(InputError& error, std::uint64_t line) const {
  Place place = error.place();
  if (place.line == 0) place.line = line;
  if (place.part == Part()) place.part = part();
  error.move_to(std::move(place));
}

void ParseOutput::reject(InputError error) {
  place(error);
  if (!options_.skip_invalid) throw std::move(error);
  ++notes_.skipped_total;
  if (notes_.skipped.size() == ReadNotes::kMaxListed) return;
  const Place& at = error.place();
  notes_.skipped.push_back({at.line, error.diagnostic().words(at.field), at.part});
}

}  // namespace kopi
