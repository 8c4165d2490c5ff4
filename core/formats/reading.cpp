#include "core/formats/reading.h"

#include <fmt/core.h>

#include "core/formats/text.h"

namespace kopi {

bool Reading::advance() {
  if (ended_) return false;
  try {
    ended_ = !step();
    if (ended_) harvest_.finish();
  } catch (const LimitError&) {
    throw;
  } catch (const InputError& error) {
    if (!lacks_line_ends_) throw;
    throw InputError(error.cause() +
                         "; the input has no line ends: if curl -d removed them, send "
                         "the file with --data-binary",
                     error.place());
  }
  return !ended_;
}

bool Reading::step() {
  // These stop a file that inflates to endless empty lines long before the limit on its size.
  constexpr std::uint64_t kMaxBarrenSteps = 1'000'000;
  constexpr std::uint64_t kMaxBarrenBytes = kMaxDocument + (8 << 20);
  if (!parser_) {
    const std::string_view head = head_of(input_);
    lacks_line_ends_ = head.size() > kCells + kSide && head.find_first_of("\r\n") == head.npos &&
                       (!contains("[{<", head[0]) || (head[0] == '[' && is_letter(head[1])));
    parser_ = make_parser(input_, harvest_);
  }
  const std::uint64_t before = harvest_.total();
  const bool more = parser_->advance();
  const std::uint64_t limit = harvest_.options().limits.puzzles;
  if (harvest_.total() > limit) {
    const Entry& first_over =
        harvest_.entries[harvest_.entries.size() - (harvest_.total() - limit)];
    throw LimitError(fmt::format("the file is over the limit of {} puzzles; split it", limit),
                     {first_over.line});
  }
  if (harvest_.total() != before) {
    barren_steps_ = 0;
    barren_from_ = input_.offset();
  } else if (++barren_steps_ > kMaxBarrenSteps ||
             input_.offset() - barren_from_ > kMaxBarrenBytes) {
    throw LimitError(fmt::format("over the limit of a million lines or {} MiB without a puzzle",
                                 kMaxBarrenBytes >> 20),
                     {input_.line()});
  }
  return more;
}

}  // namespace kopi
