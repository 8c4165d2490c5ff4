#include "core/puzzle/rule_words.h"

#include <algorithm>
#include <array>
#include <cstddef>
#include <vector>

#include "core/puzzle/board_solver.h"
#include "core/puzzle/notation.h"
#include "core/support/error.h"

namespace kopi {
namespace {

struct RuleWords {
  std::string_view names;
  bool NamedRules::*flag = nullptr;  // Null for rules that kopi does not know.
};

// A name comes before any shorter one that it starts with.
constexpr RuleWords kRuleWords[] = {
    {"anti-knight knight anti-king anti-queen anti-diagonal anti-windoku no-touch untouch "
     "thermometer "
     "thermo arrow sandwich kropki xv x-sum little-killer non-consecutive consecutive greater-than "
     "inequality comparison odd-even even-odd renban whisper palindrome skyscraper quadruple "
     "fortress clone disjoint offset argyle asterisk girandola center-dot centre-dot extra-region "
     "outside frame-sudoku between-line region-sum toroidal miracle samurai kenken kendoku "
     "calcudoku futoshiki sukaku latin-square "},
    {"diagonal diagonale sudoku-x x-sudoku x-doku ", &NamedRules::diagonal},
    {"windoku window hyper nrc ", &NamedRules::windows},
    {"jigsaw irregular squiggly nonomino chaos geometric ", &NamedRules::regions},
    {"killer-cage killer sumdoku sum-sudoku cage ", &NamedRules::cages}};

char small_letter(char c) {
  return (c | ' ') >= 'a' && (c | ' ') <= 'z' ? static_cast<char>(c | ' ') : '\0';
}

// The length of `name` at the start of `text`, or 0. Its hyphens may be any gap, or none.
std::size_t spelt_length(std::string_view name, std::string_view text) {
  constexpr std::string_view kGaps = " -_/";
  std::size_t at = 0;
  for (const char c : name) {
    if (at < text.size() &&
        (c == '-' ? kGaps.find(text[at]) != kGaps.npos : small_letter(text[at]) == c)) {
      ++at;
    } else if (c != '-') {
      return 0;
    }
  }
  return at;
}

// The names by their first letter, as every title of a ledger is looked up.
const std::vector<RuleWords>& names_starting_with(char letter) {
  static const auto kByLetter = [] {
    std::array<std::vector<RuleWords>, 26> all;
    for (auto [names, flag] : kRuleWords) {
      for (; !names.empty(); names.remove_prefix(names.find(' ') + 1))
        all[names[0] - 'a'].push_back({names.substr(0, names.find(' ')), flag});
    }
    return all;
  }();
  return kByLetter[letter - 'a'];
}

// Notes the name that the word at the start of `text` has, and returns its length or 0.
std::size_t take_rule_name(std::string_view text, NamedRules& named) {
  for (const auto& [name, flag] : names_starting_with(small_letter(text[0]))) {
    const std::size_t length = spelt_length(name, text);
    if (length == 0) continue;
    std::string_view rest = text.substr(length);
    // "Sudoku X-Wing" is about a technique, and "diagonal symmetry" about the clues.
    if (spelt_length("-wing", rest) != 0 || spelt_length("-symmetr", rest) != 0) continue;
    rest.remove_prefix(std::max(spelt_length("sudoku", rest), spelt_length("s", rest)));
    if (!rest.empty() && small_letter(rest[0]) != 0) continue;
    if (flag != nullptr) named.*flag = true;
    if (flag == nullptr && named.unknown.empty()) named.unknown = name;
    return length;
  }
  return 0;
}

bool has_one_solution(const Board& board) {
  return solve(board).solutions == Solutions::kOne;
}

}  // namespace

std::string NamedRules::notation() const {
  return std::string(diagonal ? "/diagonal" : "") + (windows ? "/windows" : "");
}

std::string_view NamedRules::lacking_in(const Board& board) const {
  if (!unknown.empty()) return unknown;
  if (cages && !board.has_cages()) return "killer";
  if (regions && board.boxes()) return "jigsaw";
  return windows && board.side != kSide ? "windoku" : "";
}

NamedRules rules_named_in(std::string_view text, NamedRules named) {
  for (std::size_t at = 0; at < text.size(); ++at) {
    if (small_letter(text[at]) == 0) continue;
    at += take_rule_name(text.substr(at), named);
    while (at < text.size() && small_letter(text[at]) != 0) ++at;
  }
  return named;
}

std::optional<Board> under_heading(const Board& board, const NamedRules& named) {
  if (named == NamedRules()) return board;
  if (named.lacking_in(board).empty()) {
    try {
      Board ruled = parse_board(text_of(board) + named.notation());
      if (ruled == board || has_one_solution(ruled)) return ruled;
    } catch (const InputError&) {
      return std::nullopt;  // A cell would be in too many sets.
    }
  }
  return has_one_solution(board) ? std::optional(board) : std::nullopt;
}

}  // namespace kopi
