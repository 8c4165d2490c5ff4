#include "core/formats/parse/parse_output.h"

#include <fmt/core.h>

#include "core/formats/parse/diagnostics.h"
#include "core/text/text.h"

namespace kopi {

void ParseOutput::notice(std::string_view text, std::uint64_t line) {
  // Some notices quote a name from the file, so their number needs a bound.
  constexpr std::size_t kMaxNotices = 50;
  const auto same = std::find_if(tallies_.begin(), tallies_.end(),
                                 [&](const Tally& tally) { return tally.text == text; });
  if (same != tallies_.end()) {
    ++same->count;
  } else if (tallies_.size() < kMaxNotices) {
    tallies_.push_back({std::string(text), line, 1});
  }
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
  notice("text that holds no puzzle was passed over", line);
}

void ParseOutput::pass_over_comment(std::string_view text, std::uint64_t line) {
  if (holds_puzzle(text)) notice("a comment holds what may be a puzzle, which was not read", line);
}

void ParseOutput::finish() {
  if (total_ == 0 && !notes_.skipped.empty()) {
    const Skipped& first = notes_.skipped.front();
    throw InputError(first.cause + "; the file holds no valid puzzle", {first.line});
  }
  if (total_ == 0) {
    throw InputError(
        "the file holds no puzzle; expected lines of 81 cells, grids of nine rows, "
        "CSV, JSON or OpenSudoku XML");
  }
  for (const Tally& tally : tallies_) {
    const std::string more = tally.count > 1 ? fmt::format(" and {} more", tally.count - 1) : "";
    notes_.notices.push_back(fmt::format("line {}{}: {}", tally.first_line, more, tally.text));
  }
}

Place ParseOutput::placed(const InputError& error, std::uint64_t line) {
  Place place = error.place();
  if (place.line == 0) place.line = line;
  return place;
}

void ParseOutput::skip(const InputError& error) {
  ++notes_.skipped_total;
  if (notes_.skipped.size() == ReadNotes::kMaxListed) return;
  const Place& place = error.place();
  notes_.skipped.push_back(
      {place.line, place.field.empty() ? error.cause() : place.field + ": " + error.cause()});
}

}  // namespace kopi
