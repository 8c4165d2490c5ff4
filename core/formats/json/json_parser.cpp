// JSON, JSON Lines and ipuz: a walk down to each grid, with what the objects around it say.

#include "core/formats/json/fpuzzles.h"
#include "core/formats/json/json_grid.h"
#include "core/formats/json/json_record.h"
#include "core/formats/json/json_stream.h"
#include "core/formats/lines/number_arrays.h"
#include "core/formats/parse/diagnostics.h"
#include "core/formats/parse/parser.h"
#include "core/formats/parse/seen_puzzles.h"
#include "core/text/html.h"
#include "core/text/text.h"

namespace kopi {
namespace {

class JsonParser final : public Parser {
 public:
  JsonParser(TextInput& input, ParseOutput& output)
      : stream_(input, output.options().limits.json_depth), output_(output) {}

  bool advance() override {
    while (!levels_.empty() && levels_.back().next == levels_.back().values.size())
      levels_.pop_back();
    if (levels_.empty()) return load_piece();
    Level& level = levels_.back();
    const JsonValue value = level.values[level.next++];
    const Span own{piece_.span.begin + value.member_begin(), piece_.span.begin + value.end()};
    const Visit visit{value, level.sole_span.value_or(own), level.is_row,
                      level.sole_span.has_value(), level.outer};
    output_.attempt(line_of(value), [&] { read_value(visit); });
    if (!parallel_array_.empty()) {
      throw InputError(excerpt(parallel_array_) +
                           " runs parallel to the puzzles and would fall out of step; give each "
                           "puzzle a record of its own, or convert the file first",
                       {counted_line_});
    }
    return true;
  }

  bool separates_with_commas() const override { return true; }

 private:
  using Outer = std::shared_ptr<const MetadataBuilder>;

  // The values of one array or object that are still to be read.
  struct Level {
    std::vector<JsonValue> values;
    Outer outer;
    bool is_row = false;  // Each is one of a series of records, and so holds one puzzle at most.
    std::optional<Span> sole_span;  // Set if there is one value, and what wraps it goes with it.
    std::size_t next = 0;
  };

  struct Visit {
    JsonValue value;
    Span span;
    bool is_row = false;
    bool is_sole = false;
    Outer outer;
  };

  bool load_piece() {
    const std::optional<JsonPiece> piece = stream_.next();
    if (!piece) return false;
    if (piece->place == JsonPiece::Place::kComment) {
      output_.pass_over_comment(piece->text, piece->line);
      return true;
    }
    piece_ = *piece;
    counted_to_ = 0;
    counted_line_ = piece_.line;
    output_.attempt(piece_.line, [this] {
      document_.load(piece_.text, piece_.line, output_.options().limits.json_depth);
      finder_.reset(document_);
      levels_.push_back(
          {{document_.root()}, nullptr, piece_.place != JsonPiece::Place::kWholeFile, piece_.span});
    });
    return true;
  }

  std::uint64_t line_of(JsonValue value) {
    const std::size_t from = std::min(counted_to_, value.begin());
    const std::uint64_t lines =
        count_line_ends(piece_.text.substr(from, std::max(counted_to_, value.begin()) - from));
    counted_line_ = value.begin() > counted_to_ ? counted_line_ + lines : counted_line_ - lines;
    counted_to_ = value.begin();
    return counted_line_;
  }

  void read_value(const Visit& visit) {
    const JsonValue value = visit.value;
    if (value.is_object()) return read_record(visit);
    if (value.is_scalar() || is_grid_shaped(value)) return add_puzzle(visit, value, {}, {});
    if (visit.is_row && is_unnamed_record(value)) return read_record(visit);
    levels_.push_back({value.children(), visit.outer, true});
  }

  // [id, puzzle, solution], as data frames write their rows.
  bool is_unnamed_record(JsonValue array) {
    if (array.size() > MetadataBuilder::kMaxDetails) return false;
    const JsonRecord record(array, finder_);
    const auto open = std::ranges::count_if(record.fields(), [](const FieldSurvey& field) {
      return field.content >= Content::kDamaged;
    });
    return open == 1 && record.groups().empty();
  }

  void read_record(const Visit& visit) {
    if (is_fpuzzles(visit.value)) {
      MetadataBuilder about;
      const AnyGrid grid = read_fpuzzles(visit.value, about);
      if (visit.outer) about.inherit(*visit.outer, visit.is_sole);
      output_.add(grid, counted_line_, about.build(output_, counted_line_), visit.span);
      return;
    }
    const JsonRecord record(visit.value, finder_);
    if (is_ipuz(visit.value)) return read_ipuz(visit, record);
    const std::vector<FieldSurvey>& fields = record.fields();
    if (const std::optional<std::string>& column = output_.options().column) {
      const std::optional<std::size_t> field = find_field(fields, *column);
      if (field &&
          (record.value(*field).is_scalar() || fields[*field].content != Content::kOther)) {
        return read_field(visit, record, *field);
      }
      if (!field && record.groups().empty()) throw InputError(no_such_field(fields, *column));
      return descend(visit, record, field ? std::vector{*field} : record.groups());
    }
    const std::vector<std::size_t> found = puzzle_fields(fields);
    const bool has_grid = !found.empty() && fields[found[0]].content != Content::kOther;
    if (!has_grid && !record.groups().empty()) return descend(visit, record, record.groups());
    const bool is_blank =
        found.empty() || is_one_of(record.value(found[0]).raw(), {"null", "[]", "\"\""});
    if (is_blank && has_cages(visit.value)) return read_cages(visit, record);
    const bool none = found.empty() || (!visit.is_row && record.value(found[0]).text() == "[]");
    if (none) return pass_over_record(visit, record);
    if (!visit.is_row && is_map_of_puzzles(record))
      return descend(visit, record, all_with_grids(record));
    if (found.size() > 1 || !record.groups().empty()) {
      const std::size_t second = found.size() > 1 ? found[1] : record.groups()[0];
      throw InputError(two_puzzle_fields(fields[found[0]].name, fields[second].name));
    }
    read_field(visit, record, found[0]);
  }

  static std::vector<std::size_t> all_with_grids(const JsonRecord& record) {
    std::vector<std::size_t> found = record.groups();
    for (std::size_t i = 0; i < record.fields().size(); ++i) {
      const FieldSurvey& field = record.fields()[i];
      if (field.content != Content::kOther && could_be_puzzle(field.role)) found.push_back(i);
    }
    std::sort(found.begin(), found.end());
    return found;
  }

  // {"easy": ..., "hard": ...}, whose names are labels and not columns.
  static bool is_map_of_puzzles(const JsonRecord& record) {
    const std::vector<FieldSurvey>& fields = record.fields();
    const auto count = [&](auto test) { return std::ranges::count_if(fields, test); };
    const auto open =
        count([](const FieldSurvey& field) { return field.content >= Content::kDamaged; });
    const auto full =
        count([](const FieldSurvey& field) { return field.content == Content::kFullGrid; });
    const auto named = count([](const FieldSurvey& field) { return field.role == Role::kPuzzle; });
    return named == 0 && all_with_grids(record).size() > 1 && (open != 1 || full != 1);
  }

  void descend(const Visit& visit, const JsonRecord& record,
               const std::vector<std::size_t>& inner) {
    MetadataBuilder about = record.describe(inner, output_, counted_line_);
    if (visit.outer) about.inherit(*visit.outer, visit.is_sole);
    // Refuses a faulty description once, not for each puzzle under it.
    ParseOutput unheard(output_.options());
    about.build(unheard, counted_line_);
    Level level{{}, std::make_shared<MetadataBuilder>(std::move(about))};
    for (const std::size_t field : inner) level.values.push_back(record.value(field));
    if (inner.size() == 1) level.sole_span = visit.span;
    if (inner.size() == 1 && output_.wants_spans) find_parallel_array(record, inner[0]);
    levels_.push_back(std::move(level));
  }

  // Filtering cuts one span for each puzzle, and so cannot keep two arrays in step.
  void find_parallel_array(const JsonRecord& record, std::size_t puzzles) {
    const std::size_t size = record.value(puzzles).is_array() ? record.value(puzzles).size() : 0;
    for (std::size_t i = 0; i < record.fields().size() && size > 1; ++i) {
      const JsonValue other = record.value(i);
      if (i != puzzles && other.is_array() && other.size() == size &&
          (size > kSide || finder_.holds_grid(other))) {
        parallel_array_ = record.fields()[i].name;
      }
    }
  }

  // Only a record that comes before all puzzles can be a mere header.
  void pass_over_record(const Visit& visit, const JsonRecord& record) {
    for (const FieldSurvey& field : record.fields()) {
      if (field.content != Content::kOther) throw InputError(only_solutions(field.name));
    }
    if (output_.found() != 0 || finder_.holds_grid(visit.value)) {
      throw InputError(Diagnostic{"no_puzzle_column",
                                  "the record has no puzzle",
                                  {"column", "", "names its field, if it has one"}});
    }
    output_.pass_over({}, counted_line_);
  }

  void read_field(const Visit& visit, const JsonRecord& record, std::size_t field) {
    const JsonValue value = record.value(field);
    MetadataBuilder about = record.describe({field}, output_, counted_line_);
    if (const std::optional<Clues> clues = try_json_grid(value);
        clues && !output_.options().column) {
      for (std::size_t i = 0; i < record.fields().size(); ++i) {
        refuse_entry_flags(record.value(i), clues->grid);
        if (i != field && record.value(i).is_string() && is_full(clues->grid))
          refuse_solution_beside_clues(clues->grid, record.fields()[i].name,
                                       record.value(i).text());
      }
    }
    add_puzzle(visit, value, std::move(about), {}, stated_solution(record, field));
  }

  void read_cages(const Visit& visit, const JsonRecord& record) {
    MetadataBuilder about = record.describe({}, output_, counted_line_);
    if (visit.outer) about.inherit(*visit.outer, visit.is_sole);
    output_.add(about.rules.empty_grid(), counted_line_, about.build(output_, counted_line_),
                visit.span, {}, about.rules);
  }

  void read_ipuz(const Visit& visit, const JsonRecord& record) {
    std::vector<std::size_t> own;
    for (std::size_t i = 0; i < record.fields().size(); ++i) {
      if (is_one_of(record.fields()[i].name,
                    {"puzzle", "version", "kind", "charset", "boxes", "empty", "origin", "styles",
                     "title", "author", "publisher"}))
        own.push_back(i);
    }
    MetadataBuilder about = record.describe(own, output_, counted_line_);
    const CellSpelling spelling = check_ipuz(visit.value, about.rules);
    for (const char* name : {"title", "author", "publisher", "origin"}) {
      const std::optional<JsonValue> html = visit.value.member(name);
      // "origin" is the program that wrote the file.
      if (html && !html->is_null())
        about.add(name, name[0] == 'o' ? Role::kOther : role_of(name), text_of_html(html->text()));
    }
    const std::optional<JsonValue> puzzle = visit.value.member("puzzle");
    if (!puzzle) throw InputError("the ipuz file has no \"puzzle\"");
    add_puzzle(visit, *puzzle, std::move(about), spelling, stated_solution(record, {}));
  }

  std::optional<Grid> stated_solution(const JsonRecord& record,
                                      std::optional<std::size_t> puzzle) const {
    for (std::size_t i = 0; i < record.fields().size(); ++i) {
      const FieldSurvey& field = record.fields()[i];
      if (!output_.options().solutions &&
          (!puzzle || record.fields()[*puzzle].content != Content::kMask))
        break;
      if (i != puzzle && field.content == Content::kFullGrid &&
          (field.role == Role::kSolution || field.role == Role::kOther))
        return classic_solution(read_json_grid(record.value(i)).grid);
    }
    return std::nullopt;
  }

  void add_puzzle(const Visit& visit, JsonValue grid, MetadataBuilder about,
                  const std::optional<CellSpelling>& ipuz,
                  const std::optional<Grid>& solution = {}) {
    const bool rows = grid.is_array() && grid.size() != 0;
    const std::uint64_t line = line_of(rows ? grid.children()[0] : grid);
    output_.attempt(line, [&] {
      Clues clues = read_json_grid(grid, ipuz.value_or(CellSpelling()));
      const bool named = grid.member_begin() != grid.begin();
      if (grid.index() == visit.value.index() && seen_.solved_by(clues.grid, seen_.size()))
        return output_.notice(kSolutionsLeftOut, line);
      if (solution && is_mask(clues.grid)) {
        clues.grid = masked(*solution, clues.grid, named ? grid.name() : "");
        output_.notice(kMaskApplied, line);
      }
      seen_.add(clues.grid);
      if (clues.had_entries) output_.notice(kEntriesLeftOut, line);
      const bool labelled =
          about.empty() && named && !visit.is_sole && grid.index() == visit.value.index();
      if (labelled) about.add("key", Role::kOther, grid.name());
      if (visit.outer) about.inherit(*visit.outer, visit.is_sole);
      about.rules.form = std::max(about.rules.form, clues.form);
      if (grid.is_string()) about.rules.add_link(grid.raw());
      output_.add(clues.grid, line,
                  about.build(output_, line, ipuz ? DateOrder::kMonthFirst : DateOrder::kUnknown),
                  visit.span, {.solution = solution}, about.rules);
    });
  }

  JsonStream stream_;
  ParseOutput& output_;
  JsonPiece piece_;
  JsonDocument document_;
  GridFinder finder_;
  SeenPuzzles seen_;
  std::vector<Level> levels_;
  std::string parallel_array_;
  // The line at an offset of the piece, from which the next is counted.
  std::size_t counted_to_ = 0;
  std::uint64_t counted_line_ = 0;
};

// Brackets also open "[Puzzle]", "[code]", "[1]" and rows printed by a program.
bool starts_like_json(std::string_view head) {
  while (starts_json_comment(head)) {
    head = trimmed(head.substr(std::min(head.find_first_of("\r\n"), head.size())));
  }
  if (head.starts_with("ipuz(")) return true;
  if (!head.starts_with('{') && !head.starts_with('[')) return false;
  const std::string_view rest = trimmed(head.substr(1));
  if (rest.empty() || contains("\"}]", rest[0])) return true;
  // An array in the spelling of Python, say, with None or a last comma.
  const std::size_t start =
      rest[0] == '[' && trimmed(rest.substr(1)).starts_with('[') ? rest.data() - head.data() : 0;
  const NumberArray array = read_bracketed_array(head.substr(start));
  if (head[0] == '{' || (array.grid && !is_json(head.substr(start, array.end)))) return false;
  if (rest[0] == '{') return trimmed(rest.substr(1)).find_first_of("\"}") == 0;
  if (rest[0] == '[') return contains(head, ',') || !contains(head, ' ');
  const bool cell = is_digit(rest[0]) || rest[0] == '-' || rest.starts_with("null");
  const std::string_view inside = rest.substr(0, rest.find(']'));
  return cell && std::ranges::count(inside, ',') > 2 * kSide;
}

}  // namespace

std::unique_ptr<Parser> make_json_parser(TextInput& input, ParseOutput& output) {
  if (!output.options().format &&
      !starts_like_json(trimmed(input.ahead(kHeadSize).substr(0, kHeadSize))))
    return nullptr;
  return std::make_unique<JsonParser>(input, output);
}

}  // namespace kopi
