// filter_puzzles copies the text as a parser reads it, and cuts out the spans of unwanted puzzles.

#include <string>
#include <utility>

#include "core/formats/parse/parse_driver.h"
#include "core/formats/reader.h"
#include "core/text/decoding.h"
#include "core/text/text.h"

namespace kopi {
namespace {

// Keeps what has been read through it until that is taken.
class RecordingSource final : public ByteSource {
 public:
  explicit RecordingSource(ByteSource& source) : source_(source) {}

  std::size_t read(std::span<char> buffer) override {
    if (taken_ > text_.size() / 2) text_.erase(0, std::exchange(taken_, 0));
    const std::size_t count = source_.read(buffer);
    text_.append(buffer.data(), count);
    return count;
  }

  // The text from what was last taken up to `end`, valid until the next read.
  std::string_view take(std::uint64_t end) {
    const std::string_view part =
        std::string_view(text_).substr(taken_, end - std::min(end, offset_));
    taken_ += part.size();
    offset_ += part.size();
    return part;
  }

 private:
  ByteSource& source_;
  std::string text_;
  std::size_t taken_ = 0;
  std::uint64_t offset_ = 0;
};

class PuzzleFilter {
 public:
  PuzzleFilter(ByteSource& text, ParseOutput& output,
               const std::function<bool(std::uint64_t)>& keep, const ByteSink& out)
      : text_(text), output_(output), driver_(text_, output), keep_(keep), out_(out) {}

  void run() {
    output_.wants_spans = true;
    for (bool more = true; more;) {
      more = driver_.advance();
      output_.check_puzzle_limit();
      output_.dates.settle(output_);
      hold_from_count();
      for (std::size_t first = 0, end = 0; first < output_.spans.size(); first = end) {
        while (end < output_.spans.size() && output_.spans[end] == output_.spans[first]) ++end;
        filter(std::span(output_.entries).subspan(first, end - first), output_.spans[first]);
      }
      output_.entries.clear();
      output_.spans.clear();
    }
    output_.finish();
    write(gap_up_to(std::numeric_limits<std::uint64_t>::max()));
    if (!count_) return;
    out_(std::to_string(*count_ - std::min(*count_, dropped_)));
    out_(held_);
  }

 private:
  // A count line can be corrected only at the end, so what follows it has to wait.
  void hold_from_count() {
    const std::optional<Parser::Count> count = driver_.parser().count();
    if (!count || count_) return;
    write(text_.take(count->digits.begin));
    text_.take(count->digits.end);
    count_ = count->value;
  }

  void filter(std::span<const Entry> entries, Span span) {
    kept_.clear();
    for (const Entry& entry : entries) {
      if (keep_(index_++)) kept_.push_back(&entry);
    }
    dropped_ += entries.size() - kept_.size();
    std::string_view gap = gap_up_to(span.begin);
    if (kept_.empty() && driver_.parser().separates_with_commas()) {
      // An element goes with the comma before it or, if it is the first, the one after it.
      const std::string_view marks = trimmed(gap);
      owes_comma_ = !marks.ends_with(',');
      if (!owes_comma_) gap = gap.substr(0, gap.rfind(','));
    }
    write(gap);
    const std::string_view own = text_.take(span.end);
    if (kept_.size() == entries.size()) return write(own);
    for (const Entry* entry : kept_) {
      const Grid* classic = entry->grid.classic();
      write(classic != nullptr ? driver_.parser().render(*classic) : entry->grid.text() + '\n');
    }
  }

  std::string_view gap_up_to(std::uint64_t end) {
    const std::string_view gap = text_.take(end);
    if (!std::exchange(owes_comma_, false) || !trimmed(gap).starts_with(',')) return gap;
    return gap.substr(std::min(gap.find_first_not_of(" \t\r\n", gap.find(',') + 1), gap.size()));
  }

  void write(std::string_view text) {
    if (count_) {
      held_ += text;
    } else if (!text.empty()) {
      out_(text);
    }
  }

  RecordingSource text_;
  ParseOutput& output_;
  ParseDriver driver_;
  const std::function<bool(std::uint64_t)>& keep_;
  const ByteSink& out_;
  std::vector<const Entry*> kept_;
  std::uint64_t index_ = 0;
  std::uint64_t dropped_ = 0;
  bool owes_comma_ = false;
  std::optional<std::uint64_t> count_;
  std::string held_;
};

}  // namespace

bool can_filter(const InputFile& file) {
  if (file.is_group()) return false;
  ParseOutput unheard({});
  SourceFile source(file, unheard);
  return is_text(source);
}

void filter_puzzles(Input input, const ReadOptions& options,
                    const std::function<bool(std::uint64_t)>& keep, const ByteSink& out) {
  ParseOutput output(options);
  SourceFile file(input, output);
  if (!is_text(file)) throw InputError("only a text file can be written again in its own format");
  DecodedSource text(file.stream(), options.encoding);
  out(text.mark());
  const ByteSink write = [&](std::string_view piece) { text.encode(piece, out); };
  PuzzleFilter(text, output, keep, write).run();
}

}  // namespace kopi
