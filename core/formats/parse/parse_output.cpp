#include "core/formats/parse/parse_output.h"

#include <fmt/format.h>

#include "core/formats/parse/diagnostics.h"
#include "core/text/text.h"

namespace kopi {
namespace {

// False if all that looks like a grid in `text` is `known`, a solution, a mask or a mere number.
bool holds_other_puzzle(std::string_view text, const AnyGrid& known) {
  const auto is_other = [&](const AnyGrid& grid) {
    return grid != known && !is_full(grid) &&
           (grid.other() != nullptr || (is_well_clued(grid) && obeys_rules(grid)));
  };
  if (const auto whole = read_grid_value(text)) return is_other(whole->grid);
  bool has_words = false;
  for (const std::string_view word : puzzle_words(text)) {
    if (word.size() < kCells - kSide || !resembles_puzzle(word)) continue;
    has_words = true;
    const std::optional<Clues> clues = read_cells(word);
    const bool is_spoilt = word.size() <= kCells + kSide && word.find_first_of(".0") != word.npos;
    if (clues ? is_other(clues->grid) : is_spoilt) return true;
  }
  return !has_words && is_other(clues_in_text(text).value_or(Clues{known}).grid);
}

}  // namespace

void ParseOutput::enter(Part part) {
  dates.finish(*this);
  part_ = part == Part() ? nullptr : std::make_shared<Extras>(Extras{{std::move(part)}});
  in_sheet_name_ = rules_named_in(this->part().sheet);
  sides_ = {};
  found_ = 0;
  skipped_before_ = notes_.skipped_total;
  in_earlier_parts_ = earlier_.size();
}

std::optional<AnyGrid> ParseOutput::add(const AnyGrid& cells, std::uint64_t line,
                                        const SharedDescription& about, Span span, Extras extras,
                                        const StatedRules& rules) {
  std::optional<AnyGrid> grid;
  attempt(line, [&] { grid = with_rules(cells, rules); });
  if (!grid) return grid;
  if (rules.form != Form::kComplete) sides_.add(*grid);
  const std::uint64_t before = total_;
  add(*grid, line, about, span);
  if (!options_.solutions || grid->classic() == nullptr) extras.solution.reset();
  if (total_ == before || extras == kNoExtras) return grid;
  if (extras.part == Part()) extras.part = part();
  if (extras.doubtful && !extras.doubtful->empty()) ++notes_.doubtful_grids;
  entries.back().more = std::make_shared<Extras>(std::move(extras));
  return grid;
}

AnyGrid ParseOutput::with_rules(const AnyGrid& cells, const StatedRules& rules) const {
  if (in_sheet_name_ != NamedRules() && rules.heading == NamedRules()) {
    StatedRules headed = rules;
    headed.heading = in_sheet_name_;
    return with_rules(cells, headed);
  }
  AnyGrid grid = rules.applied_to(cells, options_.rules);
  if (grid.classic() != nullptr || rules.form == Form::kComplete) return grid;
  if (rules.form != Form::kDigits || rules.has_type || rules.side == grid.side() ||
      !sides_.may_be_cut_off(grid)) {
    const bool lacks_boxes = grid.other()->boxes() == Boxes{1, grid.side()} && !is_full(grid);
    if (lacks_boxes && !has_one_solution(grid)) throw OtherVariant("jigsaw");
    return grid;
  }
  throw InputError(fmt::format(
      "{0} cells, expected 81; as a {1}x{1} puzzle it would not have exactly one solution",
      grid.cells().size(), grid.side()));
}

void ParseOutput::survey_sizes(std::string_view head) {
  for (const std::string_view word : split_words(head, " \t\r\n,;|\"'")) {
    const auto clues = word.size() == kCells ? read_cells(word) : read_other_cells(word);
    if (clues) sides_.add(clues->grid);
  }
}

void ParseOutput::leave_out(InputError variant, std::uint64_t line) {
  ++found_;
  place(variant, line);
  notice(variant.diagnostic(), line, 1);
  if (!first_passed_over_ || first_passed_over_->diagnostic().code != variant.diagnostic().code)
    first_passed_over_ = std::move(variant);
}

bool ParseOutput::solves_earlier_part(const AnyGrid& grid, std::uint64_t line) {
  earlier_.add(grid);
  if (!earlier_.solved_by(grid, in_earlier_parts_)) return false;
  notice(kSolutionsLeftOut, line);
  return true;
}

void ParseOutput::notice(const Diagnostic& what, std::uint64_t line, Unread unread) {
  tally(what, line, unread, true);
}

void ParseOutput::notice_here(const Diagnostic& what, Unread unread) {
  tally(what, 0, unread, notes_.notices.size() >= ReadNotes::kMaxListed);
}

void ParseOutput::tally(const Diagnostic& what, std::uint64_t line, Unread unread,
                        bool in_any_part) {
  // Some notices quote a name from the file, so their number needs a bound. Past it, one
  // counts towards another of its code.
  constexpr std::ptrdiff_t kMostOnLines = 50;
  std::vector<Notice>& notices = notes_.notices;
  const auto is_akin = [&](const Notice& notice) {
    return notice.code == what.code && notice.unread.has_value() == unread.has_value();
  };
  auto same = std::ranges::find_if(notices, [&](const Notice& notice) {
    return is_akin(notice) && notice.message == what.message &&
           (in_any_part || notice.part == part());
  });
  const auto on_a_line = [](const Notice& notice) { return notice.line != 0; };
  if (same == notices.end() &&
      (line == 0 ? notices.size() >= 2 * ReadNotes::kMaxListed
                 : std::ranges::count_if(notices, on_a_line) >= kMostOnLines))
    same = std::ranges::find_if(notices, is_akin);
  if (same == notices.end()) return notices.push_back({what, line, part(), 1, unread});
  ++same->count;
  if (unread) same->unread = same->unread.value_or(0) + *unread;
}

void ParseOutput::pass_over_part(InputError why) {
  place(why);
  const Diagnostic& cause = why.diagnostic();
  const bool holds_none = is_one_of(cause.code, {"no_puzzle", "only_solutions"});
  notice_here({cause.code, "passed over: " + cause.message, cause.advice},
              holds_none ? Unread() : 0);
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
  if (!holds_puzzle(text)) return;
  notice({"puzzle_in_comment", "a comment holds what may be a puzzle, which was not read"}, line,
         holds_other_puzzle(trimmed(text, "#/%; "), {}) ? 1 : Unread());
}

void ParseOutput::pass_over_field(std::string_view name, std::string_view value,
                                  const AnyGrid& puzzle, std::uint64_t line) {
  // Whoever names the column asks for no other.
  notice({"other_grids",
          "what looks like grids in " + excerpt(name) + " was not read as puzzles",
          {"column", "", "can name it, to read it instead"}},
         line, !options_.column && holds_other_puzzle(value, puzzle) ? 1 : Unread());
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
