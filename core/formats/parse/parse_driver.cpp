#include "core/formats/parse/parse_driver.h"

#include <fmt/core.h>

#include "core/text/text.h"

namespace kopi {

bool ParseDriver::advance() {
  if (ended_) return false;
  try {
    ended_ = !step();
    if (ended_) output_.finish();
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

bool ParseDriver::step() {
  // These stop a file that inflates to endless empty lines long before the limit on its size.
  constexpr std::uint64_t kMaxIdleSteps = 1'000'000;
  constexpr std::uint64_t kMaxIdleBytes = kMaxDocument + (8 << 20);
  if (!parser_) {
    const std::string_view head = head_of(input_);
    lacks_line_ends_ = head.size() > kCells + kSide && head.find_first_of("\r\n") == head.npos &&
                       (!contains("[{<", head[0]) || (head[0] == '[' && is_letter(head[1])));
    parser_ = make_parser(input_, output_);
  }
  const std::uint64_t before = output_.total();
  const bool more = parser_->advance();
  const std::uint64_t limit = output_.options().limits.puzzles;
  if (output_.total() > limit) {
    const Entry& first_over = output_.entries[output_.entries.size() - (output_.total() - limit)];
    throw LimitError(fmt::format("the file is over the limit of {} puzzles; split it", limit),
                     {first_over.line});
  }
  if (output_.total() != before) {
    idle_steps_ = 0;
    idle_from_ = input_.offset();
  } else if (++idle_steps_ > kMaxIdleSteps || input_.offset() - idle_from_ > kMaxIdleBytes) {
    throw LimitError(fmt::format("over the limit of a million lines or {} MiB without a puzzle",
                                 kMaxIdleBytes >> 20),
                     {input_.line()});
  }
  return more;
}

}  // namespace kopi
