#include "core/formats/parse/parse_driver.h"

#include <fmt/format.h>

#include <functional>

#include "core/formats/parse/diagnostics.h"
#include "core/text/text.h"

namespace kopi {

namespace {

// In runs of cells, whatever is glued to them.
std::uint64_t count_open_grids(std::string_view text) {
  std::uint64_t count = 0;
  for (std::size_t at = 0, end = 0; at < text.size(); at = end + 1) {
    end = std::min(text.find_first_not_of(".0123456789", at), text.size());
    for (; at + kCells <= end; at += kCells) {
      count += Grid::parse(text.substr(at, kCells)).clues() <= kCells - 2 * kSide ? 1 : 0;
    }
  }
  return count;
}

}  // namespace

std::string_view head_of(TextInput& input) {
  const std::string_view ahead = input.ahead(kHeadSize);
  if (ahead.size() < kHeadSize) return ahead;
  const std::size_t last = ahead.substr(0, kHeadSize).find_last_of("\r\n");
  return ahead.substr(0, last == ahead.npos ? kHeadSize : last + 1);
}

bool ParseDriver::advance() {
  try {
    if (step()) return true;
    if (output_.found() < grids_in_head_)
      throw InputError(
          fmt::format("only {} of {} puzzles can be told apart", output_.found(), grids_in_head_),
          {1});
    if (output_.found() + output_.skipped() != 0) return false;
    throw InputError(Diagnostic{"no_puzzle",
                                "the file holds no puzzle; expected lines of cells, grids in "
                                "rows, CSV, JSON or XML"});
  } catch (const LimitError&) {
    throw;
  } catch (const InputError& error) {
    Diagnostic why = error.diagnostic();
    if (lacks_line_ends_)
      why = {"no_line_ends", why.message + "; the input has no line ends", why.advice};
    // The fault may lie in a blank such as "·", or in a wide space.
    if (undecodable_head_ && why.advice.option.empty())
      why = {why.code, why.message + "; " + output_.undecodable.message,
             output_.undecodable.advice};
    const bool none = !looks_like_puzzles_ || dynamic_cast<const NoPuzzleError*>(&error) != nullptr;
    if (none && output_.found() == 0) throw NoPuzzleError(why, error.place());
    throw InputError(why, error.place());
  }
}

bool ParseDriver::step() {
  // These stop a file that inflates to endless empty lines long before the limit on its size.
  constexpr std::uint64_t kMaxIdleSteps = 1'000'000;
  constexpr std::uint64_t kMaxIdleBytes = kMaxDocument + (8 << 20);
  if (!parser_) {
    const std::string_view head = head_of(input_);
    // A file among others may be a program, say. On its own it is more likely text.
    if (contains(head.substr(0, output_.part() == Part() ? 2 : 1024), '\0')) {
      throw NoPuzzleError(Diagnostic{
          "unknown_format",
          "this kind of file is not read",
          {"encoding", "utf-16le", "reads it if it is UTF-16 without a byte-order mark"}});
    }
    // The head may end within a character.
    const std::size_t sound = utf8_length(head);
    undecodable_head_ = sound < std::min(head.size(), kHeadSize - 3);
    lacks_line_ends_ = output_.part() == Part() && head.size() > kCells + kSide &&
                       find_coded_puzzle(head).empty() && !read_other_cells(head) &&
                       head.find_first_of("\r\n") == head.npos &&
                       (!contains("[{<", head[0]) || (head[0] == '[' && is_letter(head[1])));
    if (lacks_line_ends_ && !output_.options().column) grids_in_head_ = count_open_grids(head);
    if (output_.part() != Part()) {
      // What cannot be decoded may be spaces between cells.
      std::string text(head);
      if (undecodable_head_) std::ranges::replace_if(text, std::not_fn(is_ascii), ' ');
      looks_like_puzzles_ = may_hold_puzzles(text);
      if (!looks_like_puzzles_ && input_.ahead(kHeadSize).size() < kHeadSize)
        throw NoPuzzleError("the file holds no puzzle");
    }
    if (undecodable_head_ && !output_.options().descriptions)
      output_.notice(output_.undecodable, 1 + count_line_ends(head.substr(0, sound)));
    output_.survey_sizes(head);
    parser_ = make_parser(input_, output_);
  }
  const std::uint64_t before = output_.found();
  const bool more = parser_->advance();
  if (output_.found() != before) {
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
