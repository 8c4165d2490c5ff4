#include "core/formats/lines/list_line.h"

#include <span>

#include <fmt/format.h>
#include <iterator>
#include <set>

#include "core/formats/parse/cells.h"
#include "core/formats/parse/diagnostics.h"
#include "core/formats/parse/symbols.h"
#include "core/text/text.h"

namespace kopi {
namespace {

struct GridWord {
  std::string_view word;
  std::size_t position = 0;  // Among the words of the line.
  Clues clues;
};

struct LineSurvey {
  std::vector<GridWord> grids;
  std::vector<std::string_view> damaged;
  std::string_view map;    // Of a jigsaw's regions.
  MetadataBuilder fields;  // From a packed link.
};

// As puzzle_words(), but a coded puzzle is one word, whose start goes into `codes`.
std::vector<std::string_view> line_words(std::string_view text, std::set<const char*>& codes) {
  std::vector<std::string_view> words;
  for (std::string_view code; !(code = find_coded_puzzle(text)).empty();) {
    const std::size_t start = code.data() - text.data();
    std::ranges::copy(puzzle_words(text.substr(0, start)), std::back_inserter(words));
    words.push_back(code);
    codes.insert(code.data());
    text.remove_prefix(start + code.size());
  }
  if (words.empty()) return puzzle_words(text);
  std::ranges::copy(puzzle_words(text), std::back_inserter(words));
  return words;
}

// Beside 81 cells, a number that looks like a small grid is none.
void survey_other_cells(std::span<const std::string_view> words, LineSurvey& survey) {
  const auto has_81 = [](const GridWord& grid) { return grid.word.size() == kCells; };
  if (std::ranges::any_of(survey.grids, has_81)) return;
  for (const std::string_view& word : words) {
    const bool is_bare = words.size() == 1 && (std::ranges::any_of(word, is_digit) ||
                                               (word.size() > kMaxSide && word[0] == '.'));
    std::optional<Clues> clues = read_other_cells(word, is_bare);
    if (words.size() == 1 && !region_map(word).empty()) {
      if (const auto map = grid_of_symbols(symbols_of(word))) clues = Clues{*map};
    }
    if (!clues) continue;
    survey.grids.push_back({word, static_cast<std::size_t>(&word - words.data()), *clues});
    std::erase(survey.damaged, word);
  }
}

LineSurvey survey_line(std::string_view text) {
  LineSurvey survey;
  std::set<const char*> codes;
  const std::vector<std::string_view> words = line_words(text, codes);
  std::size_t position = 0;
  for (const std::string_view word : words) {
    const auto is_as_long = [&](std::string_view other) {
      return other.size() == word.size() && other != word;
    };
    const bool doubled = word.size() == 2 * kCells;
    const auto left = read_cells(doubled ? word.substr(0, kCells) : word);
    const auto right = doubled ? read_cells(word.substr(kCells)) : std::nullopt;
    if (codes.contains(word.data())) {
      survey.grids.push_back({word, position, read_coded_puzzle(word, survey.fields)});
    } else if (side_of(word.size()) != 0 && words.size() <= kSide &&
               std::ranges::any_of(words, is_as_long) && !region_map(word).empty()) {
      survey.map = word;
    } else if (left && right && solves(right->grid, left->grid)) {
      survey.grids.push_back({word.substr(0, kCells), position, *left});
      survey.grids.push_back({word.substr(kCells), position, *right});
    } else if (const auto clues = doubled ? read_cells(word) : left) {
      survey.grids.push_back({word, position, *clues});
    } else if (resembles_puzzle(with_plain_marks(word))) {
      survey.damaged.push_back(word);
    }
    ++position;
  }
  survey_other_cells(words, survey);
  return survey;
}

const GridWord& choose_grid(const LineSurvey& survey, const std::optional<std::string>& column) {
  const std::vector<GridWord>& grids = survey.grids;
  for (const GridWord& grid : grids) {
    if (column && parse_number(*column) == grid.position + 1) return grid;
  }
  const auto open =
      std::ranges::find_if(grids, [](const GridWord& word) { return !is_full(word.clues.grid); });
  const GridWord& chosen = open == grids.end() ? grids.front() : *open;
  for (const std::string_view word : survey.damaged) {
    // Beside a puzzle, a long number or a spoilt solution is no second puzzle.
    const bool harmless =
        word.size() < 60 || (word.size() < 90 && word.find_first_of(".0") == word.npos) ||
        (word.size() == 64 && word.find_first_of("abcdef") != word.npos && !contains(word, '.'));
    if (open == grids.end() || !harmless) throw InputError(why_not_grid(word));
  }
  for (const GridWord& other : grids) {
    const AnyGrid& grid = other.clues.grid;
    if (grid == chosen.clues.grid) continue;
    if (open == grids.end() || !is_full(grid) || !lines_differ(grid)) {
      throw InputError(
          two_puzzle_fields(unnamed_field(chosen.position), unnamed_field(other.position)));
    }
  }
  return chosen;
}

// Two grids with blanks may be a puzzle and a game in progress, unless they are an array's.
bool is_whole_list(const LineSurvey& survey, std::string_view text) {
  const auto open = std::ranges::count_if(survey.grids, [](const GridWord& word) {
    return !is_full(word.clues.grid) && obeys_rules(word.clues.grid);
  });
  const std::string_view before =
      trimmed(text.substr(0, survey.grids[0].word.data() - text.data()), " \"'(");
  return survey.damaged.empty() && open >= (before.ends_with('[') ? 2 : 3);
}

bool is_among(const LineSurvey& survey, std::string_view field) {
  return (!survey.map.empty() && contains(field, survey.map)) ||
         std::ranges::any_of(survey.grids,
                             [&](const GridWord& grid) { return contains(field, grid.word); });
}

void describe_link(std::string_view link, const LineSurvey& survey, MetadataBuilder& fields) {
  const std::size_t query = std::min(link.find_first_of("?#"), link.size());
  if (!is_among(survey, link.substr(0, query))) fields.add("link", link.substr(0, query));
  for (const std::string_view parameter : split_words(link.substr(query), "?#&")) {
    const std::size_t equals = parameter.find('=');
    if (equals == 0 || equals == parameter.npos || is_among(survey, parameter)) continue;
    fields.add(parameter.substr(0, equals), parameter.substr(equals + 1));
  }
}

// "ED=1.2" is a named detail, a number or a word before the puzzle a plain one, the rest a title.
void describe_words(std::string_view text, const LineSurvey& survey, MetadataBuilder& fields) {
  std::string title;
  bool after_puzzle = false;
  std::size_t position = 0;
  for (const std::string_view word : split_words(text, " \t")) {
    const std::size_t equals = word.find('=');
    if (is_among(survey, word)) {
      after_puzzle = true;
      if (contains(word, "://")) describe_link(word, survey, fields);
    } else if (equals != word.npos && is_letter(word[0]) && !contains(word, "://")) {
      fields.add(word.substr(0, equals), word.substr(equals + 1));
    } else if (!after_puzzle || (title.empty() && is_digit(word[0]))) {
      fields.add(unnamed_field(position), Role::kOther, word);
    } else {
      title.append(word) += ' ';
    }
    ++position;
  }
  fields.add("title", Role::kTitle, trimmed(title, " -#/:;,"));
}

void describe_line(std::string_view text, const LineSurvey& survey, std::string_view puzzle,
                   MetadataBuilder& fields) {
  const std::size_t start = puzzle.data() - text.data();
  const std::string_view before = trimmed(text.substr(0, start), "\"");
  const std::string_view after = trimmed(text.substr(start + puzzle.size()), " \"");
  const char beside = !after.empty() ? after[0] : !before.empty() ? before.back() : ' ';
  if (!contains(",;:|\t", beside) || contains(before, "://"))
    return describe_words(text, survey, fields);
  for (std::size_t position = 0; !text.empty(); ++position) {
    const std::string_view field = text.substr(0, text.find(beside));
    if (!is_among(survey, field))
      fields.add(unnamed_field(position), Role::kOther, trimmed(field, " \""));
    text.remove_prefix(std::min(field.size() + 1, text.size()));
  }
}

// A link with a long, opaque value is how many sites share a puzzle.
bool is_packed_link(std::string_view text) {
  if (!text.starts_with("http") || contains(text, ' ')) return false;
  if (contains(text, "N4Ig") || !contains(text, '?')) return contains(text, "N4Ig");
  const std::vector<std::string_view> parts = split_words(text.substr(text.find('?')), "?&");
  return std::ranges::any_of(parts, [](std::string_view part) {
    const std::string_view name = part.substr(0, part.find('='));
    return part.size() > 20 &&
           is_one_of(name, {"s", "bd", "p", "puzzle", "puzzleid", "load", "grid"});
  });
}

}  // namespace

std::optional<ListLine> read_list_line(std::string_view text, std::uint64_t line,
                                       ParseOutput& output) {
  constexpr std::size_t kMostGrids = 16;
  const LineSurvey survey = survey_line(text);
  if (survey.grids.empty()) {
    if (!survey.damaged.empty()) throw InputError(why_not_grid(survey.damaged.front()));
    if (!is_packed_link(text)) return std::nullopt;
    throw InputError(
        "the link does not spell out 81 cells; export the puzzle from the site as text");
  }
  if (is_whole_list(survey, text) && !output.options().column) {
    ListLine all{survey.grids[0].clues.grid};
    for (const GridWord& word : std::span(survey.grids).subspan(1))
      all.more.push_back(word.clues.grid);
    all.fields.rules.form = survey.grids[0].clues.form;
    return all;
  }
  if (survey.grids.size() > kMostGrids) {
    throw InputError(survey.damaged.empty() ? fmt::format("{} grids on one line; give each its own",
                                                          survey.grids.size())
                                            : why_not_grid(survey.damaged[0]));
  }
  const GridWord& chosen = choose_grid(survey, output.options().column);
  ListLine result{
      chosen.clues.grid, text.substr(0, chosen.word.data() - text.data()), {}, survey.fields};
  if (chosen.clues.had_entries) output.notice(kEntriesLeftOut, line);
  for (const GridWord& other : survey.grids) {
    if (other.clues.grid == result.grid) continue;
    if (is_full(other.clues.grid)) {
      result.solution = other.clues.grid;
      output.notice(kSolutionsLeftOut, line);
    } else {
      output.pass_over_field(unnamed_field(other.position), other.word, result.grid, line);
    }
  }
  if (result.solution && is_mask(result.grid)) {
    result.grid = masked(*result.solution, result.grid);
    output.notice(kMaskApplied, line);
  }
  if (output.options().descriptions) describe_line(text, survey, chosen.word, result.fields);
  // The words around the cells count alike whether or not they are kept.
  const std::string_view after = text.substr(chosen.word.end() - text.begin());
  result.fields.rules = {.form = chosen.clues.form,
                         .heading = rules_named_in(after, rules_named_in(result.before)),
                         .parts = region_map(survey.map)};
  result.fields.rules.add_link(text);
  return result;
}

void refuse_stub_of_puzzle(std::string_view text) {
  for (const std::string_view word : puzzle_words(text)) {
    const bool cells = word.size() >= 12 && word.find_first_not_of(".0123456789") == word.npos;
    if (cells && (contains(word, "..") || contains(word, "00")))
      throw InputError(why_not_grid(word));
  }
}

std::optional<std::vector<Grid>> split_joined_lines(std::string_view text) {
  if (auto counted = split_counted_run(text); counted && counted->size() > 1) return counted;
  if (text.size() <= kCells || text.size() % kCells != 0) return std::nullopt;
  std::vector<Grid> grids;
  for (std::size_t at = 0; at < text.size(); at += kCells) {
    // Pencil marks, a larger grid or a line one cell short would break the rules here.
    const std::optional<Clues> clues = read_cells(text.substr(at, kCells));
    if (!clues || !obeys_rules(clues->grid)) return std::nullopt;
    grids.push_back(*clues->grid.classic());
  }
  return grids;
}

}  // namespace kopi
