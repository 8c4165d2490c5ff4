// Lists and blocks. They are read by one parser, as forum posts mix the two.

#include <fmt/format.h>

#include <utility>

#include "core/formats/lines/block_run.h"
#include "core/formats/lines/list_line.h"
#include "core/formats/lines/notation_line.h"
#include "core/formats/lines/number_arrays.h"
#include "core/formats/lines/symbol_block.h"
#include "core/formats/lines/text_survey.h"
#include "core/formats/metadata/captions.h"
#include "core/formats/parse/cells.h"
#include "core/formats/parse/diagnostics.h"
#include "core/formats/parse/parser.h"
#include "core/formats/parse/symbols.h"
#include "core/text/text.h"

namespace kopi {
namespace {

GridSequence::Solutions solutions_in(const TextSurvey& survey) {
  if (survey.count_line != 0) return GridSequence::Solutions::kNowhere;
  return survey.alternates ? GridSequence::Solutions::kEverywhere
                           : GridSequence::Solutions::kUnlessBare;
}

class TextParser final : public Parser {
 public:
  TextParser(TextInput& input, ParseOutput& output)
      : input_(input),
        output_(output),
        survey_(survey_text(head_of(input))),
        sequence_(output, solutions_in(survey_)),
        captions_(output),
        run_(output, [this](GridGroup group) { add_block(std::move(group)); }) {}

  bool advance() override {
    if (after_plain_line_ && read_plain_lines()) return true;
    if (read_notation_lines() || read_array()) return true;
    if (!input_.next_line(line_)) {
      finish();
      return false;
    }
    after_plain_line_ = false;
    std::string plain = with_plain_spaces(line_.text);
    if (!survey_.rare_blank.empty())
      plain = row_with_dots(plain, survey_.rare_blank).value_or(plain);
    const std::string_view text = trimmed(plain, " \t\f\v\x1A");
    if (line_.number == survey_.count_line) {
      read_count(text);
    } else if (text.empty()) {
      in_notes_ = false;
      add_to_margin(false);
    } else {
      read_line(plain, text);
    }
    return true;
  }

  std::optional<Count> count() const override { return count_; }

  std::string render(const Grid& grid) const override {
    const std::string cells = grid.text();
    if (joined_) return cells + '\n';
    std::string rows;
    for (int row = 0; row < kSide; ++row) rows.append(cells, row * kSide, kSide) += '\n';
    return rows + '\n';
  }

 private:
  // The fast path: bare lines of digits and dots. It leaves the last of a stretch to the general
  // path, which looks at what follows a puzzle.
  bool read_plain_lines() {
    constexpr std::size_t kLinesAtOnce = 64;
    const std::size_t stride = plain_stride_;
    const std::string_view window = input_.ahead(2 * stride);
    const auto ends_line = [&](std::size_t end) {
      return window[end - 1] == '\n' && (stride == kCells + 1 || window[end - 2] == '\r');
    };
    std::size_t lines = 0;
    std::size_t at = 0;
    for (Grid grid; lines < kLinesAtOnce && at + 2 * stride <= window.size();
         ++lines, at += stride) {
      if (!ends_line(at + stride) || !ends_line(at + 2 * stride) ||
          !read_plain_cells(&window[at], grid))
        break;
      if (lines == 0) sequence_.flush();
      const std::uint64_t begin = input_.offset() + at;
      output_.add(grid, input_.line() + lines, plain_about_, {begin, begin + stride});
    }
    input_.pass(at, lines);
    lead_ = input_.offset();
    return lines != 0;
  }

  // The same for other puzzles, once so many lines in a row have meant what the notation says that
  // no other shape of boxes is worth a search for solutions.
  bool read_notation_lines() {
    constexpr std::uint64_t kLinesToTrust = 256;
    constexpr std::size_t kBytesAtOnce = 1 << 14;
    if (notation_lines_ < kLinesToTrust || input_.line() != after_notation_ || survey_.has_maps ||
        !sequence_.expects_puzzle(/*after_any=*/true))
      return false;
    const std::string_view window = input_.ahead(kBytesAtOnce).substr(0, kBytesAtOnce);
    std::size_t lines = 0;
    std::size_t at = 0;
    const auto line_between = [&](std::size_t begin, std::size_t end) {
      return window.substr(begin, end - begin - (end > begin && window[end - 1] == '\r' ? 1 : 0));
    };
    for (std::size_t end = window.find('\n'); end != window.npos; ++lines) {
      const std::size_t next_end = window.find('\n', end + 1);
      if (next_end == window.npos || !resembles_notation(line_between(end + 1, next_end))) break;
      std::optional<Board> board = read_notation(line_between(at, end));
      if (!board || board->side != notation_side_) break;
      if (lines == 0) sequence_.flush();
      const std::uint64_t begin = input_.offset();
      output_.add(std::move(*board), input_.line() + lines, plain_about_,
                  {begin + at, begin + end + 1});
      at = std::exchange(end, next_end) + 1;
    }
    input_.pass(at, lines);
    lead_ = input_.offset();
    after_notation_ = input_.line();
    return lines != 0;
  }

  void count_notation_line(const ListLine& listed) {
    if (listed.grid.classic() != nullptr || !sequence_.expects_puzzle(/*after_any=*/true)) return;
    const std::optional<Board> board = read_notation(line_.text);
    if (!board || AnyGrid(*board) != listed.fields.rules.applied_to(listed.grid, {})) return;
    if (line_.number != after_notation_ || board->side != notation_side_) notation_lines_ = 0;
    ++notation_lines_;
    notation_side_ = board->side;
    after_notation_ = line_.number + 1;
    plain_about_ = captions_.describe_line({}, line_.number);
  }

  // A grid that does not keep to lines as a list or a block does. What follows it on its last line
  // is left to be read as a line.
  bool read_array() {
    std::string_view window = input_.ahead(kCells).substr(0, kLongestArray);
    if (in_notes_ || output_.options().format == Format::kList ||
        input_.line() == survey_.count_line ||
        (window.size() >= kCells && is_cell(window[0]) && read_cells(window.substr(0, kCells))))
      return false;
    window = input_.ahead(2 * kLongestArray).substr(0, 2 * kLongestArray);
    const std::string_view line = window.substr(0, std::min(window.find('\n'), kLongestArray));
    NumberArray array;
    std::size_t start = 0;
    if (input_.offset() >= no_number_lines_before_) {
      array = read_number_lines(window);
      if (!array.grid) no_number_lines_before_ = input_.offset() + array.end;
    }
    for (std::size_t at = 0; !array.grid && at < line.size() && line[at] != '\r'; ++at) {
      if (!contains("[{(", line[at])) continue;
      if (is_comment(trimmed(line))) return false;
      array = read_bracketed_array(window.substr(start = at));
    }
    if (!array.grid) return read_block_of_symbols();
    if (holds_puzzle(line.substr(0, start))) return false;
    add_array(window, start, array);
    return true;
  }

  bool read_block_of_symbols() {
    if (input_.line() == last_row_ + 1 && !run_.empty()) return false;
    const std::string_view window = input_.ahead(2 * kLongestArray).substr(0, 2 * kLongestArray);
    SymbolBlock block = read_symbol_block(window);
    if (block.grids.empty()) return false;
    end_run();
    const std::uint64_t line = input_.line();
    // The number that was taken for a count may be the side.
    if (count_ && line == count_->line + 1 && std::cmp_equal(count_->value, block.grids[0].side()))
      count_may_be_side_ = true;
    output_.attempt(line, [&] {
      add_block({std::move(block.grids), line, {lead_, input_.offset() + block.end}});
    });
    input_.pass(block.end, count_line_ends(window.substr(0, block.end)));
    lead_ = input_.offset();
    after_plain_line_ = false;
    return true;
  }

  void add_array(std::string_view window, std::size_t start, const NumberArray& array) {
    end_run();
    const std::string_view before = window.substr(0, start);
    const std::uint64_t line =
        input_.line() + count_line_ends(window.substr(0, start + array.first_cell));
    // The name goes with the array, unless it opens a list of them.
    const auto count = [&](std::string_view marks) {
      return std::ranges::count_if(before, [&](char c) { return contains(marks, c); });
    };
    std::size_t end = start + array.end;
    if (!window.substr(0, end).ends_with('\n')) {
      end = std::min(window.find_first_not_of(",; \t", end), window.size());
      end += window.substr(end).starts_with("\r\n") ? 2
             : window.substr(end).starts_with('\n') ? 1
                                                    : 0;
    }
    const Span span{input_.offset() + (count("[{(") == count("]})") ? 0 : start),
                    input_.offset() + end};
    output_.attempt(line, [&] {
      note_unread(before, line);
      const std::string name = name_before_array(before);
      const Role role = role_of(name);
      sequence_.note_rules(name + ':');
      if (role == Role::kRule && region_map(array.grid->cells()).empty())
        throw OtherVariant(excerpt(name));
      if (role == Role::kSolution || role == Role::kProgress)
        sequence_.heading(role == Role::kSolution ? "solutions" : "[state]");
      if (role == Role::kOther && !name.empty()) captions_.set_caption(name, line);
      add_block({{*array.grid}, line, span});
    });
    input_.pass(end, count_line_ends(window.substr(0, end)));
    lead_ = input_.offset();
    after_plain_line_ = false;
  }

  // Digits that are passed over one line at a time may together be a puzzle.
  void note_unread(std::string_view text, std::uint64_t line) {
    std::size_t digits = 0;
    for (std::size_t at = 0, end = 0; at < text.size(); at = end + 1) {
      end = std::find_if_not(text.begin() + at, text.end(), is_digit) - text.begin();
      // Dates and counts come in twos and fours.
      if (end - at != 2 && end - at != 4) digits += end - at;
    }
    // So do the clues of a row, if dots are its blanks.
    for (const std::string_view word : puzzle_words(text))
      digits += word.size() == kSide && contains(word, "..") &&
                        (std::ranges::all_of(word, is_cell) || word.size() == text.size())
                    ? 2
                    : 0;
    // And those of a row of letters.
    const std::vector<std::string_view> words = split_words(text, " \t|");
    if (words.size() >= kSide && contains(text, ". .") && have_one_width(words)) digits += 2;
    if (unread_digits_ < 3) unread_from_ = line;
    if (std::exchange(unread_digits_, unread_digits_ + digits) < 17 && unread_digits_ >= 17)
      output_.notice({"unknown_layout", "what may be a puzzle in an unknown layout was not read"},
                     unread_from_, 0);
  }

  void read_count(std::string_view digits) {
    const std::uint64_t value = parse_number(digits).value_or(0);
    const std::uint64_t limit = output_.options().limits.puzzles;
    if (value > limit) {
      throw LimitError(
          fmt::format("count line says {} puzzles, over the limit of {}", digits, limit),
          {line_.number});
    }
    if (digits.size() > 12) {
      throw InputError(fmt::format("{} is neither a likely count nor a row of cells", digits),
                       {line_.number});
    }
    count_ = {value, line_.number, {line_.span.begin, line_.span.begin + line_.text.size()}};
    captions_.drop_caption();
    lead_ = line_.span.end;
  }

  void read_line(std::string_view untrimmed, std::string_view text) {
    if (is_comment(text)) return read_comment(text);
    if (read_section(text) || read_saved_field(text)) return;
    if (in_notes_) return output_.notice(kEntriesLeftOut, line_.number);
    if (line_.number == 1 && line_.ending.empty() && read_joined_lines(text)) return;
    // Spaces can be the blanks of a whole line.
    if (const auto clues = untrimmed.size() == kCells && contains(untrimmed, ' ')
                               ? read_cells(untrimmed)
                               : std::nullopt) {
      return add_listed([&] { return ListLine{clues->grid}; });
    }
    const std::string bare = without_markup(text);
    if (trimmed(bare).empty()) return add_to_margin(false);
    read_content(trimmed(bare));
  }

  void read_content(std::string_view text) {
    const bool rule =
        text.find_first_not_of(text[0]) == text.npos && text[0] != '.' && !is_digit(text[0]);
    const bool empty_grid = text.size() == kCells && is_cell(text[0]);
    if (rule && text.size() > 2 * kSide && !empty_grid) return add_to_margin(true);
    if (survey_.numbered && is_short_number(text)) return read_prose(text);
    if (read_listed(text)) return;
    BlockRow row = read_block_row(text);
    if (row.kind == BlockRow::Kind::kFrame) return add_to_margin(true);
    const auto grouped =
        row.kind == BlockRow::Kind::kRow ? read_cells(row.cells) : read_grid_value(text);
    if (grouped) return add_listed([&] { return line_of(*grouped); });
    if (row.kind == BlockRow::Kind::kText) return read_prose(text);
    const bool as_list = output_.options().format == Format::kList || row.width > kCells;
    if (as_list && row.kind == BlockRow::Kind::kFrameOrBlank) return add_to_margin(true);
    if (as_list) return add_listed([&]() -> ListLine { throw InputError(why_not_grid(text)); });
    run_.add(std::move(row), line_.number, {lead_, line_.span.end});
    lead_ = line_.span.end;
    last_row_ = line_.number;
    frames_after_row_ = 0;
    in_margin_ = true;
  }

  static ListLine line_of(const Clues& clues) {
    ListLine listed{clues.grid};
    listed.fields.rules.form = clues.form;
    return listed;
  }

  // False if no word of the line is like a puzzle.
  bool read_listed(std::string_view text) {
    const std::vector<std::string_view> words = puzzle_words(text);
    const bool likely = contains(text, "://") || !find_coded_puzzle(text).empty() ||
                        std::ranges::any_of(words, [](std::string_view word) {
                          return word.size() >= 16 || resembles_puzzle(word);
                        });
    if (!likely) return false;
    std::optional<ListLine> listed;
    try {
      listed = read_list_line(text, line_.number, output_);
    } catch (const InputError&) {
      // Rows that are still held come first, and so do their faults.
      add_listed([]() -> ListLine { throw; });
      return true;
    }
    if (!listed) return false;
    add_listed([&] { return std::move(*listed); });
    return true;
  }

  template <typename Read>
  void add_listed(const Read& read) {
    end_run();
    output_.attempt(line_.number, [&] { add_list_line(read()); });
    lead_ = line_.span.end;
  }

  void add_list_line(const ListLine& listed) {
    if (output_.options().format == Format::kBlocks)
      throw InputError("a puzzle on one line, though the file was to be read as blocks");
    if (lines_have_solutions_ && !listed.solution && is_full(listed.grid)) {
      throw InputError("the line has a solution but no puzzle");
    }
    lines_have_solutions_ = listed.solution.has_value();
    after_list_line_ = true;
    if (!listed.before.empty()) sequence_.label(listed.before);
    const Span span{survey_.numbered ? lead_ : line_.span.begin, line_.span.end};
    const bool bare = listed.before.empty() && !std::exchange(after_prose_, false) &&
                      trimmed(line_.text).size() == listed.grid.cells().size();
    std::vector<AnyGrid> grids{listed.grid};
    grids.insert(grids.end(), listed.more.begin(), listed.more.end());
    joined_ |= !listed.more.empty();
    unread_digits_ = 0;
    sequence_.add({std::move(grids),
                   line_.number,
                   span,
                   captions_.describe_line(listed.fields, line_.number),
                   bare,
                   listed.solution ? classic_solution(*listed.solution) : std::nullopt,
                   {},
                   listed.fields.rules});
    count_notation_line(listed);
    if (line_.text.size() != kCells || !line_.ending.ends_with('\n') || line_.ending.size() > 2)
      return;
    after_plain_line_ = sequence_.expects_puzzle() && !survey_.has_maps;
    plain_stride_ = kCells + line_.ending.size();
    plain_about_ = captions_.describe_line({}, line_.number);
  }

  bool read_joined_lines(std::string_view text) {
    std::optional<std::vector<Grid>> grids = split_joined_lines(text);
    if (!grids) return false;
    joined_ = true;
    output_.notice({"no_line_ends", "the file has no line ends and was cut every 81 cells"},
                   line_.number);
    const bool counted = text.size() % kCells != 0;
    if (counted) {
      for (const Grid& grid : *grids) output_.add(grid, line_.number, nullptr, line_.span, {});
    } else {
      sequence_.add({{grids->begin(), grids->end()}, line_.number, line_.span});
    }
    return true;
  }

  void read_comment(std::string_view text) {
    end_run();
    output_.pass_over_comment(text, line_.number);
    sequence_.note_rules(trimmed(text, "#/%; "));
    if (read_block_row(trimmed(text, "#/%; ")).kind == BlockRow::Kind::kRow)
      note_unread(text, line_.number);
    const bool opens_tags = !captions_.has_tags();
    bool property = false;
    output_.attempt(line_.number,
                    [&] { property = captions_.take_property(trimmed(text, "#/%; ")); });
    const bool tag = !property && text[0] == '#' && captions_.take_sdk_tag(text.substr(1));
    if (!tag || opens_tags) lead_ = tag ? line_.span.begin : line_.span.end;
  }

  // The sections of a SadMan .sdk file.
  bool read_section(std::string_view text) {
    if (!text.starts_with('[') || text.size() > 20) return false;
    const std::string name = lowercase(text);
    const bool notes =
        is_one_of(name, {"[pencilmarks]", "[pencil marks]", "[colours]", "[colors]"});
    if (!notes && !is_one_of(name, {"[puzzle]", "[state]", "[solution]", "[properties]"}))
      return false;
    end_run();
    in_notes_ = notes;
    sequence_.heading(name);
    if (!captions_.has_tags()) lead_ = line_.span.begin;
    return true;
  }

  // A saved game of Solo has the two halves of a game ID on lines such as "PARAMS  :3:3x3".
  bool read_saved_field(std::string_view text) {
    const std::size_t colon = text.find(':', 9);
    if (colon == text.npos || text[8] != ':' || !all_digits(text.substr(9, colon - 9)))
      return false;
    const std::string_view name = trimmed(text.substr(0, 8)), value = text.substr(colon + 1);
    if (name == "SAVEFILE" || (name == "PARAMS" && game_kind_)) game_kind_ = value;
    if (!game_kind_) return false;
    if (name == "MOVE" || name == "SOLVE") output_.notice(kEntriesLeftOut, line_.number);
    if (name != "DESC") return true;
    add_listed(
        [&] { return line_of(read_unlikely_value(*game_kind_ + ':' + std::string(value))); });
    return true;
  }

  void read_prose(std::string_view text) {
    end_run();
    lead_ = line_.span.end;
    output_.attempt(line_.number, [&] {
      if (contains(text, '\0') || holds_puzzle(text)) output_.pass_over(text, line_.number);
      if (after_list_line_) refuse_stub_of_puzzle(text);
      if (captions_.take_property(text)) return sequence_.note_rules(text);
      // A name for each cell of a large grid.
      if (side_of(split_words(text, ",;").size()) <= kSide) note_unread(text, line_.number);
      after_prose_ = after_list_line_;
      const bool opens_array = contains("[{(", text.back());
      const std::string name = opens_array ? name_before_array(text) : std::string(text);
      sequence_.heading(opens_array && role_of(name) == Role::kSolution ? "solutions" : name);
      if (!opens_array) captions_.set_caption(text, line_.number);
      lead_ = line_.span.begin;
    });
  }

  // A grid's span takes in its closing frame and the empty lines and markup after that.
  void add_to_margin(bool frame) {
    if (frame && ++frames_after_row_ > 1) in_margin_ = false;
    if (!in_margin_ || run_.empty()) return;
    if (contains(line_.text, "[code") || contains(line_.text, "<pre")) {
      in_margin_ = false;
      return;
    }
    if (!frame) frames_after_row_ = 1;
    run_.extend(lead_ = line_.span.end);
  }

  void end_run() {
    if (!run_.empty()) run_.finish();
    in_margin_ = false;
  }

  void add_block(GridGroup group) {
    unread_digits_ = 0;
    after_list_line_ = false;
    group.about = captions_.describe_block(group.line);
    sequence_.add(std::move(group));
  }

  void finish() {
    end_run();
    sequence_.finish();
    captions_.drop_caption();
    const std::uint64_t found = output_.found() + output_.skipped();
    if (!count_ || count_->value == found || (count_may_be_side_ && found == 1)) return;
    const std::string cause =
        fmt::format("count line says {} puzzles but the file holds {}", count_->value, found);
    if (!output_.options().skip_invalid) {
      throw InputError(cause + "; if none is missing, correct or remove that line", {count_->line});
    }
    output_.notice({"wrong_count", cause}, count_->line,
                   count_->value > found ? count_->value - found : Unread());
  }

  TextInput& input_;
  ParseOutput& output_;
  TextSurvey survey_;
  GridSequence sequence_;
  Captions captions_;
  BlockRun run_;
  Line line_;
  std::optional<Count> count_;
  bool count_may_be_side_ = false;

  std::uint64_t lead_ = 0;  // Where the caption and frame of the next grid start.
  bool in_margin_ = false;
  int frames_after_row_ = 0;
  std::uint64_t last_row_ = 0;  // Its line.

  std::optional<std::string> game_kind_;  // Only in a saved game.
  bool in_notes_ = false;
  bool joined_ = false;
  bool after_list_line_ = false;  // The last puzzle was on one line.
  bool after_prose_ = false;
  bool lines_have_solutions_ = false;

  std::uint64_t no_number_lines_before_ = 0;  // An offset.
  std::size_t unread_digits_ = 0;             // Since the last puzzle.
  std::uint64_t unread_from_ = 0;

  bool after_plain_line_ = false;
  std::size_t plain_stride_ = 0;
  SharedDescription plain_about_;

  std::uint64_t notation_lines_ = 0;  // In a row, of one side.
  std::uint64_t after_notation_ = 0;  // The line that would go on with them.
  int notation_side_ = 0;
};

}  // namespace

std::unique_ptr<Parser> make_text_parser(TextInput& input, ParseOutput& output) {
  return std::make_unique<TextParser>(input, output);
}

}  // namespace kopi
